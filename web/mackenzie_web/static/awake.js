// Keeps the screen on. A browser lets go whenever the page is hidden, and Safari first wants one tap.

import { byId, element, show } from "./dom.js";
import { button } from "./pieces.js";

let view;
let lock;
let needsTap = false;

async function request() {
  if (!navigator.wakeLock || document.hidden || !view || view.closed || lock) return;
  lock = navigator.wakeLock.request("screen");
  try {
    const granted = await lock;
    granted.onrelease = () => {
      lock = undefined;
    };
    needsTap = false;
  } catch {
    lock = undefined;
    needsTap = !navigator.userActivation?.hasBeenActive; // Otherwise it was refused for another reason.
  }
  const label = needsTap && view.words.stayAwake;
  show(byId("awake"), label, () => element("div", { class: "buttons wide" }, button({ label, strong: true }, request)));
}

export function follow(latest) {
  view = latest;
  if (view.closed) lock?.then((granted) => granted.release()).catch(() => {});
  else if (!needsTap) request();
}

document.addEventListener("visibilitychange", request);
document.addEventListener("click", request);
