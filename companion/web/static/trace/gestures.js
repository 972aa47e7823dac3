// Tells touches, drags and pinches apart. A drag is the tool's if it begins on something that the
// tool can grab, and otherwise pans. A second finger always turns it into a pinch.
import { centre, clamp, distance } from "./geometry.js";

// In pixels: how far a touch may stray, and how near it must come to a thing.
const SLOP = 8;
const REACH = { touch: 26, other: 16 };

/** Chrome takes a quick drag for a fling, and then swallows the next touch. @param {Element} element */
export function preventFlings(element) {
  element.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), {
    passive: false,
  });
}

/** @param {SVGSVGElement} svg @param {Viewport} viewport @param {() => Tool | null} tool */
export function listen(svg, viewport, tool) {
  /** Where each pointer that is down is, on the screen. @type {Map<number, Mm>} */
  const pointers = new Map();
  /** @type {{ from: Mm, kind: string, moved: boolean, drag?: Drag | null } | null} */
  let press = null;

  /** @type {(event: MouseEvent) => Mm} */
  const spot = (event) => [event.clientX, event.clientY];
  /** @param {PointerEvent} event */
  const reach = (event) => REACH[event.pointerType === "touch" ? "touch" : "other"] / viewport.scale;

  function grip() {
    const [a, b = a] = pointers.values();
    return { at: centre([a, b]), span: distance(a, b) };
  }

  function giveUpDrag() {
    if (!press) return;
    if (press.moved) press.drag?.cancel();
    Object.assign(press, { drag: null, moved: true });
  }

  svg.addEventListener("pointerdown", (event) => {
    // The hand that holds a pen rests on the glass.
    if (press?.kind === "pen" && event.pointerType === "touch") return;
    giveUpDrag();
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, spot(event));
    svg.setPointerCapture(event.pointerId);
    if (pointers.size > 1) return;
    const drag = event.button ? null : tool()?.grab(viewport.toBoard(spot(event)), reach(event));
    press = { from: spot(event), kind: event.pointerType, moved: event.button > 0, drag };
  });

  svg.addEventListener("pointermove", (event) => {
    const point = viewport.toBoard(spot(event));
    if (!press) svg.dataset.drag = tool()?.grab(point, reach(event))?.does ?? "";
    if (!press || !pointers.has(event.pointerId)) return;
    press.moved ||= distance(press.from, spot(event)) >= SLOP;
    if (!press.moved) return;
    const before = grip();
    pointers.set(event.pointerId, spot(event));
    svg.dataset.drag = press.drag?.does ?? "pan";
    if (press.drag) return press.drag.move(point);
    const { at, span } = grip();
    viewport.pan(at[0] - before.at[0], at[1] - before.at[1]);
    if (before.span && span) viewport.zoom(span / before.span, viewport.toBoard(at));
  });

  /** @param {PointerEvent} event */
  function lift(event) {
    if (!press || !pointers.delete(event.pointerId) || pointers.size) return;
    if (event.type === "pointercancel") giveUpDrag();
    const { from, moved, drag } = press;
    press = null;
    svg.dataset.drag = "";
    if (moved) drag?.drop(viewport.toBoard(spot(event)));
    else tool()?.touch(viewport.toBoard(from), reach(event));
  }
  svg.addEventListener("pointerup", lift);
  svg.addEventListener("pointercancel", lift);

  preventFlings(svg);
  // The tool says where the focus goes, so that the keyboard stays up from one city to the next.
  svg.addEventListener("mousedown", (event) => event.preventDefault());
  svg.addEventListener("contextmenu", (event) => event.preventDefault());
  svg.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      viewport.zoom(Math.exp(-clamp(pixels, -40, 40) / 150), viewport.toBoard(spot(event)));
    },
    { passive: false },
  );
}
