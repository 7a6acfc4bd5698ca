// The one dialog, for forms that the game has not asked for.

import { blocks } from "./blocks.js";
import { byId, element, say, show } from "./dom.js";
import { draftUnder } from "./forms.js";
import { button } from "./pieces.js";
import { settle } from "./taps.js";

const dialog = byId("sheet");
const refusal = element("p", { class: "urgent", role: "alert" });

let view;
let opened;

export function open(looks) {
  const before = looks.keeps ? opened : { picture: looks.picture, given: { ...looks.values } };
  opened = { ...before, name: looks.opens, question: view.question };
  show(dialog, null);
  say(refusal, "");
  follow(view);
  if (opened && !dialog.open) dialog.showModal();
  settle();
}

export function follow(latest) {
  view = latest;
  if (!opened) return;
  const sheet = view.sheets?.[opened.name];
  if (!sheet || (sheet.expires && view.question !== opened.question)) return close();
  const title = element("h2", { id: "sheet-title" }, sheet.title);
  // What was tapped outlasts a throw and the closing of its sheet, unless it is about that one turn.
  const owner = sheet.expires ? view.question : (opened.picture ?? view.game);
  const draftOf = (form) => draftUnder(`${owner} ${form}`);
  show(dialog, sheet, () => [
    element("div", { class: "head" }, title, button({ label: view.words.close }, close)),
    refusal,
    opened.picture && element("img", { class: "enlarged", src: opened.picture, alt: view.words.picture }),
    blocks(sheet.blocks, { words: view.words, given: opened.given, draftOf, open, done: close }),
  ]);
}

// False if no sheet is open to show it.
export function refuse(text) {
  say(refusal, text);
  if (dialog.open && text) dialog.scrollTo(0, 0);
  return dialog.open;
}

function close() {
  opened = undefined;
  dialog.close();
  settle();
}

dialog.addEventListener("cancel", close);
