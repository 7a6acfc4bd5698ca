// Draws the blocks that the computer sends: texts, buttons, forms, cards, tables and plots.

import { element, icon } from "./dom.js";
import { form } from "./forms.js";
import { passing } from "./passing.js";
import { button, card } from "./pieces.js";
import { plot } from "./plot.js";
import { tap } from "./taps.js";
import * as voice from "./voice.js";

const titled = (block, content) =>
  element("div", { class: "group" }, block.title && element("h2", { class: "small" }, block.title), content);

const text = (block) => block.text && element("p", { class: block.tone }, block.text);

function buttons(block, { open, done }) {
  const press = (looks) => async () => (looks.opens ? open(looks) : (await tap(looks.offer)) && done?.());
  const drawn = block.buttons.map((looks) => (looks.isVoice ? voice.toggle(looks) : button(looks, press(looks))));
  return drawn.length > 0 && titled(block, element("div", { class: `buttons ${block.layout}` }, drawn));
}

const cards = (block) =>
  titled(block, element("div", { class: block.large ? "cards large" : "cards" }, block.cards.map(card)));

export function list(block) {
  const items = block.lines.map((line) => element("li", {}, line));
  return titled(block, element("ol", { class: block.look }, items));
}

const image = (block) => element("img", { class: "enlarged", src: block.src, alt: block.alt });

function stages(block) {
  const stage = ({ icon: symbol, label }, place) =>
    element(
      "li",
      { "aria-current": place === block.now ? "step" : null },
      symbol && icon(symbol),
      place < block.now ? `✓ ${label}` : label,
    );
  return element("ol", { class: "stages" }, block.stages.map(stage));
}

function score(block) {
  const head = [element("td"), block.head.map((name) => element("th", { scope: "col" }, name))];
  const cell = (number) => element("td", {}, String(number));
  const line = ([name, ...numbers]) => element("tr", {}, element("th", { scope: "row" }, name), numbers.map(cell));
  return element(
    "table",
    { class: block.totals === false ? null : "totals" },
    element("thead", {}, element("tr", {}, head)),
    element("tbody", {}, block.lines.map(line)),
  );
}

const KINDS = { text, buttons, cards, list, image, stages, score, plot, form, passing };

export const blocks = (all, context) => all.map((block) => KINDS[block.kind](block, context));
