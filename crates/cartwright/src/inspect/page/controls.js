// The keys, the buttons and the pointer.

/** @param {Inspector} page */
function listenToCommands(page) {
  /** @param {KeyboardEvent | MouseEvent} event */
  const stride = (event) => (event.shiftKey ? 60 : 1);
  /** @type {[string | null, string, (event: KeyboardEvent | MouseEvent) => void][]} */
  const commands = [
    ["first", "Home", () => page.seek(0)],
    ["last", "End", () => page.seek(Number.POSITIVE_INFINITY)],
    ["back", "ArrowLeft", (event) => page.seek(page.frame - stride(event))],
    ["forward", "ArrowRight", (event) => page.seek(page.frame + stride(event))],
    ["play", " ", () => page.setPlaying(page.playing === null)],
    ["previous-event", "[", () => page.seekEvent(-1, null)],
    ["next-event", "]", () => page.seekEvent(1, null)],
    ["previous-own", "p", () => page.selected !== null && page.seekEvent(-1, page.selected)],
    ["next-own", "n", () => page.selected !== null && page.seekEvent(1, page.selected)],
    ["worst", "w", () => page.seek(page.cycles.worst)],
    ["most-sprites", "s", () => page.seek(page.sprites.worst)],
    [null, "f", () => inputById("frame").select()],
    [null, "ArrowUp", () => page.selectNeighbour(-1)],
    [null, "ArrowDown", () => page.selectNeighbour(1)],
    [null, "Escape", () => page.select(null)],
  ];
  for (const [id, , action] of commands) {
    if (id) byId(id).onclick = action;
  }
  document.onkeydown = (event) => {
    // Many layouts need AltGr or Option for a bracket.
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !("[]".includes(event.key) && (event.altKey || event.getModifierState("AltGraph")));
    const command = commands.find(([, key]) => key.toLowerCase() === event.key.toLowerCase());
    if (!command || isShortcut || isTheTargetsOwn(event)) return;
    event.preventDefault();
    command[2](event);
  };
}

/** Whether the focused element has a use of its own for the key. @param {KeyboardEvent} event */
function isTheTargetsOwn({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.id === "frame") return key.length > 1;
  if (key === " ") return target.matches("button");
  return ["ArrowUp", "ArrowDown"].includes(key) && target.matches(".pane:not(#object-list)");
}

/** @param {Inspector} page */
function listenToFrameBox(page) {
  const box = inputById("frame");
  box.onchange = () => box.value !== "" && page.seek(Number(box.value));
  box.onblur = () => page.showFrameNumber();
  box.onkeydown = ({ key }) => {
    if (key === "Escape") page.showFrameNumber();
    if (key === "Enter" && box.value !== "") page.seek(Number(box.value));
    if (key === "Enter" || key === "Escape") box.blur();
  };
  const scrub = inputById("scrub");
  scrub.oninput = () => page.seek(Number(scrub.value));
}

/** @param {Inspector} page */
function listenToPointer(page) {
  for (const plot of [page.cycles, page.sprites]) {
    plot.canvas.onpointerdown = plot.canvas.onpointermove = (event) => {
      if (!(event.buttons & 1)) return;
      plot.canvas.setPointerCapture(event.pointerId);
      page.seek(plot.frameAt(event.clientX));
    };
  }

  /** @param {MouseEvent} event */
  const follow = ({ target }) => {
    const found = target instanceof Element && target.closest("[data-object], [data-frame]");
    if (!(found instanceof HTMLElement)) return;
    const { object, frame } = found.dataset;
    if (object) page.select(Number(object));
    else page.seek(Number(frame));
  };
  // Rows are replaced as the run plays, so they may not last from press to release.
  byId("panels").onpointerdown = (event) => {
    if (event.button === 0) follow(event);
  };
  // A click with no count comes from the keyboard.
  byId("panels").onclick = (event) => {
    if (event.detail === 0) follow(event);
  };

  /** @param {HTMLElement} canvas @param {MouseEvent} event */
  const pixelAt = (canvas, { clientX, clientY }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const y = Math.floor(((clientY - top) / height) * HEIGHT);
    return [Math.floor(((clientX - left) / width) * WIDTH), Math.max(0, Math.min(HEIGHT - 1, y))];
  };
  byId("picture").onpointerdown = (event) => {
    const [x, y] = pixelAt(byId("picture"), event);
    const { id, area } = objectAt(page.moment(), x, y);
    page.select(id, area);
  };
  byId("scanlines").onpointermove = (event) => showScanline(page.moment(), pixelAt(byId("scanlines"), event)[1]);
  byId("scanlines").onpointerleave = () => showScanline(page.moment(), null);
}
