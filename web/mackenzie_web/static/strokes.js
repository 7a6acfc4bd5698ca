// The finger that draws areas on the camera's picture, or drags them.

import { byId, shape } from "./dom.js";
import { tap } from "./taps.js";

const SHORTEST = 0.02; // Of the picture's width. Less is a tap.

const overlay = byId("overlay");
const drawing = overlay.appendChild(shape("rect", { class: "stroke" }));
const trail = overlay.appendChild(shape("polygon", { class: "stroke" }));

let offer;
let drags;
let size;
let stroke;

export function follow(picture, pictureSize) {
  ({ stroke: offer, drags } = picture);
  size = pictureSize;
  overlay.classList.toggle("drawable", Boolean(offer));
}

function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(overlay.getScreenCTM().inverse());
  return [x, y].map((each, axis) => Math.round(Math.min(Math.max(each, 0), size[axis])));
}

function showBox({ left = 0, top = 0, right = 0, bottom = 0 } = {}) {
  for (const [name, value] of Object.entries({ x: left, y: top, width: right - left, height: bottom - top })) {
    drawing.setAttribute(name, value);
  }
}

overlay.addEventListener("pointerdown", (event) => {
  if (!offer) return;
  const [x, y] = pointOf(event);
  stroke = { offer, drags, box: { left: x, top: y, right: x, bottom: y } };
  overlay.setPointerCapture(event.pointerId);
});

// The box around the whole stroke, so that a line across an area and a loop around it both do.
overlay.addEventListener("pointermove", (event) => {
  if (!stroke) return;
  const [x, y] = pointOf(event);
  const { box } = stroke;
  if (stroke.drags) {
    [box.right, box.bottom] = [x, y];
    trail.setAttribute("points", [box.left, box.top, x, y].join(" "));
    return;
  }
  [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
  [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  showBox(box);
});

overlay.addEventListener("pointerup", () => {
  if (!stroke) return;
  const { left, top, right, bottom } = stroke.box;
  const isTap = Math.hypot(right - left, bottom - top) < SHORTEST * size[0];
  if (isTap && stroke.drags) return;
  tap(stroke.offer, isTap ? { left, top, right: left, bottom: top } : stroke.box);
});

overlay.addEventListener("lostpointercapture", () => {
  stroke = undefined;
  trail.removeAttribute("points");
  showBox();
});
