// This device as the camera. It sends one frame at a time, and always the newest.

import { isForbidden, untilAllowed } from "./devices.js";
import { byId, pause, stored } from "./dom.js";
import * as frames from "./frames.js";
import * as lens from "./lens.js";
import { report } from "./link.js";
import { Motion } from "./motion.js";

const FRAME_GAP = 1000 / 15;
const STILL_GAP = 500; // While nothing moves. The computer names a silence of 2.5 s.
const RETRY_GAP = 2000;

// A browser pauses a video that is not displayed, so the frames come from one that always is.
const video = byId("filming");

let stream;
let isFilming = false;
let wanted = false;
let insisting = false; // From a tap until the first frame, it takes the place of another page that is the camera.
let mayAskAgain = false;
let sawAnother = false;
let untold; // The fault that the computer would not take, since another page is its camera.
let leaving = false; // A page that goes is hidden too, but that is not the news.
let listener = () => {};

export const track = () => stream?.getVideoTracks()[0];
export const ownFault = () => untold;

// The listener gets the stream and the latest reply, whenever either changes.
export function onChange(given) {
  listener = given;
}

// `filming` says which page is the camera: "this", "another", one that has gone "silent", or "none" yet.
// Only a tap takes it from a page that works, and a page that was watching does not step in for a silent one.
export function follow(filming, hasJustOpened, mayOffer) {
  if (filming === "another" && !wanted) stored("camera", false);
  if (filming === "this" || filming === "another") sawAnother = filming === "another";
  const isFirst = filming === "none" && (stored("camera") || (mayOffer && !sawAnother));
  if (filming === "this" || isFirst || (filming === "silent" && hasJustOpened && mayOffer)) start();
}

export function takeOver() {
  insisting = true;
  mayAskAgain = true;
  start();
}

function start() {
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
  track()?.stop();
  stream = undefined;
  listener();
}

function giveWay() {
  wanted = false;
  insisting = false;
  stored("camera", false);
}

async function complain(fault) {
  const isRefused = (await report({ fault }))?.status === 409;
  if (isRefused && !insisting) giveWay();
  untold = isRefused && insisting ? fault : undefined;
  listener(stream);
}

async function acquire() {
  release();
  try {
    stream = new MediaStream([await lens.open()]);
    video.srcObject = stream;
    untold = undefined;
    listener(stream);
  } catch (error) {
    mayAskAgain = false;
    const fault = isForbidden(error) ? "page forbidden" : "page without camera";
    const goesOn = () => complain(fault).then(() => wanted && !mayAskAgain);
    await (isForbidden(error) ? untilAllowed("camera", goesOn) : goesOn());
    await pause(isForbidden(error) ? STILL_GAP : RETRY_GAP);
  }
}

// False if it is no use to send the next one at once.
async function send() {
  try {
    const reply = await frames.send(video, insisting);
    if (reply.ok) {
      insisting = false;
      stored("camera", true);
      listener(stream, reply);
    } else if (reply.status === 409 || reply.status === 404) {
      giveWay();
    }
    return reply.ok;
  } catch (error) {
    // If these few bytes arrive where a frame did not, the network is only slow.
    if (error.name === "AbortError" && !document.hidden) complain("page slow");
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
    } else if (track()?.readyState !== "live") {
      await acquire();
    } else if (track().muted) {
      await pause(STILL_GAP);
      if (track().muted && !document.hidden) await complain("page interrupted");
    } else if (video.paused || !video.videoWidth) {
      video.play().catch(() => {});
    } else if ((motion.lately(video, began) && !failed) || began - sentAt >= STILL_GAP) {
      sentAt = began;
      failed = !(await send());
    }
    await pause(began + FRAME_GAP - performance.now());
  }
  isFilming = false;
  untold = undefined;
  release();
}

document.addEventListener("visibilitychange", () => {
  leaving &&= document.hidden;
  if (wanted && document.hidden && !leaving) report({ fault: "page hidden" });
});
