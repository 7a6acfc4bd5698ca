// The torch and the focus lock, where the browser has them. Both outlast a reload.

import { stored } from "./dom.js";
import { button } from "./pieces.js";

const TIME_TO_FOCUS = 3000;
const SWITCHES = {
  torch: {
    exists: (can) => Boolean(can.torch),
    wish: (on) => ({ torch: on }),
  },
  focusLock: {
    exists: (can) => can.focusMode?.includes("manual") && can.focusMode.includes("continuous"),
    wish: (on, { focusDistance }) =>
      on ? { focusMode: "manual", ...(focusDistance && { focusDistance }) } : { focusMode: "continuous" },
  },
};

const switchesOf = (track) =>
  Object.entries(SWITCHES).filter(([, each]) => each.exists(track.getCapabilities?.() ?? {}));

// All go in together, since each call replaces the one before.
function apply(track) {
  const advanced = switchesOf(track).map(([name, each]) => each.wish(stored(name), track.getSettings()));
  return track.applyConstraints({ advanced });
}

export function restore(track) {
  if (switchesOf(track).some(([name]) => stored(name))) setTimeout(() => apply(track).catch(() => {}), TIME_TO_FOCUS);
}

export function buttons(track, words) {
  return switchesOf(track).map(([name]) => {
    const node = button({ label: words[name], pressed: stored(name) }, async () => {
      const on = stored(name, !stored(name));
      await apply(track).catch(() => stored(name, !on));
      node.setAttribute("aria-pressed", stored(name));
    });
    return node;
  });
}
