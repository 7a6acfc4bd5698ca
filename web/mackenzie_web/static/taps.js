// Sends taps. Whether one counts is for the computer to say.

import { ask } from "./link.js";

const DOUBLE_TAP = 450;

let settling;
let onRefusal = () => {};

// The listener gets the reason, "" before each tap, or null if the computer did not answer.
export function hearRefusals(listener) {
  onRefusal = listener;
}

// When buttons have just changed, a finger that comes down was aimed at the old ones.
export function settle() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP);
}

// True if it was played. A tap is never sent again, so a lost one counts once or not at all.
export async function tap(offer, values = {}) {
  settle();
  onRefusal("");
  try {
    const reply = await ask("tap", { body: JSON.stringify({ offer, values }) });
    if (!reply.ok) onRefusal((await reply.json()).refusal);
    return reply.ok;
  } catch {
    onRefusal(null);
    return false;
  }
}
