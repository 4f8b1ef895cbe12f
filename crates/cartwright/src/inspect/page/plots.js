// The plots over time, and the one beside the picture.

const SPRITES_PER_LINE = 8;
const themeColour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const [PLOT, OVER, MARK, DIM] = ["plot", "over", "mark", "dim"].map(themeColour);

// A value per frame against a limit. Where frames share a column it shows their highest, so that
// no spike is lost. Excused frames, to which the limit does not apply, count as 0.
class TimePlot {
  constructor(canvas, measured, limit, excused = new Set()) {
    const values = measured.map((value, frame) => (excused.has(frame) ? 0 : value));
    Object.assign(this, { canvas, values, limit, excused });
    this.worst = values.reduce((best, value, frame) => (value > values[best] ? frame : best), 0);
    this.bars = document.createElement("canvas");
  }

  frameAt(clientX) {
    const box = this.canvas.getBoundingClientRect();
    return Math.floor(((clientX - box.left) / box.width) * this.values.length);
  }

  draw(frame) {
    const { canvas, bars } = this;
    const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
    if (bars.width !== width || bars.height !== height) {
      canvas.width = bars.width = width;
      canvas.height = bars.height = height;
      this.drawBars();
    }
    const pen = canvas.getContext("2d");
    pen.clearRect(0, 0, width, height);
    pen.drawImage(bars, 0, 0);
    pen.fillStyle = MARK;
    pen.fillRect(Math.floor(((frame + 0.5) / this.values.length) * width) - 1, 0, 2, height);
  }

  drawBars() {
    const { values, limit, bars: { width, height } } = this;
    const pen = this.bars.getContext("2d");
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
    for (const paint of ["strokeText", "fillText"]) pen[paint](`limit ${limit.toLocaleString("en")}`, 4, y + 3);
  }
}

function drawScanlines(canvas, counts) {
  const pen = canvas.getContext("2d");
  const unit = canvas.width / (2 * SPRITES_PER_LINE);
  pen.clearRect(0, 0, canvas.width, canvas.height);
  counts.forEach((count, line) => {
    pen.fillStyle = count > SPRITES_PER_LINE ? OVER : PLOT;
    pen.fillRect(0, line * 2, count * unit, 2);
  });
  pen.fillStyle = DIM;
  pen.fillRect(SPRITES_PER_LINE * unit, 0, 1, canvas.height);
  pen.font = "11px system-ui, sans-serif";
  pen.fillText(SPRITES_PER_LINE, SPRITES_PER_LINE * unit + 4, 12);
}
