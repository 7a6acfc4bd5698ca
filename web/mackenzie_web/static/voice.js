// Speaks through the browser what the computer has to say. While that works, the computer is silent.

import { remembered } from "./dom.js";
import { report } from "./link.js";
import { button } from "./pieces.js";

const voice = window.speechSynthesis;

// A voice may never report its end (HadrienGardeur/web-speech-recommended-voices#36). Each line gets about twice its time.
const [TO_BEGIN, FOR_A_LETTER] = [3000, 130];

let view;
let waiting = [];
let speaking;
let works = false; // Only a line that begins shows it: an iPhone drops all others until one has begun within a tap.
let lack; // The name of the words that say why it is wanted and does not work.
let listener = () => {};

const isWanted = () => Boolean(voice && remembered("speaks"));
export const whySilent = () => lack;

export function onChange(given) {
  listener = given;
}

// While a line is spoken, the computer takes no bare answer. A hidden page may be stopped at any moment.
const tell = () => report({ speaks: Boolean(speaking), hasVoice: works && !document.hidden });
setInterval(() => (speaking || works) && tell(), 1000);

function become(working, reason) {
  [works, lack] = [working, reason];
  for (const each of document.querySelectorAll("button.voice")) each.setAttribute("aria-pressed", works);
  tell();
  listener();
}

function speakNext() {
  speaking = waiting.shift();
  tell();
  if (!speaking) return;
  const mine = speaking;
  const whileMine = (work) => () => speaking === mine && work();
  const begin = () => {
    mine.hasBegun = true;
    if (!works) become(true);
  };
  mine.utterance = Object.assign(new SpeechSynthesisUtterance(mine.text), {
    lang: mine.language,
    rate: mine.speed,
    onstart: whileMine(begin),
    onerror: whileMine(giveUp),
    onend: whileMine(() => {
      begin();
      speakNext();
    }),
  });
  setTimeout(whileMine(giveUp), TO_BEGIN + (FOR_A_LETTER * mine.text.length) / Math.min(mine.speed, 1));
  voice.speak(mine.utterance);
}

function giveUp() {
  const { hasBegun, atTap } = speaking;
  drop((each) => !hasBegun || each === speaking);
  if (!hasBegun && atTap) remembered("speaks", "");
  if (!hasBegun) become(false, atTap ? "noVoice" : "speakAgain");
  speakNext();
}

function drop(isOvertaken) {
  waiting = waiting.filter((each) => !isOvertaken(each));
  if (speaking && isOvertaken(speaking)) {
    speaking = undefined;
    voice.cancel();
  }
}

function say(lines) {
  for (const said of lines) {
    if (said.interrupts || said.subject) drop((each) => said.interrupts || each.subject === said.subject);
    if (said.text) waiting.push({ ...said, language: view.language, speed: view.speed ?? 1 });
  }
  if (!speaking) speakNext();
}

// The computer falls silent at it, so an open question is asked here.
const greeting = () => (view.stage === "asking" ? view.prompt : view.words.speaksHere);

// What was said before this page opened is not said again. The count of lines begins anew with the program.
export function follow(latest) {
  const before = view;
  view = latest;
  if (!(isWanted() && view.said) || document.hidden) return;
  const since = before?.run === view.run ? (before.said.at(-1)?.number ?? 0) : 0;
  const lines = before ? view.said.filter((each) => each.number > since) : [{ text: greeting() }];
  const comesToLight = before?.question === view.question && before.stage === "setup" && view.stage === "asking";
  if (comesToLight) lines.push({ text: view.prompt }); // Line mode has asked it before this page's set-up.
  if (lines.length > 0) say(lines);
}

export function toggle(looks) {
  if (!voice) return undefined;
  const node = button({ ...looks, pressed: works }, () => {
    remembered("speaks", works ? "" : "on");
    say([{ interrupts: true }]);
    become(false);
  });
  node.classList.add("voice");
  return node;
}

// Any tap will do, that on the switch among them.
document.addEventListener("click", () => {
  if (!view?.said || works || speaking?.atTap) return;
  if (isWanted()) say([{ text: greeting(), interrupts: true, atTap: true }]);
  if (lack) become(false);
});

document.addEventListener("visibilitychange", () => works && tell());
