import { h } from "../lib/dom.js";
import { draw } from "../map/svg.js";

// Line drawings in a box from -10 to 10.
const ICONS = {
  undo: "M-3-8L-8-3L-3 2M-8-3H3A5 5 0 0 1 3 7H-2",
  redo: "M3-8L8-3L3 2M8-3H-3A5 5 0 0 0-3 7H2",
};

/** @param {string} path */
export function Sign(path) {
  /** @param {Element} element */
  const mount = (element) => draw(draw(element, "svg", { viewBox: "-11 -11 22 22" }), "path", { d: path });
  return h("span.trace-icon", { key: path, "aria-hidden": true, mount });
}

/** @param {keyof typeof ICONS} name */
export const Icon = (name) => Sign(ICONS[name]);
