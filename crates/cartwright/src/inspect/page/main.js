// Ties the controls to the frame on show.

class Inspector {
  frame = 0;
  selected = null;
  playing = null;

  constructor(run) {
    this.run = run;
    this.image = new ImageData(256, 240);
    this.colours = new Uint32Array(Uint8Array.from(run.palette.flatMap((rgb) => [...rgb, 255])).buffer);
    this.cycles = new TimePlot(byId("cycles"), run.cycles, run.cycle_limit, new Set(run.loading_frames));
    this.sprites = new TimePlot(byId("sprites"), run.sprites, SPRITES_PER_LINE);
    this.eventFrames = Object.keys(run.events).map(Number).filter((f) => run.events[f].some(([, , notable]) => notable));
    document.title = byId("title").textContent = run.title;
    byId("length").textContent = byId("scrub").max = byId("frame").max = run.frames - 1;
    showNotice(run.notice);
    this.listenToCommands();
    this.listenToPointer();
    this.show(Number(location.hash.slice(1)));
  }

  listenToCommands() {
    const commands = [
      ["first", "Home", () => this.seek(0)],
      ["last", "End", () => this.seek(Infinity)],
      ["back", "ArrowLeft", (event) => this.seek(this.frame - (event.shiftKey ? 60 : 1))],
      ["forward", "ArrowRight", (event) => this.seek(this.frame + (event.shiftKey ? 60 : 1))],
      ["play", " ", () => this.setPlaying(!this.playing)],
      ["previous-event", "[", () => this.seek(this.eventFrames.findLast((f) => f < this.frame) ?? this.frame)],
      ["next-event", "]", () => this.seek(this.eventFrames.find((f) => f > this.frame) ?? this.frame)],
      ["worst", "w", () => this.seek(this.cycles.worst)],
      ["most-sprites", "s", () => this.seek(this.sprites.worst)],
    ];
    for (const [id, , action] of commands) byId(id).onclick = action;
    document.onkeydown = (event) => {
      if (event.target === byId("frame") || event.ctrlKey || event.metaKey || event.altKey) return;
      const command = commands.find(([, key]) => key.toLowerCase() === event.key.toLowerCase());
      if (!command) return;
      event.preventDefault();
      command[2](event);
    };
    byId("scrub").oninput = byId("frame").onchange = (event) => this.seek(Number(event.target.value));
    window.onresize = () => this.show(this.frame);
    window.onhashchange = () => this.seek(Number(location.hash.slice(1)));
  }

  listenToPointer() {
    for (const plot of [this.cycles, this.sprites]) {
      plot.canvas.onpointerdown = plot.canvas.onpointermove = (event) => {
        if (!(event.buttons & 1)) return;
        plot.canvas.setPointerCapture(event.pointerId);
        this.seek(plot.frameAt(event.clientX));
      };
    }
    // Rows are replaced as the run plays, so they may not last from press to release.
    byId("objects").onpointerdown = byId("events").onpointerdown = (event) => {
      const chosen = event.target.closest("[data-object]");
      if (chosen) this.select(Number(chosen.dataset.object));
    };
    byId("picture").onpointerdown = ({ offsetX, offsetY }) => {
      const distance = ([, [, x, y]]) => Math.hypot(2 * x - offsetX, 2 * y - offsetY);
      const [nearest] = [...this.run.objectsHistory.at(this.frame)].sort((a, b) => distance(a) - distance(b));
      if (nearest) this.select(nearest[0]);
      byId("objects").querySelector(".selected")?.scrollIntoView({ block: "nearest" });
    };
  }

  select(id) {
    this.selected = id;
    this.show(this.frame);
  }

  seek(frame) {
    this.setPlaying(false);
    this.show(frame);
  }

  setPlaying(on) {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    byId("play").textContent = on ? "Pause" : "Play";
    if (!on) return;
    const last = this.run.frames - 1;
    const [start, first] = [performance.now(), this.frame < last ? this.frame : 0];
    const advance = () => {
      this.show(first + ((performance.now() - start) / 1000) * this.run.frame_rate);
      if (this.frame < last) this.playing = requestAnimationFrame(advance);
      else this.setPlaying(false);
    };
    this.playing = requestAnimationFrame(advance);
  }

  show(wanted) {
    const { run, selected } = this;
    const frame = (this.frame = Math.max(0, Math.min(run.frames - 1, Math.floor(wanted) || 0)));
    const previous = Math.max(0, frame - 1);
    byId("scrub").value = byId("frame").value = frame;

    run.film.draw(frame, this.colours, new Uint32Array(this.image.data.buffer));
    byId("picture").getContext("2d").putImageData(this.image, 0, 0);
    drawScanlines(byId("scanlines"), run.linesOf(frame));
    showPlot(this.cycles, byId("cycles-now"), frame);
    showPlot(this.sprites, byId("sprites-now"), frame);

    const objects = run.objectsHistory.at(frame);
    const object = objects.get(selected);
    showObjects(run, objects, run.objectsHistory.at(previous), selected);
    showActions(run, frame, selected, object, run.queuesHistory.at(frame).get(selected));
    showEvents(run, frame);
    showState(run, run.globalsHistory.at(frame), run.globalsHistory.at(previous));
    byId("marker").hidden = !object;
    if (object) Object.assign(byId("marker").style, { left: `${2 * object[1]}px`, top: `${2 * object[2]}px` });
  }
}

function showPlot(plot, output, frame) {
  const figure = (at) => plot.values[at].toLocaleString("en");
  plot.draw(frame);
  const now = plot.excused.has(frame) ? "Loading a scene" : `${figure(frame)} now`;
  output.textContent = `${now}; at worst ${figure(plot.worst)}, in frame ${plot.worst}`;
  output.className = plot.values[frame] > plot.limit ? "over" : "";
}

function showNotice(text) {
  byId("notice").hidden = !text;
  byId("notice").textContent = text;
}

const ready = loadRun().then((run) => new Inspector(run));
ready.catch((error) => showNotice(`This page could not be read: ${error}`));
