// The camera's picture, with what was found in it and a meter of its focus.

import * as camera from "./camera.js";
import { byId, element, pause, say, shape, show } from "./dom.js";
import * as frames from "./frames.js";
import * as lens from "./lens.js";
import { ask } from "./link.js";
import { button } from "./pieces.js";
import * as strokes from "./strokes.js";
import { tap } from "./taps.js";

const WATCHING_GAP = 200;
const [LETTER, NARROWEST] = [13, 260]; // Screen pixels. In a narrower picture, the letters shrink with it.
const LABEL_MARGIN = 1; // Letters.

const [frame, own, seen, overlay] = ["picture", "own", "seen", "overlay"].map(byId);
const found = overlay.appendChild(shape("g"));
const ruler = document.createElement("canvas").getContext("2d");

let view;
let size = [16, 9];

export function follow(latest) {
  view = latest;
  const { picture, words } = view;
  const track = camera.track();
  own.hidden = !track;
  seen.hidden = Boolean(track) || !picture.works;
  const isEmpty = own.hidden && seen.hidden;
  say(byId("no-picture"), isEmpty ? words.noPicture : "");
  byId("focus").hidden = isEmpty;
  frame.style.setProperty("--shape", size[0] / size[1]);
  overlay.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  const names = picture.marks.map((mark) => mark.name).filter(Boolean);
  say(overlay.querySelector("title"), [words.picture, ...names].join(", "));
  show(found, !isEmpty && { ...picture, size, width: frame.clientWidth }, drawFound);
  say(byId("own-trouble"), words[camera.ownFault()] ?? (track && frames.areShrunk() ? words.coarse : ""));
  show(byId("lens"), { words, track: track?.id }, () => drawLens(track, words));
  strokes.follow(picture, size);
}

function drawLens(track, words) {
  const buttons = track ? lens.buttons(track, words) : button({ label: words.beCamera }, takeOver);
  return [track && element("p", { class: "hint" }, words.isCamera), element("div", { class: "buttons wide" }, buttons)];
}

async function takeOver() {
  if (!view.picture.take || (await tap(view.picture.take))) camera.takeOver();
}

// In heights of a letter.
function widthOf(line) {
  ruler.font = "bold 100px system-ui, sans-serif";
  return ruler.measureText(line).width / 100;
}

function drawFound({ marks, outlines, width }) {
  const letter = (LETTER * size[0]) / Math.max(width, NARROWEST);
  const within = (value, least, most) => Math.max(least, Math.min(value, most));
  const label = ([x, y], lines) =>
    lines.map((line, place) => {
      const half = (letter * (widthOf(line) + LABEL_MARGIN)) / 2;
      const top = within(y, 0, size[1] - (lines.length + LABEL_MARGIN) * letter);
      return shape(
        "text",
        { x: within(x, half, size[0] - half), y: top + (place + 1) * letter, "font-size": letter },
        line,
      );
    });
  const middle = (corners) =>
    [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const outline = (each) => [
    shape("polygon", { points: each.corners.join(" "), class: each.card ? "a-card" : "an-area" }),
    label(middle(each.corners), each.label.split(", ")),
  ];
  const mark = ({ at: [x, y], size: edge, label: colour, face, sure }) => {
    const r = edge ? 0.85 * edge : letter / 2;
    const top = y + r + 3.2 * letter < size[1] ? y + r : y - r - 3.2 * letter;
    const symbol = { href: `#${face}`, x: x - letter, y: top + 1.2 * letter, width: 2 * letter, height: 2 * letter };
    const named = face && [label([x, top], [colour]), shape("use", symbol)];
    return [shape("circle", { cx: x, cy: y, r, class: sure ? null : "unsure" }), named];
  };
  return [outlines.map(outline), marks.map(mark)];
}

function readHeaders(reply) {
  const [level, verdict = "plain"] = reply.headers.get("X-Focus")?.split(" ") ?? [0];
  byId("focus").firstChild.value = Number(level);
  byId("focus").dataset.verdict = verdict;
  say(byId("verdict"), view.words[verdict]);
  size = reply.headers.get("X-Size").split(" ").map(Number);
  follow(view);
}

async function fetchPicture() {
  const reply = await ask("picture");
  if (reply.status !== 200) return;
  const bitmap = await createImageBitmap(await reply.blob());
  const { width, height } = bitmap;
  if (seen.width !== width || seen.height !== height) Object.assign(seen, { width, height });
  seen.getContext("2d").drawImage(bitmap, 0, 0);
  bitmap.close();
  readHeaders(reply);
}

// Only while it is in sight. The camera's own page shows its video instead.
export async function watch() {
  for (;;) {
    const isInSight = frame.offsetParent && frame.getBoundingClientRect().top < window.innerHeight;
    if (isInSight && !(document.hidden || seen.hidden)) await fetchPicture().catch(() => {});
    await pause(WATCHING_GAP);
  }
}

camera.onChange((stream, reply) => {
  if (own.srcObject !== (stream ?? null)) {
    own.srcObject = stream ?? null;
    if (stream) lens.restore(camera.track());
  }
  if (stream && own.paused && frame.offsetParent) own.play().catch(() => {});
  if (reply) readHeaders(reply);
  else follow(view);
});
