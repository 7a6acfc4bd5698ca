// Which of the device's cameras films, with the torch and the focus lock where the browser has them.

import { isForbidden, openTrack } from "./devices.js";
import { remembered, stored } from "./dom.js";
import { button } from "./pieces.js";

const SIZE = { width: { ideal: 1920 }, height: { ideal: 1080 } };
const ANDROID_BACK = /(\d+), facing back/i; // The lowest number is the main lens (mozmorris/react-webcam#365).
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

let lenses = [];
const broken = new Set();

const numberOf = (lens) => Number(lens.label.match(ANDROID_BACK)?.[1] ?? Number.MAX_SAFE_INTEGER);
const usable = () => lenses.filter((each) => !broken.has(each.label));

async function favourite() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  lenses = devices.filter((each) => each.kind === "videoinput").sort((one, other) => numberOf(one) - numberOf(other));
  const chosen = usable().find((each) => each.label === remembered("lens"));
  return chosen ?? usable().find((each) => ANDROID_BACK.test(each.label));
}

// A browser names its cameras only once one has been allowed, and a phone opens only one at a time.
// Some phones list a depth sensor, which cannot be opened, and may even give it as their back camera.
export async function open() {
  const any = () => openTrack({ video: { ...SIZE, facingMode: { ideal: "environment" } } });
  const first = any();
  const track = await first.catch((error) => (isForbidden(error) ? first : undefined));
  const better = await favourite();
  if (!better || better.label === track?.label) return first;
  track?.stop();
  try {
    return await openTrack({ video: { ...SIZE, deviceId: { exact: better.deviceId } } });
  } catch {
    (await any()).stop(); // If no camera opens, the fault is not that one's.
    broken.add(better.label);
    return open();
  }
}

// The camera opens a new track whenever the old one has ended.
function lensButton(track, words) {
  const all = usable();
  const place = all.findIndex((each) => each.label === track.label) + 1;
  const next = () => {
    remembered("lens", all[place % all.length].label);
    track.stop();
  };
  return all.length > 1 && button({ label: `${words.otherLens} (${place}/${all.length})` }, next);
}

const isOn = (name) => Boolean(stored(name));

const switchesOf = (track) =>
  Object.entries(SWITCHES).filter(([, each]) => each.exists(track.getCapabilities?.() ?? {}));

// All go in together, since each call replaces the one before.
function apply(track) {
  const advanced = switchesOf(track).map(([name, each]) => each.wish(isOn(name), track.getSettings()));
  return track.applyConstraints({ advanced });
}

export function restore(track) {
  if (switchesOf(track).some(([name]) => isOn(name))) setTimeout(() => apply(track).catch(() => {}), TIME_TO_FOCUS);
}

export function buttons(track, words) {
  const switches = switchesOf(track).map(([name]) => {
    const node = button({ label: words[name], pressed: isOn(name) }, async () => {
      const on = stored(name, !isOn(name));
      await apply(track).catch(() => stored(name, !on));
      node.setAttribute("aria-pressed", isOn(name));
    });
    return node;
  });
  return [lensButton(track, words), switches];
}
