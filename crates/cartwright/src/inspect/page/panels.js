// The tables. Everything that comes from the game goes in as a text node, never as markup.

const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// Each cell is a child or a list of them.
const row = (className, ...cells) => element("tr", className, ...cells.map((cell) => element("td", "", ...[cell].flat())));

function fill(id, rows, whenEmpty) {
  byId(id).replaceChildren(...(rows.length ? rows : [row("dim", whenEmpty)]));
}

function selectable(tableRow, id) {
  if (id >= 0) tableRow.dataset.object = id;
  return tableRow;
}

function reading(run, format, value, before) {
  const text = format === "text" ? run.texts[value] : format === "ref" ? (value < 0 ? "nobody" : `#${value}`) : value;
  return element("span", before !== undefined && before !== value ? "changed" : "", text);
}

function showState(run, now, before) {
  const rows = run.globals.map(({ name, format, columns }, key) => {
    const values = (now.get(key) ?? []).flatMap((value, i) => [
      i === 0 ? "" : i % columns === 0 ? "\n" : " ",
      reading(run, format, value, before.get(key)?.[i]),
    ]);
    return row("", element("span", "dim", name), values);
  });
  fill("state", rows, "");
}

function showObjects(run, now, before, selected) {
  const rows = [...now].sort(([a], [b]) => a - b).map(([id, [kind, ...values]]) => {
    const { name, fields } = run.kinds[kind];
    const readings = fields.slice(0, values.length).flatMap((field, i) => [
      element("span", "dim", `${field.name}\u00a0`),
      reading(run, field.format, values[i], before.get(id)?.[i + 1]),
      " ",
    ]);
    return selectable(row(id === selected ? "selected" : "", `#${id}`, name, readings), id);
  });
  fill("objects", rows, "No objects.");
  byId("object-count").textContent = now.size;
}

// A queue is pairs of a step and how much of it is done, or else the frame in which it began.
function showActions(run, frame, id, object, queue = []) {
  const rows = [];
  for (let i = 0; i < queue.length; i += 2) {
    const { depth, text, source, running, goal } = run.steps[queue[i]];
    const done = goal?.[1] === "frames" ? frame - queue[i + 1] : queue[i + 1];
    const step = row("", running ? element("span", "running", "▶") : "", [
      element("span", running ? "running" : "", run.texts[text]),
      goal ? `, ${done} of ${goal.join(" ")}` : "",
      element("small", "", run.texts[source]),
    ]);
    step.lastChild.style.paddingLeft = `${6 + 14 * depth}px`;
    rows.push(step);
  }
  const absent = id === null ? "Choose an object in the list or the picture." : "It does not exist in this frame.";
  fill("actions", rows, object ? "Its queue has ended." : absent);
  byId("selected").textContent = id === null ? "" : `of #${id} ${object ? run.kinds[object[0]].name : ""}`;
}

function showEvents(run, frame) {
  const rows = (run.events[frame] ?? []).map(([text, id, notable]) =>
    selectable(row(notable ? "" : "dim", run.texts[text]), id));
  fill("events", rows, "No spawns, despawns or state changes.");
}
