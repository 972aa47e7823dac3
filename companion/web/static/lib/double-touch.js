// Makes a double touch count once: a touch that lands where the last one did, too soon to have
// been aimed, reaches no listener and has no effect. `dom.js` starts this on every page.
import { stored } from "./stored.js";

// From one touch's lift to the next one's landing, as Android times a double tap.
const SOON_MS = 300;
const STRAY_PX = 30;

/**
 * Where the last touch fell, when it lifted, and until when another there is its double. The times
 * are the events' own, which a busy page does not stretch.
 * @typedef {{ x: number, y: number, lifted: number, until: number }} LastTouch
 * @type {LastTouch | null}
 */
let last = null;

// A touch on a link is doubled on the next page, whose clock starts anew.
/** @type {Stored<{ x: number, y: number, date: number }>} */
const handedOn = stored("last-touch", "sessionStorage");
const pageStart = () => Date.now() - performance.now();

/** @type {(x: number, y: number, lifted: number) => LastTouch} */
const touchAt = (x, y, lifted) => ({ x, y, lifted, until: lifted + SOON_MS });

/** @param {PointerEvent} event */
function followsLast({ clientX, clientY, timeStamp }) {
  if (!last || Math.hypot(clientX - last.x, clientY - last.y) > STRAY_PX) return false;
  return last.lifted <= timeStamp && timeStamp < last.until;
}

/**
 * Whether it is in a control that is meant to be touched again and again, as a stepper is.
 * @param {EventTarget | null} target
 */
const repeats = (target) =>
  target instanceof Element && target.isConnected && Boolean(target.closest("[data-repeats]"));

export function guardAgainstDoubleTouches() {
  const before = handedOn.read();
  last = before && touchAt(before.x, before.y, before.date - pageStart());
  /** What the last touch that counted landed on. @type {EventTarget | null} */
  let counted = null;
  /** The touch in progress. @type {{ x: number, y: number, double: boolean } | null} */
  let touch = null;

  /** @param {PointerEvent} event */
  function land(event) {
    const double = followsLast(event) && !(repeats(counted) && repeats(event.target));
    touch = { x: event.clientX, y: event.clientY, double };
    if (double) event.stopImmediatePropagation();
    else counted = event.target;
  }

  /**
   * Stops a double from moving the focus or opening a menu. It may still select a word.
   * @param {MouseEvent} event
   */
  function press(event) {
    if (touch?.double && event.target !== counted) event.preventDefault();
  }

  /** @param {MouseEvent} event */
  function click(event) {
    // A click from a keyboard or a screen reader has no detail, or follows no touch.
    if (!touch || !event.detail) return;
    const { x, y, double } = touch;
    touch = null;
    last = touchAt(x, y, event.timeStamp);
    handedOn.write({ x, y, date: pageStart() + event.timeStamp });
    if (!double) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("pointerdown", land, true);
  addEventListener("mousedown", press, true);
  addEventListener("click", click, true);
}

/**
 * Notes that the table has answered. A player who is kept waiting touches again, and must not hit
 * what the answer brings up at that moment.
 * @param {number} asked
 */
export function noteAnswer(asked) {
  const now = performance.now();
  // Later requests are not the touch's, and on a slow network could keep its place dead for good.
  if (last && asked < last.lifted + SOON_MS && now - asked > SOON_MS) last.until = now + SOON_MS;
}
