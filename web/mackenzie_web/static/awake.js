// Keeps the screen on. A browser lets go whenever the page is hidden, and Safari first wants one tap.

let view;
let lock;
let needsTap = false;
let listener = () => {};

export const waitsForTap = () => needsTap;

export function onChange(given) {
  listener = given;
}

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
  listener();
}

export function follow(latest) {
  view = latest;
  if (view.closed) lock?.then((granted) => granted.release()).catch(() => {});
  else if (!needsTap) request();
}

document.addEventListener("visibilitychange", request);
document.addEventListener("click", request);
