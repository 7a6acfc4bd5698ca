// Shrinks his moves until all are in view, since the page that is the camera cannot be scrolled.

import { byId } from "./dom.js";

const SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.5];
const TIGHT = 0.8; // From here down, the dice give up their height first.
const SHARE_WHILE_ASKING = 0.35; // Of the screen, where the answers stand below the moves.
const GAP = 12;

function fits() {
  const bottom = byId("turn").getBoundingClientRect().bottom + window.scrollY;
  const bar = byId("views").getBoundingClientRect();
  const room = bar.top > window.innerHeight / 2 ? bar.top : window.innerHeight;
  if (byId("asked").offsetLeft > byId("turn").offsetLeft) return bottom <= room;
  if (document.body.dataset.stage === "rolling") return bottom + GAP + byId("asked").offsetHeight <= room;
  return bottom <= room * SHARE_WHILE_ASKING;
}

export function fit() {
  const columns = byId("columns");
  for (const scale of SCALES) {
    columns.style.setProperty("--fit", scale);
    columns.classList.toggle("tight", scale <= TIGHT);
    if (fits()) break;
  }
  pointToHiddenMoves();
}

// Where even the smallest size is too large, a sign stands on whatever covers the rest.
function pointToHiddenMoves() {
  const [moves, asked, bar] = ["turn", "asked", "views"].map((id) => byId(id).getBoundingClientRect());
  const covers = [asked, bar].filter((box) => box.top > moves.top && box.left < moves.right && box.height > 0);
  const edge = Math.min(window.innerHeight, ...covers.map((box) => box.top));
  const sign = byId("more-moves");
  sign.hidden = moves.bottom <= edge + 1;
  Object.assign(sign.style, { top: `${edge}px`, left: `${moves.left}px`, width: `${moves.width}px` });
}

window.addEventListener("resize", fit);
window.addEventListener("scroll", pointToHiddenMoves);
