// Sends the camera's frames, as coarse as the network needs them.

import { ask } from "./link.js";

const LONGEST_SIDE = 1920;
// Each has about half the bytes of the one before. Sharpness goes last, since small dice need it most.
const GRADES = [
  { scale: 1, quality: 0.85 },
  { scale: 1, quality: 0.55 },
  { scale: 0.67, quality: 0.55 },
  { scale: 0.5, quality: 0.4 },
];
const [QUICK, SLOW] = [250, 600]; // Milliseconds for one frame. Twice a quick one is not yet slow.
const PATIENCE = 2000;

const canvas = document.createElement("canvas");

let grade = 0;

export const areShrunk = () => GRADES[grade].scale < 1;

const sizeOf = (video, scale) => [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));

// `toBlob` waits for the browser to be idle, which on a phone can take seconds.
function jpeg(video, [width, height], quality) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  const letters = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}

// The computer enlarges a shrunken frame to its `width` and `height`, so that areas and dice keep their places.
export async function send(video, insists) {
  const { scale, quality } = GRADES[grade];
  const full = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = sizeOf(video, full);
  const angle = screen.orientation?.angle ?? window.orientation ?? 0;
  const body = jpeg(video, sizeOf(video, full * scale), quality);
  const began = performance.now();
  try {
    return await ask("frame", { body, width, height, angle, patience: PATIENCE, ...(insists && { insist: "" }) });
  } finally {
    const took = performance.now() - began;
    if (took > SLOW) grade = Math.min(grade + 1, GRADES.length - 1);
    else if (took < QUICK) grade = Math.max(grade - 1, 0);
  }
}
