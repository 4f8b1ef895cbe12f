// Unpacks the run that stream.rs, film.rs and history.rs wrote, and seeks in it.

const KEYFRAME_EVERY = 64;

const HISTORIES = /** @type {const} */ (["globals", "objects", "queues", "sprites", "costs", "saves", "views", "global_writers", "object_writers"]);

/** @param {string} name */
async function unpack(name) {
  const text = atob(byId(`data-${name}`).textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  unsigned() {
    for (let number = 0, shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      number |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return number;
    }
  }

  signed() {
    const number = this.unsigned();
    return (number >>> 1) ^ -(number & 1);
  }
}

// The pictures. Reading them through once gives every change its cell's number, so that a seek
// needs only the keyframe before it.
class Film {
  static PLACES = 32 * 30;

  /** @param {Uint8Array} cells @param {Uint8Array} changes @param {number} frames */
  constructor(cells, changes, frames) {
    const [NEW, AS_BEFORE, NUMBERED] = [0, 1, 2];
    const reader = new Reader(changes);
    const screen = new Uint32Array(Film.PLACES);
    const successors = new Uint32Array(cells.length / 64);
    this.cells = cells;
    this.places = new Uint16Array(changes.length >> 1);
    this.numbers = new Uint32Array(changes.length >> 1);
    this.ends = new Uint32Array(frames);
    /** @type {Uint32Array[]} */
    this.keyframes = [];
    for (let frame = 0, count = 0, newest = 0; frame < frames; frame++) {
      for (let place = -1, distance = reader.unsigned(); distance; distance = reader.unsigned(), count++) {
        place += distance;
        const [code, old] = [reader.unsigned(), screen[place]];
        const number = code === NEW ? ++newest : code === AS_BEFORE ? successors[old] : code - NUMBERED;
        screen[place] = successors[old] = this.numbers[count] = number;
        this.places[count] = place;
      }
      this.ends[frame] = count;
      if (frame % KEYFRAME_EVERY === 0) this.keyframes.push(screen.slice());
    }
  }

  /**
   * Fills `pixels` with the frame's picture, each index replaced by its entry in `colours`.
   * @param {number} frame @param {Uint32Array} colours @param {Uint32Array} pixels
   */
  draw(frame, colours, pixels) {
    const key = Math.floor(frame / KEYFRAME_EVERY);
    const screen = this.keyframes[key].slice();
    for (let i = this.ends[key * KEYFRAME_EVERY]; i < this.ends[frame]; i++) {
      screen[this.places[i]] = this.numbers[i];
    }
    screen.forEach((number, place) => {
      const corner = (place >> 5) * 8 * 256 + (place & 31) * 8;
      for (let i = 0; i < 64; i++) {
        pixels[corner + (i >> 3) * 256 + (i & 7)] = colours[this.cells[number * 64 + i] & 63];
      }
    });
  }
}

// Numbered lists of integers as they stand in each frame. A list is replaced, never changed, so
// keyframes share them.
class Records {
  /** @param {Uint8Array} bytes @param {number} frames */
  constructor(bytes, frames) {
    const [reader, records] = [new Reader(bytes), new Map()];
    this.bytes = bytes;
    /** @type {{at: number, records: Lists}[]} */
    this.keyframes = [];
    for (let frame = 0; frame < frames; frame++) {
      Records.advance(reader, records);
      if (frame % KEYFRAME_EVERY === 0) this.keyframes.push({ at: reader.at, records: new Map(records) });
    }
  }

  /** @param {Reader} reader @param {Lists} records */
  static advance(reader, records) {
    for (let key = -1, distance = reader.unsigned(); distance; distance = reader.unsigned()) {
      key += distance;
      const [length, old] = [reader.unsigned(), records.get(key) ?? []];
      const values = [];
      for (let i = 0; i < length; i++) values.push((old[i] ?? 0) + reader.signed());
      if (length) records.set(key, values);
      else records.delete(key);
    }
  }

  /** @param {number} frame */
  at(frame) {
    const keyframe = this.keyframes[Math.floor(frame / KEYFRAME_EVERY)];
    const [reader, records] = [new Reader(this.bytes, keyframe.at), new Map(keyframe.records)];
    for (let i = 0; i < frame % KEYFRAME_EVERY; i++) Records.advance(reader, records);
    return records;
  }
}

async function loadRun() {
  const [index, cells, changes, scanlines] = await Promise.all(["index", "cells", "changes", "scanlines"].map(unpack));
  /** @type {Index} */
  const run = JSON.parse(new TextDecoder().decode(index));
  const frames = run.cycles.length;
  const histories = (await Promise.all(HISTORIES.map(unpack))).map((bytes) => new Records(bytes, frames));
  /** @param {number} frame */
  const linesOf = (frame) => scanlines.subarray(frame * 240, (frame + 1) * 240);
  /** Reads each history of one frame once, and only if it is asked for. @param {number} frame */
  const listsAt = (frame) => {
    /** @type {Lists[]} */
    const read = [];
    return (/** @type {HistoryName} */ name) => {
      const number = HISTORIES.indexOf(name);
      read[number] ??= histories[number].at(frame);
      return read[number];
    };
  };
  return {
    ...run,
    frames,
    linesOf,
    listsAt,
    mostSprites: run.cycles.map((_, frame) => linesOf(frame).reduce((a, b) => (a > b ? a : b))),
    film: new Film(cells, changes, frames),
  };
}
