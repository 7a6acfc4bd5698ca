// Shows each view that the computer sends. The page decides nothing about the game.

import * as awake from "./awake.js";
import { blocks, list } from "./blocks.js";
import * as camera from "./camera.js";
import { byId, element, loadSymbols, say, show } from "./dom.js";
import { fit } from "./fitting.js";
import { draftUnder } from "./forms.js";
import { follow } from "./link.js";
import * as microphone from "./microphone.js";
import * as picture from "./picture.js";
import { button, die } from "./pieces.js";
import * as sheet from "./sheet.js";
import { hearRefusals, settle, tap } from "./taps.js";
import * as voice from "./voice.js";

const VIEWS = ["game", "camera", "book", "results", "more"];
const PARTS = [
  "race",
  "alerts",
  "hearing",
  "answers",
  "standing",
  "actions",
  "cameraActions",
  "book",
  "results",
  "more",
];
const GIVING_UP = 60_000; // Without the computer for so long, it stops filming until that is back.
const onlyWatches = location.hash === "#watch"; // It asks for no camera or microphone by itself.

let view;
let trouble = "";
let refusal = "";
let heardAt = 0;

function showTrouble() {
  const words = view?.words ?? JSON.parse(document.body.dataset.words);
  const hasEnded = view?.closed && ["", "offline"].includes(trouble); // Any answer shows that it runs again.
  const lines = [words[hasEnded ? "closed" : trouble], refusal].filter(Boolean);
  show(byId("trouble"), [...new Set(lines)], (all) => all.map((line) => element("p", { class: "urgent" }, line)));
}

// Any tap on the page does what the button promises.
function askForTap() {
  const name = voice.whySilent() ?? (awake.waitsForTap() && "stayAwake");
  const draw = (label) =>
    name === "noVoice"
      ? element("p", { class: "note" }, label)
      : element("div", { class: "buttons wide" }, button({ label, strong: true }));
  show(byId("one-tap"), view.words[name], draw);
  fit();
}

function goTo(name) {
  document.body.dataset.view = name;
  for (const each of byId("views").children) each.setAttribute("aria-current", each.dataset.view === name);
  if (name === "results") tap(view.listResults);
  window.scrollTo(0, 0);
  fit();
}

function drawViews(words) {
  return VIEWS.map((name) => {
    const node = button({ label: words[name] }, () => goTo(name));
    node.dataset.view = name;
    node.setAttribute("aria-current", name === document.body.dataset.view);
    return node;
  });
}

function drawTurn({ dice, moves, words }) {
  return [
    dice?.length > 0 && element("ul", { class: "dice", "aria-label": words.roll }, dice.map(die)),
    moves?.lines.length > 0 && list({ ...moves, look: "moves" }),
  ];
}

function draw() {
  const { words } = view;
  const context = { words, draftOf: (form) => draftUnder(`${view.game} ${form}`), open: sheet.open };
  document.documentElement.lang = view.language;
  Object.assign(document.body.dataset, { stage: view.stage, question: view.question, camera: view.picture.present });
  document.body.classList.toggle("picture-first", Boolean(view.picture.first));
  byId("views").setAttribute("aria-label", words.views);
  show(byId("views"), words, drawViews);
  say(byId("more-moves"), words.moreMoves);
  say(byId("title"), view.title);
  say(byId("prompt"), view.prompt);
  show(byId("turn"), { dice: view.dice, moves: view.moves, words }, drawTurn);
  for (const part of PARTS) show(byId(part), view[part], (all) => blocks(all, context));
}

function onView(latest) {
  const before = view;
  const hadFocus = document.activeElement !== document.body;
  const hasMovedOn = before && ["question", "stage", "mode"].some((part) => latest[part] !== before[part]);
  view = latest;
  heardAt = performance.now();
  trouble = "";
  if (hasMovedOn) {
    refusal = "";
    settle();
    goTo("game");
  }
  const answersAt = byId("answers").offsetTop;
  draw();
  fit();
  if (byId("answers").offsetTop !== answersAt) settle();
  if (hadFocus && document.activeElement === document.body) byId("prompt").focus({ preventScroll: true });
  showTrouble();
  sheet.follow(view);
  picture.follow(view);
  voice.follow(view);
  if (view.closed) camera.rest();
  else camera.follow(view.filming, !before, !onlyWatches);
  awake.follow(view);
  microphone.follow(view.closed ? null : view.recorder, !onlyWatches);
}

function onTrouble(name) {
  trouble = name;
  showTrouble();
  if (name === "locked" || performance.now() - heardAt > GIVING_UP) {
    camera.rest();
    microphone.follow(null);
  }
}

hearRefusals((text) => {
  const shown = text ?? view.words.offline;
  refusal = sheet.refuse(shown) || text === null ? "" : shown;
  if (text === null) trouble = "offline";
  showTrouble();
});

// The newest things that the scripts cannot do without. Safari has both from 15.4.
if (window.HTMLDialogElement && Array.prototype.at) {
  byId("not-started").remove();
  loadSymbols();
  follow(onView, onTrouble);
  picture.watch();
}
voice.onChange(askForTap);
awake.onChange(askForTap);
byId("answers").addEventListener("click", () => {
  refusal = "";
  showTrouble();
});
byId("actions").addEventListener("click", () => window.scrollTo(0, 0)); // His answer comes at the top.
window.addEventListener("pagehide", camera.leave);
