// Makes a double touch count once: a touch that lands where the last one did, too soon to have
// been aimed, reaches no listener and has no effect. `dom.js` starts this on every page.
import { stored } from "./stored.js";

// From one touch's lift to the next one's landing, as Android times a double tap.
const SOON_MS = 300;
const STRAY_PX = 30;
// A typist's next key comes sooner than this. Someone who looks up the next card takes longer.
const STRIDE_MS = 600;

/**
 * Where the last touch fell, when it lifted, and until when another there is its double. The times
 * are the events' own, which a busy page does not stretch.
 * @type {{ x: number, y: number, lifted: number, until: number } | null}
 */
let last = null;
/** The touch in progress. @type {{ x: number, y: number, double: boolean } | null} */
let touch = null;
/** What the last touch that counted landed on. @type {EventTarget | null} */
let counted = null;
/** The control that the last touch doubled, if it did. @type {EventTarget | null} */
let doubled = null;
/** The same, once the touch in progress has followed it in stride. @type {EventTarget | null} */
let skipped = null;

// A touch on a link is doubled on the next page, whose clock starts anew.
/** @type {Stored<{ x: number, y: number, date: number }>} */
const handedOn = stored("last-touch", "sessionStorage");
const pageStart = () => Date.now() - performance.now();

export function guardAgainstDoubleTouches() {
  const before = handedOn.read();
  if (before) remember(before, before.date - pageStart());
  addEventListener("pointerdown", judge, true);
  addEventListener("mousedown", stopDouble, true);
  addEventListener("click", end, true);
}

/** @param {{ x: number, y: number }} spot @param {number} lifted */
function remember({ x, y }, lifted) {
  last = { x, y, lifted, until: lifted + SOON_MS };
}

/** @param {PointerEvent} event */
function judge(event) {
  const double = followsLast(event) && !(repeats(counted) && repeats(event.target));
  touch = { x: event.clientX, y: event.clientY, double };
  skipped = last && event.timeStamp - last.lifted < STRIDE_MS ? doubled : null;
  doubled = double && event.target === counted ? counted : null;
  if (double) event.stopImmediatePropagation();
  else counted = event.target;
}

/**
 * The control whose second touch was dropped just before this click, with no pause since. On a
 * keypad, that was a repeated key and no slip.
 */
export const justSkipped = () => (skipped instanceof HTMLElement ? skipped : null);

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

/**
 * Stops a double from moving the focus or opening a menu.
 * A slider moves as the finger lands, so it needs this as its `ontouchstart`. Such a listener on
 * the window would delay every scroll.
 * @param {Event} event
 */
export function stopDouble(event) {
  if (touch?.double && event.target !== counted) event.preventDefault();
}

/** @param {MouseEvent} event */
function end(event) {
  // A click from a keyboard or a screen reader has no detail, or follows no touch.
  if (!touch || !event.detail) {
    skipped = null;
    return;
  }
  const { double, ...spot } = touch;
  touch = null;
  remember(spot, event.timeStamp);
  handedOn.write({ ...spot, date: pageStart() + event.timeStamp });
  if (!double) return;
  event.preventDefault();
  event.stopImmediatePropagation();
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
