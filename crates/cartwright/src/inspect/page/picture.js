// The picture, what lies under a point of it, and its sprites per scanline.

const [WIDTH, HEIGHT] = [256, 240];

/** @param {Moment} moment @returns {Sprite[]} */
const spritesOf = ({ run, now }) =>
  [...now("sprites")].flatMap(([id, list]) => groups(list, 4).map(([x, y, shape, depth]) => ({ id, x, y, rows: run.shapes[shape], depth })));

/** @param {Sprite} sprite @param {number} x @param {number} y */
const isOpaque = (sprite, x, y) => x >= sprite.x && x < sprite.x + 8 && ((sprite.rows[y - sprite.y] ?? 0) & (0x80 >> (x - sprite.x))) !== 0;

/** The left, top, width and height of some sprites' opaque pixels. @param {Sprite[]} sprites */
function boundsOf(sprites) {
  const rows = sprites.flatMap(({ x, y, rows }) => rows.map((bits, row) => ({ x, y: y + row, bits })).filter(({ bits }) => bits));
  if (!rows.length) return null;
  const left = Math.min(...rows.map(({ x, bits }) => x + Math.clz32(bits) - 24));
  const right = Math.max(...rows.map(({ x, bits }) => x + Math.clz32(bits & -bits) - 24));
  const [top, bottom] = [Math.min(...rows.map(({ y }) => y)), Math.max(...rows.map(({ y }) => y))];
  return [left, top, right + 1 - left, bottom + 1 - top];
}

/** @param {number[] | null | undefined} box @param {number} x @param {number} y @param {number} margin */
const holds = (box, x, y, margin) =>
  !!box && x >= box[0] - margin && x < box[0] + box[2] + margin && y >= box[1] - margin && y < box[1] + box[3] + margin;

/** The draws on this scene's background, newest first. @param {Moment} moment */
function* drawsBefore({ run, frame }) {
  for (let at = frame; at >= 0 && !run.loading_frames.includes(at); at--) {
    yield* (run.events[at] ?? []).filter(({ area }) => area).reverse();
  }
}

/**
 * The object whose pixel this is; else one that the point just missed; else the one that drew
 * that part of the background.
 * @param {Moment} moment @param {number} x @param {number} y
 */
function objectAt(moment, x, y) {
  const NEAR_MISS = 2;
  const sprites = spritesOf(moment).sort((a, b) => a.depth - b.depth);
  const sprite = sprites.find((s) => isOpaque(s, x, y)) ?? sprites.find((s) => holds(boundsOf([s]), x, y, NEAR_MISS));
  if (sprite) return { id: sprite.id, area: undefined };
  for (const { area, by } of drawsBefore(moment)) {
    if (holds(area, x, y, 0)) return { id: by, area };
  }
  return { id: null, area: undefined };
}

/** @param {HTMLElement} marker @param {number[] | null | undefined} box */
function placeMarker(marker, box) {
  marker.hidden = !box;
  if (!box) return;
  const [left, top, width, height] = box.map((pixels) => `calc(${pixels}px * var(--zoom))`);
  Object.assign(marker.style, { left, top, width, height });
  marker.dataset.box = box.join(" ");
}

/**
 * Outlines the chosen object's sprites, or the tiles by which it was chosen, or else rings its position.
 * @param {Moment} moment @param {number[] | undefined} clickedArea
 */
function showOutline(moment, clickedArea) {
  const object = moment.now("objects").get(moment.selected ?? -1);
  const drawn = clickedArea ?? boundsOf(spritesOf(moment).filter(({ id }) => id === moment.selected));
  placeMarker(byId("marker"), drawn ?? (object && [...screenPosition(moment, object).map((side) => side - 2), 4, 4]));
  byId("marker").classList.toggle("unseen", !drawn);
}

/** @param {Moment} moment @param {number | null} pointedAt A scanline to show instead of the busiest. */
function showScanline(moment, pointedAt) {
  const counts = moment.run.linesOf(moment.frame);
  const line = pointedAt ?? counts.indexOf(Math.max(...counts));
  const count = counts[line];
  /** @type {Map<number, number>} */
  const owners = new Map();
  for (const { id } of spritesOf(moment).filter(({ y, rows }) => line >= y && line < y + rows.length)) {
    owners.set(id, (owners.get(id) ?? 0) + 1);
  }
  const names = [...owners].sort(([a], [b]) => a - b).flatMap(([id, sprites], i) => [
    i ? ", " : ": ",
    link("object", id, nameOf(moment, id)),
    sprites > 1 ? ` ×${sprites}` : "",
  ]);
  const hidden = count > SPRITES_PER_LINE ? `, ${count - SPRITES_PER_LINE} hidden` : "";
  const title = `${pointedAt === null ? "Busiest scanline" : "Scanline"} ${line} has ${count} sprite${count === 1 ? "" : "s"}${hidden}`;
  const isEmpty = pointedAt === null && !count;
  replace("busiest", isEmpty ? ["No sprites."] : [element("span", hidden ? "over" : "", title), ...names]);
  drawScanlines(canvasById("scanlines"), counts, isEmpty ? null : line);
}
