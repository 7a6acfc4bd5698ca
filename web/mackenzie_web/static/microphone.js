// This device as the microphone, for as long as the computer wants one. Nothing is kept.

import { pause } from "./dom.js";
import { ask, report } from "./link.js";

const WISHES = { echoCancellation: true, noiseSuppression: false, channelCount: 1 };
const MOST_WAITING = 5; // Pieces. Older sound would come too late to be an answer.
const [MOMENT, RETRY_GAP] = [30, 2000];

let wanted = false;
let running = false;

export async function follow(isWanted) {
  wanted = isWanted;
  if (running) return;
  running = true;
  while (wanted) {
    try {
      await record();
    } catch (error) {
      if (error.name === "NotAllowedError") await waitUntilUnwanted();
    }
    if (wanted) await pause(RETRY_GAP);
  }
  running = false;
}

// Asking again would only nag.
async function waitUntilUnwanted() {
  while (wanted) {
    await report({ microphone: "forbidden" });
    await pause(RETRY_GAP);
  }
}

async function record() {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: WISHES });
  const [track] = stream.getTracks();
  const context = new AudioContext();
  const waiting = [];
  try {
    await context.audioWorklet.addModule("recorder.js");
    const recorder = new AudioWorkletNode(context, "recorder");
    recorder.port.onmessage = ({ data }) => waiting.push(data) > MOST_WAITING && waiting.shift();
    context.createMediaStreamSource(stream).connect(recorder).connect(context.destination);
    while (wanted && track.readyState === "live") {
      if (context.state !== "running") context.resume();
      if (waiting.length === 0) await pause(MOMENT);
      else await ask("sound", { body: new Blob(waiting.splice(0)), rate: context.sampleRate }).catch(() => {});
    }
  } finally {
    track.stop();
    context.close();
  }
}
