// The tables.

/** @param {Run} run @param {Field["format"]} format @param {number} value @param {number} [before] */
function reading(run, format, value, before) {
  const text = format === "text" ? run.texts[value] : format === "ref" ? (value < 0 ? "nobody" : `#${value}`) : String(value);
  return element("span", before !== undefined && before !== value ? "changed" : "", text);
}

/** @param {Moment} moment @param {number} id */
function nameOf({ run, now, before }, id) {
  const object = now("objects").get(id) ?? before("objects").get(id);
  return object ? `#${id} ${run.kinds[object[0]].name}` : `#${id}`;
}

/** @param {Moment} moment */
function showObjects({ run, now, before, selected }) {
  const objects = [...now("objects")].sort(([a], [b]) => a - b);
  const rows = objects.map(([id, [kind, ...values]]) => {
    const { name, fields } = run.kinds[kind];
    const readings = fields.slice(0, values.length).flatMap((field, i) => [
      element("span", "dim", `${field.name}\u00a0`),
      reading(run, field.format, values[i], before("objects").get(id)?.[i + 1]),
      " ",
    ]);
    const option = row(id === selected ? "selected" : "", `#${id}`, name, readings);
    option.dataset.object = String(id);
    return Object.assign(option, { id: `object-${id}`, role: "option", ariaSelected: String(id === selected) });
  });
  fill("objects", rows, "No objects.");
  byId("object-count").textContent = String(objects.length);

  const [pane, chosen] = [byId("object-list"), document.getElementById(`object-${selected}`)];
  pane.setAttribute("aria-activedescendant", chosen?.id ?? "");
  if (!chosen) return;
  // Unlike scrollIntoView, this never moves the page itself.
  const lowest = chosen.offsetTop + chosen.offsetHeight - pane.clientHeight;
  pane.scrollTop = Math.min(chosen.offsetTop, Math.max(pane.scrollTop, lowest));
}

/** @param {Run} run @param {Step} step @param {number} indent @param {string} progress */
function stepRow(run, { depth, text, source, running }, indent, progress) {
  const mark = running ? "running" : "";
  const line = row("", element("span", mark, running ? "▶" : ""), [element("span", mark, run.texts[text]), progress, aside(run.texts[source])]);
  line.style.setProperty("--depth", String(indent + depth));
  return line;
}

/** @param {Run} run @param {Step} loop */
function nextRoundRows(run, { depth, next_round }) {
  if (next_round === null) return [];
  const heading = row("dim", "↻", "next round:");
  heading.style.setProperty("--depth", String(depth + 1));
  return [heading, ...run.rounds[next_round].map((step) => stepRow(run, run.steps[step], depth + 2, ""))];
}

/**
 * A queue is pairs of a step and how much of it is done, or else the frame in which it began.
 * A loop's next round follows what is left of this one.
 * @param {Moment} moment
 */
function showActions(moment) {
  const { run, frame, selected, now } = moment;
  /** @type {HTMLElement[]} */
  const rows = [];
  /** @type {Step[]} */
  const open = [];
  /** @param {number} depth */
  const closeDownTo = (depth) => {
    for (const step of open.splice(depth).reverse()) rows.push(...nextRoundRows(run, step));
  };
  for (const [number, amount] of groups(now("queues").get(selected ?? -1), 2)) {
    const step = run.steps[number];
    const done = step.goal?.[1] === "frames" ? frame - amount : amount;
    closeDownTo(step.depth);
    rows.push(stepRow(run, step, 0, step.goal ? `, ${done} of ${step.goal.join(" ")}` : ""));
    open.push(step);
  }
  closeDownTo(0);
  const absent = selected === null ? "Choose an object: click it, or press Down." : "It does not exist in this frame.";
  fill("actions", rows, now("objects").has(selected ?? -1) ? "Its queue has ended." : absent);
  byId("selected").textContent = selected === null ? "" : `of ${nameOf(moment, selected)}`;
}

/** @param {Moment} moment @param {number} by @param {number} source @returns {Child[]} */
function culprit(moment, by, source) {
  const line = moment.run.texts[source];
  return by < 0 ? [line] : [link("object", by, nameOf(moment, by)), ` ${line}`];
}

/** @param {Moment} moment */
function showEvents(moment) {
  const { run, frame, selected } = moment;
  const events = [...(run.events[frame] ?? [])].sort((a, b) => Number(b.notable) - Number(a.notable));
  const rows = events.map(({ text, object, by, source, notable }) => {
    const style = [object, by].includes(selected ?? Number.NaN) ? "selected" : notable ? "" : "dim";
    const cause = source < 0 ? [] : [aside("by ", ...culprit(moment, by, source))];
    return row(style, [object < 0 ? run.texts[text] : link("object", object, run.texts[text]), ...cause]);
  });
  fill("events", rows, "No spawns, despawns or state changes.");
}

/** @param {Moment} moment @param {HistoryName} history @param {number} key @returns {Writer[]} */
function writersOf({ frame: now, now: lists }, history, key) {
  return groups(lists(history).get(key), 4).map(([index, frame, by, source]) => ({ index, frame: frame < 0 ? now : frame, by, source }));
}

/** @param {Moment} moment @param {Writer} writer @param {string} lead */
const lastChange = (moment, { frame, by, source }, lead) =>
  aside(lead, link("frame", frame, `frame ${frame}`), " by ", ...culprit(moment, by, source));

/** @param {Moment} moment */
function chosenValueRows(moment) {
  const { run, now, before, selected } = moment;
  const object = now("objects").get(selected ?? -1);
  if (selected === null || !object) return [];
  const writers = writersOf(moment, "object_writers", selected);
  return run.kinds[object[0]].fields.slice(0, object.length - 1).map(({ name, format }, i) => {
    const writer = writers.find(({ index }) => index === i + 1);
    const value = reading(run, format, object[i + 1], before("objects").get(selected)?.[i + 1]);
    return row("own", element("span", "dim", `#${selected}.${name}`), [value, ...(writer ? [lastChange(moment, writer, "")] : [])]);
  });
}

/** @param {Moment} moment @param {Field} field @param {number} key */
function globalRow(moment, { name, format, columns, saved }, key) {
  const { run, now, before } = moment;
  const [values, writers] = [now("globals").get(key) ?? [], writersOf(moment, "global_writers", key)];
  const readings = values.map((value, i) => reading(run, format, value, before("globals").get(key)?.[i]));
  for (const { index, frame, by, source } of writers.filter(({ index }) => index < values.length)) {
    readings[index].title = `[${index}]: frame ${frame} by ${by < 0 ? "" : `#${by} `}${run.texts[source]}`;
  }
  /** @type {Child[]} */
  const cell = readings.flatMap((item, i) => [i === 0 ? "" : i % columns === 0 ? "\n" : " ", item]);
  const stored = saved && now("saves").get(key);
  if (saved) cell.push(element("span", "saved", stored ? ` saved: ${stored.join(" ")}` : " not saved yet"));
  const latest = Math.max(...writers.map(({ frame }) => frame));
  const shown = writers.filter(({ frame }) => frame === latest);
  // One line for each action, however many of an array's items it wrote.
  for (const writer of shown.filter((w, i) => i === shown.findIndex(({ by, source }) => by === w.by && source === w.source))) {
    cell.push(lastChange(moment, writer, values.length > 1 ? `[${writer.index}] ` : ""));
  }
  return row("", element("span", "dim", name), cell);
}

/** @param {Moment} moment */
function showValues(moment) {
  const globals = moment.run.globals.map((field, key) => globalRow(moment, field, key));
  fill("state", [...chosenValueRows(moment), ...globals], "");
}

/** The frame's cycles by script, dearest first, and under each its lines. @param {Moment} moment */
function showCosts({ run, frame, now }) {
  /** @type {Map<number, {total: number, lines: Map<number, number>}>} */
  const scripts = new Map();
  for (const [line, [cycles]] of now("costs")) {
    const [name, source] = run.lines[line];
    const script = scripts.get(name) ?? { total: 0, lines: new Map() };
    script.total += cycles;
    if (source >= 0) script.lines.set(source, cycles + (script.lines.get(source) ?? 0));
    scripts.set(name, script);
  }
  const rows = [...scripts].sort(([, a], [, b]) => b.total - a.total).flatMap(([name, { total, lines }]) => {
    const heading = row("bar", figure(total), run.texts[name]);
    heading.style.setProperty("--share", `${(100 * total) / run.cycles[frame]}%`);
    const dearest = [...lines].sort(([, a], [, b]) => b - a);
    return [heading, ...dearest.map(([source, cycles]) => row("dim", figure(cycles), aside(run.texts[source])))];
  });
  fill("costs", rows, "Power-on is not measured.");
}
