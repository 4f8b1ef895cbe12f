// A world: where the camera is, and a map of what lies around it.

/**
 * What the screen shows of a frame's world, if its scene is one. `top` is the line where the view starts.
 * @param {Run} run @param {number} frame
 */
function viewAt(run, frame) {
  const numbers = run.listsAt(frame)("views").get(0);
  if (!numbers) return null;
  const [scene, x, y, worldWidth, worldHeight, width, height, top] = numbers;
  return { scene, x, y, worldWidth, worldHeight, width, height, top };
}

/** Where an object stands on the screen. @param {Moment} moment @param {number[]} object */
function screenPosition({ run, frame }, [kind, x, y]) {
  const view = run.kinds[kind].fixed ? null : viewAt(run, frame);
  return view ? [x - view.x, y - view.y + view.top] : [x, y];
}

/**
 * The start and the length of at most `span` pixels around `middle`, within a side of the world.
 * @param {number} middle @param {number} span @param {number} side
 */
function stretchAround(middle, span, side) {
  const length = Math.min(span, side);
  return [Math.max(0, Math.min(middle - length / 2, side - length)), length];
}

class WorldMap {
  /** A picture is added to the map once the camera is this many pixels from all the others. */
  static SPACING = 32;
  static LONGEST_SIDE = 4096;
  /** How much of a larger world is shown. With more, a screen would be too small to recognise. */
  static SPAN = [768, 480];

  /** @type {Map<number, HTMLCanvasElement>} By scene. */
  #terrains = new Map();

  /** @param {Run} run @param {Uint32Array} colours */
  constructor(run, colours) {
    this.run = run;
    this.colours = colours;
  }

  /**
   * The world as the run's own pictures show it, so what the camera never saw stays dark.
   * @param {number} scene @param {number} width @param {number} height @param {number} scale
   */
  #paint(scene, width, height, scale) {
    const terrain = Object.assign(document.createElement("canvas"), { width, height });
    const screen = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
    const [image, seen] = [new ImageData(WIDTH, HEIGHT), new Set()];
    penOf(terrain).scale(scale, scale);
    // Backwards, so that the first pictures, which are still fading in, are passed over.
    for (let frame = this.run.frames - 1; frame >= 0; frame--) {
      const view = viewAt(this.run, frame);
      const place = view && [view.x, view.y].map((side) => Math.round(side / WorldMap.SPACING)).join();
      if (view?.scene !== scene || seen.has(place)) continue;
      seen.add(place);
      this.run.film.draw(frame, this.colours, new Uint32Array(image.data.buffer));
      penOf(screen).putImageData(image, 0, 0);
      penOf(terrain).globalCompositeOperation = "destination-over";
      penOf(terrain).drawImage(screen, 0, view.top, view.width, view.height, view.x, view.y, view.width, view.height);
    }
    return terrain;
  }

  /** @param {Moment} moment */
  show({ run, frame, selected, now }) {
    const [canvas, view] = [canvasById("map"), viewAt(run, frame)];
    canvas.hidden = !view;
    byId("camera").textContent = view ? `of a ${view.worldWidth}x${view.worldHeight} world, from ${view.x}, ${view.y}` : "and sprites per scanline";
    if (!view) return;
    const longest = Math.max(view.worldWidth, view.worldHeight);
    const scale = Math.min(0.5, WorldMap.LONGEST_SIDE / longest);
    const scaled = (/** @type {number} */ side) => Math.ceil(side * scale);
    const terrain = this.#terrains.get(view.scene) ?? this.#paint(view.scene, scaled(view.worldWidth), scaled(view.worldHeight), scale);
    this.#terrains.set(view.scene, terrain);

    const [left, width] = stretchAround(view.x + view.width / 2, WorldMap.SPAN[0], view.worldWidth);
    const [top, height] = stretchAround(view.y + view.height / 2, WorldMap.SPAN[1], view.worldHeight);
    [canvas.width, canvas.height] = [width, height];
    const pen = penOf(canvas);
    pen.translate(-left, -top);
    pen.drawImage(terrain, 0, 0, view.worldWidth, view.worldHeight);
    // The world's pixels in one of the page's.
    const dot = Math.max(width / (canvas.clientWidth || 1), height / (canvas.clientHeight || 1));
    pen.strokeStyle = MARK;
    pen.lineWidth = 2 * dot;
    pen.strokeRect(view.x + dot, view.y + dot, view.width - 2 * dot, view.height - 2 * dot);
    pen.strokeStyle = "#000";
    pen.lineWidth = dot;
    for (const [id, [kind, x, y]] of now("objects")) {
      const side = (id === selected ? 7 : 4) * dot;
      pen.fillStyle = id === selected ? MARK : "#fff";
      if (run.kinds[kind].fixed) continue;
      pen.fillRect(x - side / 2, y - side / 2, side, side);
      pen.strokeRect(x - side / 2, y - side / 2, side, side);
    }
  }
}
