// Passes the card book on as a file, and takes one in.

import { element, say } from "./dom.js";
import { ask } from "./link.js";
import { button } from "./pieces.js";

const PATIENCE = 180_000; // For the upload, and for comparing every card.

// It outlasts the drawing of the book, which an import changes.
const outcome = element("p", { role: "status" });

function tell(text, tone = "note") {
  outcome.className = tone;
  say(outcome, text);
}

async function upload(file, block, words) {
  if (file.size > block.most) return tell(block.tooLarge.split("{name}").join(file.name), "urgent");
  tell(`${block.waiting}…`);
  try {
    const { told, refusal } = await (await ask("book", { body: file, name: file.name, patience: PATIENCE })).json();
    tell(refusal ?? told, refusal ? "urgent" : "note");
  } catch {
    tell(words.offline, "urgent");
  }
}

export function passing(block, { words }) {
  const chooser = element("input", {
    type: "file",
    hidden: "",
    change: async () => {
      if (chooser.files.length) await upload(chooser.files[0], block, words);
      chooser.value = ""; // So that the same file can be chosen again.
    },
  });
  const download = () => element("a", { href: "book", download: "" }).click();
  const both = [
    block.export && button({ label: block.export }, download),
    button({ label: block.import }, () => chooser.click()),
  ];
  return [element("div", { class: "buttons wide" }, both, chooser), outcome];
}
