// Making elements. Text only ever goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();
const kept = new Map();

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Number.POSITIVE_INFINITY).filter(Boolean);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined && value !== null) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

export const element = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

// A copy within the page, so that no symbol waits for the network.
export async function loadSymbols() {
  const file = new DOMParser().parseFromString(await (await fetch("symbols.svg")).text(), "image/svg+xml");
  document.body.append(shape("svg", { id: "symbols", "aria-hidden": true }, [...file.querySelectorAll("symbol")]));
}

export const icon = (name) =>
  shape("svg", { class: `icon ${name}`, "aria-hidden": true }, shape("use", { href: `#${name}` }));

// Draws again only when the data has changed, so that focus stays and a screen reader repeats nothing.
export function show(node, data, draw) {
  const written = JSON.stringify(data ?? null);
  if (drawn.get(node) === written) return;
  drawn.set(node, written);
  node.replaceChildren(...present([data && draw(data)]));
}

export const say = (node, text) => show(node, text, (same) => same);

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

// Reads a text, after writing it if one is given. Where the browser allows no storage, it lasts until a reload.
const keptIn = (storage) => (key, text) => {
  if (text !== undefined) kept.set(key, text || "");
  try {
    if (text !== undefined) window[storage].setItem(key, text || "");
    return window[storage].getItem(key) ?? "";
  } catch {
    return kept.get(key) ?? "";
  }
};

export const stored = keptIn("sessionStorage"); // It outlasts a reload.
export const remembered = keptIn("localStorage"); // It outlasts the evening.
