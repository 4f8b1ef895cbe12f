// The plots over time, and the one beside the picture.

const SPRITES_PER_LINE = 8;
/** @param {string} name */
const themeColour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const [PLOT, OVER, MARK, DIM] = ["plot", "over", "mark", "dim"].map(themeColour);

// A value per frame against a limit. Where frames share a column it shows their highest, so that
// no spike is lost. Excused frames, to which the limit does not apply, count as 0.
class TimePlot {
  /** @param {HTMLCanvasElement} canvas @param {number[]} measured @param {number} limit @param {Set<number>} excused */
  constructor(canvas, measured, limit, excused = new Set()) {
    const values = measured.map((value, frame) => (excused.has(frame) ? 0 : value));
    this.canvas = canvas;
    this.values = values;
    this.limit = limit;
    this.excused = excused;
    this.worst = values.reduce((best, value, frame) => (value > values[best] ? frame : best), 0);
    this.bars = document.createElement("canvas");
  }

  /** @param {number} clientX */
  frameAt(clientX) {
    const box = this.canvas.getBoundingClientRect();
    return Math.floor(((clientX - box.left) / box.width) * this.values.length);
  }

  /** @param {number} frame */
  draw(frame) {
    const { canvas, bars } = this;
    const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
    if (bars.width !== width || bars.height !== height) {
      canvas.width = bars.width = width;
      canvas.height = bars.height = height;
      this.drawBars();
    }
    const pen = penOf(canvas);
    pen.clearRect(0, 0, width, height);
    pen.drawImage(bars, 0, 0);
    pen.fillStyle = MARK;
    pen.fillRect(Math.floor(((frame + 0.5) / this.values.length) * width) - 1, 0, 2, height);
  }

  drawBars() {
    const { values, limit, bars: { width, height } } = this;
    const pen = penOf(this.bars);
    // One huge frame must not flatten the rest.
    const top = Math.min(Math.max(values[this.worst], limit), 2 * limit) * 1.1;
    for (let x = 0; x < width; x++) {
      const first = Math.floor((x / width) * values.length);
      const end = Math.max(first + 1, Math.floor(((x + 1) / width) * values.length));
      const value = Math.max(...values.slice(first, end));
      pen.fillStyle = value > limit ? OVER : PLOT;
      pen.fillRect(x, height, 1, (-value / top) * height);
    }
    const y = Math.round(height * (1 - limit / top));
    pen.fillStyle = OVER;
    pen.fillRect(0, y, width, 1);
    pen.font = `${11 * devicePixelRatio}px system-ui, sans-serif`;
    pen.textBaseline = "top";
    pen.lineWidth = 3;
    const [label, below] = [`limit ${figure(limit)}`, Math.min(y + 3, height - 12 * devicePixelRatio)];
    pen.strokeText(label, 4, below);
    pen.fillText(label, 4, below);
  }
}

/** @param {HTMLCanvasElement} canvas @param {Uint8Array} counts @param {number | null} marked */
function drawScanlines(canvas, counts, marked) {
  const pen = penOf(canvas);
  const unit = canvas.width / (2 * SPRITES_PER_LINE);
  pen.clearRect(0, 0, canvas.width, canvas.height);
  counts.forEach((count, line) => {
    pen.fillStyle = count > SPRITES_PER_LINE ? OVER : PLOT;
    pen.fillRect(0, line * 2, count * unit, 2);
  });
  pen.fillStyle = DIM;
  pen.fillRect(SPRITES_PER_LINE * unit, 0, 1, canvas.height);
  pen.font = "18px system-ui, sans-serif";
  pen.fillText(String(SPRITES_PER_LINE), SPRITES_PER_LINE * unit + 4, 18);
  pen.fillStyle = MARK;
  if (marked !== null) pen.fillRect(0, marked * 2, canvas.width, 2);
}
