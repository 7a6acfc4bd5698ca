// This device as the camera. It sends one frame at a time, and always the newest.

import { byId, pause, stored } from "./dom.js";
import { ask, report } from "./link.js";
import { Motion } from "./motion.js";

const FRAME_GAP = 1000 / 15;
const STILL_GAP = 500; // While nothing moves. The computer names a silence of 2.5 s.
const RETRY_GAP = 2000;
const LONGEST_SIDE = 1920;
const QUALITY = 0.85;
const WISHES = { facingMode: { ideal: "environment" }, width: { ideal: 1920 }, height: { ideal: 1080 } };

// A browser pauses a video that is not displayed, so the frames come from one that always is.
const video = byId("filming");
const canvas = document.createElement("canvas");

let stream;
let isFilming = false;
let wanted = false;
let insisting = false;
let forbidden = false;
let leaving = false; // A page that goes is hidden too, but that is not the news.
let listener = () => {};

export const track = () => stream?.getVideoTracks()[0];
export const wasCamera = () => stored("camera");

// The listener gets the stream and the latest reply, whenever either changes.
export function onChange(given) {
  listener = given;
}

// One that `insists` takes the place of another page that is the camera.
export function start(insists) {
  insisting ||= insists;
  forbidden &&= !insists;
  wanted = true;
  if (!isFilming) film();
}

// It is the camera again when the computer is back.
export function rest() {
  wanted = false;
}

export function leave() {
  leaving = true;
  report({ leaves: true, fault: wanted ? "page reloading" : null });
}

function release() {
  for (const each of stream?.getTracks() ?? []) each.stop();
  stream = undefined;
  listener();
}

function giveWay() {
  wanted = false;
  insisting = false;
  stored("camera", false);
}

async function complain(fault) {
  if ((await report({ fault }))?.status === 409) giveWay();
  else await pause(RETRY_GAP);
}

async function acquire() {
  release();
  try {
    stream = await navigator.mediaDevices.getUserMedia({ video: WISHES });
    video.srcObject = stream;
    await video.play();
    listener(stream);
  } catch (error) {
    release();
    forbidden = error.name === "NotAllowedError"; // Asking again would only nag.
    if (!forbidden) await complain("page without camera");
  }
}

// `toBlob` waits for the browser to be idle, which on a phone can take seconds.
function jpeg() {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  const letters = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}

async function send() {
  const angle = screen.orientation?.angle ?? window.orientation ?? 0;
  try {
    const reply = await ask("frame", { body: jpeg(), angle, patience: RETRY_GAP, ...(insisting && { insist: "" }) });
    if (reply.ok) {
      insisting = false;
      stored("camera", true);
      listener(stream, reply);
    } else if (reply.status === 409 || reply.status === 404) {
      giveWay();
    }
    return reply.ok;
  } catch {
    return false;
  }
}

async function film() {
  isFilming = true;
  const motion = new Motion();
  let sentAt = Number.NEGATIVE_INFINITY;
  let failed = false;
  while (wanted) {
    const began = performance.now();
    if (document.hidden) {
      await pause(STILL_GAP);
    } else if (forbidden) {
      await complain("page forbidden");
    } else if (track()?.readyState !== "live") {
      await acquire();
    } else if (track().muted || video.paused || !video.videoWidth) {
      video.play().catch(() => {});
    } else if ((motion.lately(video, began) && !failed) || began - sentAt >= STILL_GAP) {
      sentAt = began;
      failed = !(await send());
    }
    await pause(began + FRAME_GAP - performance.now());
  }
  isFilming = false;
  release();
}

document.addEventListener("visibilitychange", () => {
  leaving &&= document.hidden;
  if (wanted && document.hidden && !leaving) report({ fault: "page hidden" });
});
