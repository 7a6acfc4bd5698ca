// Forms that are filled by taps alone. What was tapped stays on the page until it is sent.

import { element, icon, show } from "./dom.js";
import { button, draft } from "./pieces.js";
import { settle, tap } from "./taps.js";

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
    const stepped = () => Math.min(Math.max((values[row.name] ?? 0) + step, 0), row.most);
    return button({ label, name: `${row.label} ${label}` }, () => set(row.name, stepped()));
  };
  const sum = element("output");
  watch(() => show(sum, String(values[row.name] ?? 0), String));
  return [row.steps.map((step) => stepping(-step)).reverse(), sum, row.steps.map(stepping)];
}

function spaces(row, { values, set, words }) {
  const add = (letter) => () => set(row.name, (values[row.name] ?? "") + letter);
  return [
    button({ label: words.river, icon: "river" }, add("R")),
    button({ label: words.mountain, icon: "mountain" }, add("M")),
    button({ label: words.erase }, () => set(row.name, (values[row.name] ?? "").slice(0, -1))),
  ];
}

function toggle(row, { values, set }) {
  const box = element("input", { type: "checkbox", change: () => set(row.name, box.checked) });
  box.checked = values[row.name];
  return element("label", { class: "switch" }, box, row.label);
}

const KINDS = { choice, number: quickNumber, stepper, spaces };

function drawRow(row, form, heading) {
  if (row.kind === "given") return [];
  if (row.kind === "switch") return toggle(row, form);
  const kind = row.kind === "number" && !row.quick.length ? "stepper" : row.kind;
  return [
    row.heading && element("h2", { class: "small" }, row.heading),
    element(
      "div",
      { class: `row ${kind}`, role: "group", "aria-label": heading ? `${heading}: ${row.label}` : row.label },
      element("span", { class: "name", "aria-hidden": true }, row.icon && icon(row.icon), row.label),
      element("span", { class: "options" }, KINDS[kind](row, form)),
    ),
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

// `given` keeps what was tapped while the form is drawn again. `done` is called when it has been played.
export function form(block, { words, given = {}, done }) {
  const values = {};
  for (const { name } of block.rows) values[name] = (name in given ? given : (block.values ?? {}))[name] ?? null;
  const watchers = [];
  const send = async () => (await tap(block.offer, values)) && done?.();
  const set = (name, value) => {
    values[name] = value;
    given[name] = value;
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
    rows,
    foot && element("div", { class: "foot" }, foot),
  );
}
