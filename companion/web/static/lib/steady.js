// Guards against touches that were aimed at the screen as it looked a moment ago.

const CONTROLS = "button, a[href], input, select, summary";
const REACTION_MS = 500;
const NUDGE_PX = 8;
const DOUBLE_TOUCH_MS = 400;
// How far the second touch of a double touch may stray from the first.
const STRAY_PX = 24;

/** @param {string} selector */
const boxes = (selector) =>
  new Map([...document.querySelectorAll(selector)].map((e) => [e, e.getBoundingClientRect()]));

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const moved = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) > NUDGE_PX;

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

// Chrome remembers where a page stood before it shrank, and jumps back there when it grows again.
function forgetScrollAnchor() {
  const root = document.documentElement;
  root.style.overflowAnchor = "none";
  root.getBoundingClientRect();
  root.style.overflowAnchor = "";
}

/** @param {Element} control @param {number} ms */
const disarm = (control, ms) => control.animate({ pointerEvents: ["none", "none"] }, ms);

/**
 * Redraws. A control that thereby appears, moves or is uncovered takes no touch for a moment.
 * @param {() => void} redraw
 */
export function steadily(redraw) {
  forgetScrollAnchor();
  const [before, covers] = [boxes(CONTROLS), boxes(".prompt, dialog")];
  redraw();
  const lifted = [...covers].filter(([cover]) => !cover.isConnected).map(([, box]) => box);
  for (const [control, box] of boxes(CONTROLS)) {
    const was = before.get(control);
    if (!was || moved(was, box) || lifted.some((cover) => overlap(cover, box))) {
      disarm(control, REACTION_MS);
    }
  }
}

/**
 * Makes a double touch count once. A control that is meant to be touched again and again says so
 * with `data-repeats`, and is spared unless the first touch brought it up.
 */
export class DoubleTouchGuard {
  #finger = { left: 0, right: 0, top: 0, bottom: 0 };
  #until = 0;
  /** @type {Element[]} */
  #spared = [];

  listen() {
    /** @param {MouseEvent} event */
    const touched = ({ clientX: x, clientY: y, detail }) => {
      // A click from the keyboard has no detail, and no place.
      if (!detail) return;
      const [left, right, top, bottom] = [x - STRAY_PX, x + STRAY_PX, y - STRAY_PX, y + STRAY_PX];
      this.#finger = { left, right, top, bottom };
      this.#until = performance.now() + DOUBLE_TOUCH_MS;
      this.#spared = [...document.querySelectorAll("[data-repeats]")];
      this.cover();
    };
    addEventListener("click", touched, true);
  }

  /** Disarms whatever now lies where the last touch fell. Call it after each redraw. */
  cover() {
    const remaining = this.#until - performance.now();
    if (remaining <= 0) return;
    for (const [control, box] of boxes(`${CONTROLS}, label, .map > svg`)) {
      if (overlap(this.#finger, box) && !this.#spared.includes(control)) disarm(control, remaining);
    }
  }
}
