// Speaks through the browser what the computer has to say.

import { stored } from "./dom.js";
import { report } from "./link.js";
import { button } from "./pieces.js";

const voice = window.speechSynthesis;

// A voice may never report its end (HadrienGardeur/web-speech-recommended-voices#36). Each line gets about twice its time.
const [TO_BEGIN, FOR_A_LETTER] = [3000, 130];

let last; // What was said before this page opened is not said again.
let waiting = [];
let speaking;

// While a page speaks, the computer takes no bare answer.
setInterval(() => speaking && report({ speaks: true }), 1000);

function speakNext() {
  speaking = waiting.shift();
  report({ speaks: Boolean(speaking) });
  if (!speaking) return;
  const mine = speaking;
  const ended = () => speaking === mine && speakNext();
  const manner = { lang: mine.language, rate: mine.speed, onend: ended, onerror: ended };
  mine.utterance = Object.assign(new SpeechSynthesisUtterance(mine.text), manner);
  const patience = TO_BEGIN + (FOR_A_LETTER * mine.text.length) / Math.min(mine.speed, 1);
  setTimeout(() => speaking === mine && giveUp(), patience);
  voice.speak(mine.utterance);
}

function giveUp() {
  drop((each) => each === speaking);
  speakNext();
}

function drop(isOvertaken) {
  waiting = waiting.filter((each) => !isOvertaken(each));
  if (speaking && isOvertaken(speaking)) {
    speaking = undefined;
    voice.cancel();
  }
}

function say(lines, { language, speed = 1 }) {
  for (const said of lines) {
    if (said.interrupts || said.topic) drop((each) => said.interrupts || each.topic === said.topic);
    if (said.text) waiting.push({ ...said, language, speed });
  }
  if (!speaking) speakNext();
}

export function follow(view) {
  const newest = view.said?.at(-1)?.number ?? 0;
  const since = last > newest ? 0 : (last ?? newest); // The count begins anew with the program.
  last = newest;
  const lines = (view.said ?? []).filter((each) => each.number > since);
  if (voice && stored("speaks") && lines.length > 0) say(lines, view);
}

// A browser lets a page speak only after it has spoken at a tap.
export function toggle(view) {
  if (!voice) return undefined;
  const node = button({ label: view.words.speak, pressed: stored("speaks") }, () => {
    const on = stored("speaks", !stored("speaks"));
    node.setAttribute("aria-pressed", on);
    say([{ text: on ? view.words.speak : "", interrupts: true }], view);
  });
  return node;
}
