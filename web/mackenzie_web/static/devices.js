// Opening the camera or the microphone, and what interrupts or forbids either.

import { pause } from "./dom.js";

const LONGEST_MUTE = 2000;
const PERMISSION_GAP = 500;

export const isForbidden = (error) => error.name === "NotAllowedError";

// After a call, an iPhone's track stays muted for good (twilio/twilio-video.js#1320).
// So one that stays muted is ended, and its user opens a new one as for any that has ended.
export async function openTrack(wishes) {
  const [track] = (await navigator.mediaDevices.getUserMedia(wishes)).getTracks();
  let ending;
  const watch = () => {
    clearTimeout(ending);
    if (track.muted) ending = setTimeout(() => track.stop(), LONGEST_MUTE);
  };
  track.addEventListener("mute", watch);
  track.addEventListener("unmute", watch);
  watch();
  return track;
}

async function permission(name) {
  try {
    return (await navigator.permissions.query({ name })).state;
  } catch {
    return "unknown";
  }
}

// Asking again for what was forbidden would only nag. This waits until the site's settings say something else.
export async function untilAllowed(name, goesOn) {
  const refused = await permission(name);
  while ((await goesOn()) && ![refused === "denied" && "prompt", "granted"].includes(await permission(name))) {
    await pause(PERMISSION_GAP);
  }
}
