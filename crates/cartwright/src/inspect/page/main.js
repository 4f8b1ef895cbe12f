// The frame on show and the chosen object.

class Inspector {
  frame = 0;
  /** @type {number | null} */
  selected = null;
  /** @type {number | null} The request for the next frame, while it plays. */
  playing = null;
  /** @type {number[] | undefined} The tiles that were clicked to choose the object. */
  #clickedArea;
  #address = new Address();
  #image = new ImageData(WIDTH, HEIGHT);

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.colours = new Uint32Array(Uint8Array.from(run.palette.flatMap((rgb) => [...rgb, 255])).buffer);
    this.map = new WorldMap(run, this.colours);
    this.cycles = new TimePlot(canvasById("cycles"), run.cycles, run.cycle_limit, new Set(run.loading_frames));
    this.sprites = new TimePlot(canvasById("sprites"), run.mostSprites, SPRITES_PER_LINE);
    document.title = byId("title").textContent = run.title;
    byId("length").textContent = inputById("scrub").max = inputById("frame").max = String(run.frames - 1);
    showNotice(run.notice);
    listenToCommands(this);
    listenToFrameBox(this);
    listenToPointer(this);
    window.onresize = () => this.show(this.frame);
    window.onhashchange = () => this.#followAddress();
    this.#followAddress();
  }

  #followAddress() {
    const { frame, selected } = this.#address.read();
    this.selected = selected;
    this.seek(frame);
  }

  /** @param {number | null} id @param {number[]} [clickedArea] */
  select(id, clickedArea) {
    this.selected = id;
    this.#clickedArea = clickedArea;
    this.show(this.frame);
  }

  /** @param {1 | -1} way */
  selectNeighbour(way) {
    const ids = [...this.moment().now("objects").keys()].sort((a, b) => way * (a - b));
    const { selected } = this;
    this.select(ids.find((id) => selected === null || way * (id - selected) > 0) ?? selected);
  }

  /** @param {number} frame */
  seek(frame) {
    this.setPlaying(false);
    this.#clickedArea = undefined;
    this.show(frame);
    this.showFrameNumber();
  }

  /** @param {1 | -1} way @param {number | null} id The object that the event must be about or by, if any. */
  seekEvent(way, id) {
    /** @param {GameEvent} event */
    const isWanted = ({ notable, object, by }) => notable && (id === null || id === object || id === by);
    for (let frame = this.frame + way; frame >= 0 && frame < this.run.frames; frame += way) {
      if (this.run.events[frame]?.some(isWanted)) return this.seek(frame);
    }
  }

  /** @param {boolean} on */
  setPlaying(on) {
    if (this.playing !== null) cancelAnimationFrame(this.playing);
    this.playing = null;
    byId("play").textContent = on ? "Pause" : "Play";
    if (!on) return;
    this.#clickedArea = undefined;
    const last = this.run.frames - 1;
    const [start, first] = [performance.now(), this.frame < last ? this.frame : 0];
    const advance = () => {
      this.show(first + ((performance.now() - start) / 1000) * this.run.frame_rate);
      if (this.frame < last) this.playing = requestAnimationFrame(advance);
      else this.setPlaying(false);
    };
    this.playing = requestAnimationFrame(advance);
  }

  /** @returns {Moment} */
  moment() {
    const { run, frame, selected } = this;
    return { run, frame, selected, now: run.listsAt(frame), before: run.listsAt(Math.max(0, frame - 1)) };
  }

  showFrameNumber() {
    inputById("frame").value = String(this.frame);
  }

  /** @param {number} wanted */
  show(wanted) {
    const { run } = this;
    const frame = Math.max(0, Math.min(run.frames - 1, Math.floor(wanted) || 0));
    this.frame = frame;
    this.#address.write(frame, this.selected);
    inputById("scrub").value = String(frame);
    // Someone may be typing in it.
    if (document.activeElement !== byId("frame")) this.showFrameNumber();
    for (const id of ["previous-own", "next-own"]) byId(id).ariaDisabled = String(this.selected === null);

    run.film.draw(frame, this.colours, new Uint32Array(this.#image.data.buffer));
    penOf(canvasById("picture")).putImageData(this.#image, 0, 0);
    showPlot(this.cycles, byId("cycles-now"), frame);
    showPlot(this.sprites, byId("sprites-now"), frame);

    const moment = this.moment();
    showOutline(moment, this.#clickedArea);
    showScanline(moment, null);
    this.map.show(moment);
    for (const panel of [showActions, showEvents, showValues, showCosts, showObjects]) panel(moment);
  }
}

/** @param {TimePlot} plot @param {HTMLElement} output @param {number} frame */
function showPlot(plot, output, frame) {
  plot.draw(frame);
  const now = plot.excused.has(frame) ? "Loading a scene" : `${figure(plot.values[frame])} now`;
  output.textContent = `${now}; at worst ${figure(plot.values[plot.worst])}, in frame ${plot.worst}`;
  output.className = plot.values[frame] > plot.limit ? "over" : "";
}

/** @param {string | null} text */
function showNotice(text) {
  byId("notice").hidden = !text;
  byId("notice").textContent = text;
}

const ready = loadRun().then((run) => new Inspector(run));
ready.catch((error) => showNotice(`This page could not be read: ${error}`));
