// Forms that are filled by taps alone. What was tapped stays on the page until it is sent.

import { element, icon, show } from "./dom.js";
import { button, draft } from "./pieces.js";
import { settle, tap } from "./taps.js";

const drafts = new Map();

export function draftUnder(key) {
  if (!drafts.has(key)) drafts.set(key, {});
  return drafts.get(key);
}

// A second tap takes an optional choice back, unless it is only the end of a double tap.
function choice(row, { values, set, watch }) {
  return row.options.map((option) => {
    const node = button(option, (event) => {
      const takesBack = row.optional && values[row.name] === option.value;
      if (event.detail < 2 || !takesBack) set(row.name, takesBack ? null : option.value);
    });
    watch(() => node.setAttribute("aria-pressed", values[row.name] === option.value));
    return node;
  });
}

function quickNumber(row, form) {
  const { values, set, watch } = form;
  const last = row.quick.at(-1);
  const options = row.quick.map((value) => ({ value, label: String(value), name: `${row.label}: ${value}` }));
  const more = button({ label: "+" }, () => set(row.name, Math.min(Math.max(values[row.name], last) + 1, row.most)));
  watch(() => {
    const beyond = values[row.name] > last;
    more.lastChild.textContent = beyond ? `${values[row.name]}+` : "+";
    more.setAttribute("aria-label", `${row.label}: ${more.textContent}`);
    more.classList.toggle("strong", beyond);
  });
  return [choice({ ...row, options, optional: true }, form), more];
}

function stepper(row, { values, set, watch }) {
  const stepping = (step) => {
    const label = `${step < 0 ? "−" : "+"}${Math.abs(step)}`;
    const stepped = () => Math.min(Math.max((values[row.name] ?? 0) + step, row.least), row.most);
    return button({ label, name: `${row.label} ${label}` }, () => set(row.name, stepped()));
  };
  const sum = element("output");
  watch(() => show(sum, String(values[row.name] ?? 0), String));
  return [row.steps.map((step) => stepping(-step)).reverse(), sum, row.steps.map(stepping)];
}

function series(row, { values, set, watch, words }) {
  const add = (option) => () =>
    values[row.name].length < row.most && set(row.name, [...values[row.name], option.value]);
  const nameOf = (value) => row.options.filter((each) => each.value === value).map((each) => each.name ?? each.label);
  const list = element("output");
  watch(() => show(list, values[row.name].map(nameOf).join(", "), String));
  return [
    row.options.map((option) => button(option, add(option))),
    button({ label: "⌫", name: words.erase }, () => set(row.name, values[row.name].slice(0, -1))),
    list,
  ];
}

function toggle(row, { values, set }) {
  const box = element("input", { type: "checkbox", change: () => set(row.name, box.checked) });
  box.checked = values[row.name];
  return element("label", { class: "switch" }, box, row.label);
}

const KINDS = { choice, number: quickNumber, stepper, series };

function about(row, { values, watch }) {
  const node = element("p", { class: "hint" });
  watch(() => show(node, row.options.find((option) => option.value === values[row.name])?.about ?? "", String));
  return node;
}

function drawRow(row, form, heading) {
  if (row.kind === "given") return [];
  const title = row.heading && element("h2", { class: "small" }, row.heading);
  if (row.kind === "switch") return [title, toggle(row, form)];
  const kind = row.kind === "number" && !row.quick.length ? "stepper" : row.kind;
  return [
    title,
    element(
      "div",
      { class: `row ${kind}`, role: "group", "aria-label": heading ? `${heading}: ${row.label}` : row.label },
      element("span", { class: "name", "aria-hidden": true }, row.icon && icon(row.icon), row.label),
      element("span", { class: "options" }, KINDS[kind](row, form)),
    ),
    row.options.some((option) => option.about) && about(row, form),
  ];
}

function preview({ values, watch }) {
  const node = element("div", { class: "preview" });
  watch(() => show(node, values, draft));
  return node;
}

// One that `asks` needs a second tap, since what it does cannot be undone.
function submit(block, words, send) {
  let mayGo = !block.asks;
  const node = button({ label: block.submit, strong: mayGo }, () => {
    if (mayGo) return send();
    mayGo = true;
    node.lastChild.textContent = words.sure;
    settle();
  });
  return node;
}

// `draftOf` gives what was tapped into a form, and outlasts its drawing. `done` is called when it has been played.
export function form(block, { words, draftOf, given, done }) {
  const tapped = draftOf(block.name);
  const start = { ...block.values, ...given, ...tapped };
  const values = {};
  for (const { name, kind } of block.rows) values[name] = start[name] ?? (kind === "series" ? [] : null);
  const watchers = [];
  const send = async () => {
    if (!(await tap(block.offer, values))) return;
    for (const name of Object.keys(tapped)) delete tapped[name];
    done?.();
  };
  const set = (name, value) => {
    values[name] = value;
    tapped[name] = value;
    for (const watcher of watchers) watcher();
    if (!block.submit && Object.values(values).every((each) => each !== null)) send();
  };
  const parts = { values, words, set, watch: (watcher) => watchers.push(watcher) };
  let heading = "";
  const rows = block.rows.map((row) => {
    heading = row.heading || heading;
    return drawRow(row, parts, heading);
  });
  const foot = block.submit && [block.draws && preview(parts), submit(block, words, send)];
  for (const watcher of watchers) watcher();
  return element(
    "div",
    { class: `form ${block.draws ? "draws" : (block.layout ?? "")}` },
    block.notes.map((note) => element("p", { class: "hint" }, note)),
    rows,
    foot && element("div", { class: "foot" }, foot),
  );
}
