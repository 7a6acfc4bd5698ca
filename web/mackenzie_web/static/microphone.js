// This device as the microphone, for as long as the computer wants this one. Nothing is kept.

import { isForbidden, openTrack, untilAllowed } from "./devices.js";
import { pause, stored } from "./dom.js";
import { ask, report } from "./link.js";

const WISHES = { echoCancellation: true, noiseSuppression: false, channelCount: 1 };
const MOST_WAITING = 5; // Pieces. Older sound would come too late to be an answer.
const [MOMENT, RETRY_GAP] = [30, 1000];

let turn; // Stands for one stretch of listening, and is undefined between them.
let sawAnother = false;

// `recorder` says which page is the microphone: "this", "another", or "none" where one is wanted.
// A page does not step in for another that falls silent, but one that recorded goes on after a reload.
export function follow(recorder, mayOffer) {
  if (recorder !== "none") sawAnother = recorder === "another";
  else if (stored("recorded") || (mayOffer && !sawAnother)) report({ offersMicrophone: true });
  if (turn && recorder === "another") stored("recorded", false);
  if (recorder !== "this") turn = undefined;
  else if (!turn) keepRecording();
}

async function keepRecording() {
  const mine = Symbol();
  const isWanted = () => turn === mine;
  turn = mine;
  stored("recorded", true);
  while (isWanted()) {
    try {
      await record(isWanted);
    } catch (error) {
      const goesOn = () => isWanted() && report({ microphone: error.name }).then(isWanted);
      await (isForbidden(error) ? untilAllowed("microphone", goesOn) : goesOn());
      await pause(RETRY_GAP);
    }
  }
}

async function record(isWanted) {
  const track = await openTrack({ audio: WISHES });
  const context = new AudioContext();
  const waiting = [];
  try {
    await context.audioWorklet.addModule("recorder.js");
    const recorder = new AudioWorkletNode(context, "recorder");
    recorder.port.onmessage = ({ data }) => waiting.push(data) > MOST_WAITING && waiting.shift();
    context
      .createMediaStreamSource(new MediaStream([track]))
      .connect(recorder)
      .connect(context.destination);
    while (isWanted() && track.readyState === "live") {
      if (context.state !== "running") context.resume();
      if (track.muted) waiting.length = 0;
      if (waiting.length === 0) await pause(MOMENT);
      else await ask("sound", { body: new Blob(waiting.splice(0)), rate: context.sampleRate }).catch(() => {});
    }
    if (track.muted) throw new DOMException("", "NotReadableError");
  } finally {
    track.stop();
    context.close();
  }
}
