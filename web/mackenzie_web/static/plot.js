// Both scores: two lines that differ in their marks as well as their colours. An unknown score has no mark.

import { element, shape } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 240, 38, 14, 34, 14];
const GRID_LINES = 4;

const mark = (side, x, y) =>
  side ? shape("circle", { cx: x, cy: y, r: 5 }) : shape("rect", { x: x - 4.5, y: y - 4.5, width: 9, height: 9 });

export function plot({ scores: pairs, head, name }) {
  const scores = pairs.flat();
  const low = Math.min(0, ...scores);
  const step = Math.ceil((Math.max(1, ...scores) - low) / GRID_LINES / 5) * 5;
  const x = (place) => LEFT + ((place + 0.5) / pairs.length) * (WIDTH - LEFT - RIGHT);
  const y = (score) => HEIGHT - BOTTOM - ((score - low) / (step * GRID_LINES)) * (HEIGHT - TOP - BOTTOM);
  const grid = Array.from({ length: GRID_LINES + 1 }, (_, line) => low + line * step).map((score) => [
    shape("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(score), y2: y(score) }),
    shape("text", { x: LEFT - 6, y: y(score) + 5, "text-anchor": "end" }, String(score)),
  ]);
  const sides = head.map((who, side) => {
    const points = pairs.flatMap((pair, place) => (pair[side] === null ? [] : [[x(place), y(pair[side])]]));
    const legend = LEFT + side * 150;
    return shape(
      "g",
      { class: side ? "own" : "his" },
      shape("polyline", { points: points.join(" ") }),
      points.map((point) => mark(side, ...point)),
      mark(side, legend + 5, 12),
      shape("text", { x: legend + 16, y: 17 }, who),
    );
  });
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  return [
    element("h2", { class: "small" }, name),
    shape("svg", { class: "plot", viewBox, role: "img", "aria-label": name }, grid, sides),
  ];
}
