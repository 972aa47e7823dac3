import { h } from "../lib/dom.js";
import { draw } from "../map/svg.js";

// Line drawings in a box from -10 to 10.
export const ICONS = {
  undo: "M-3-8L-8-3L-3 2M-8-3H3A5 5 0 0 1 3 7H-2",
  redo: "M3-8L8-3L3 2M8-3H-3A5 5 0 0 0-3 7H2",
  further: "M-7 0H7",
  closer: "M-7 0H7M0-7V7",
  whole: "M-8-3V-7H-3M3-7H8V-3M8 3V7H3M-3 7H-8V3",
  draw: "M-8 8L-7 3L4-8L8-4L-3 7ZM1-5L5-1",
  move: "M-9 0H9M0-9V9M-6-3L-9 0L-6 3M6-3L9 0L6 3M-3-6L0-9L3-6M-3 6L0 9L3 6",
  turn: "M7 2A7 7 0 1 1 5-5M6-9V-4H1",
  turnBack: "M-7 2A7 7 0 1 0-5-5M-6-9V-4H-1",
  remove: "M-8-5H8M-3-5V-8H3V-5M-6-5L-5 8H5L6-5M-2-1V4M2-1V4",
};

/** @param {string} path */
export function Sign(path) {
  /** @param {Element} element */
  const mount = (element) =>
    draw(draw(element, "svg", { viewBox: "-11 -11 22 22" }), "path", { d: path });
  return h("span.trace-icon", { key: path, "aria-hidden": true, mount });
}

/** @param {keyof typeof ICONS} name */
export const Icon = (name) => Sign(ICONS[name]);
