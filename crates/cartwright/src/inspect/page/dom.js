// Builds the page's rows. Everything that comes from the game goes in as a text node, never as markup.

/** @typedef {Node | string} Child */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const canvasById = (id) => /** @type {HTMLCanvasElement} */ (byId(id));
/** @param {string} id */
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
/** @param {number} number */
const figure = (number) => number.toLocaleString("en");

/** @param {string} tag @param {string} className @param {Child[]} children */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @param {string} className @param {(Child | Child[])[]} cells */
const row = (className, ...cells) => element("tr", className, ...cells.map((cell) => element("td", "", ...[cell].flat())));

/**
 * A button that chooses an object or goes to a frame.
 * @param {"object" | "frame"} kind @param {number} target @param {string} text
 */
function link(kind, target, text) {
  const button = element("button", "link", text);
  button.dataset[kind] = String(target);
  return button;
}

/**
 * Replaces an element's children. The keyboard's place among them is kept, or else falls to their pane.
 * @param {string} id @param {Child[]} children
 */
function replace(id, children) {
  const holder = byId(id);
  const buttons = () => [...holder.querySelectorAll("button")];
  const focused = buttons().indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
  holder.replaceChildren(...children);
  if (focused < 0) return;
  const heir = buttons()[focused] ?? /** @type {HTMLElement | null} */ (holder.closest(".pane"));
  heir?.focus({ preventScroll: true });
}

/** @param {string} id @param {HTMLElement[]} rows @param {string} whenEmpty */
const fill = (id, rows, whenEmpty) => replace(id, rows.length ? rows : [row("dim", whenEmpty)]);

/** A line of the game's source, cut to fit; the whole of it is the tooltip. @param {Child[]} children */
function aside(...children) {
  const small = element("small", "source", ...children);
  small.title = small.textContent ?? "";
  return small;
}

/** A list's items, `size` at a time. @param {number[] | undefined} list @param {number} size */
const groups = (list = [], size) => Array.from({ length: list.length / size }, (_, i) => list.slice(i * size, (i + 1) * size));
