// Painting: a finger that follows a track from one of its cities to the other has painted it.

// In map units, so that zooming in makes a finger more exact.
const AT_CITY = 22;
const ON_TRACK = 34;
const STEP = 5;
// A finger that moves fewer pixels than this is tapping, even if it slips from city to city.
const SLOP = 16;
// Beyond this a browser may take the finger to be scrolling.
const BROWSER_SLOP = 8;

/** @param {number[]} at @param {Spot} point */
const apart = ([x, y], point) => Math.hypot(x - point.x, y - point.y);

/**
 * Returns a function that takes a stroke's points in turn, and calls `paint(track)`.
 * @param {Track[]} tracks @param {Take<Track>} paint
 */
export function follow(tracks, paint) {
  // The end from which the finger set out along each track that it is still on.
  /** @type {Map<Track, number>} */
  let from = new Map();
  /** @param {Spot} point */
  return (point) => {
    const here = new Map();
    let painted = false;
    for (const track of tracks) {
      const end = track.ends.findIndex((city) => apart(city, point) < AT_CITY);
      if (end >= 0) {
        here.set(track, end);
        if (from.get(track) !== 1 - end) continue;
        paint(track);
        painted = true;
      } else if (from.has(track)) {
        const near = [...track.ends, ...track.spaces].some((at) => apart(at, point) < ON_TRACK);
        if (!near) from.delete(track);
      }
    }
    // Once a track is painted, the finger no longer counts as on a longer one that passes close by.
    from = painted ? here : new Map([...from, ...here]);
  };
}

/**
 * Lets a finger paint on a map. `newStroke()` gives the function that paints one stroke's tracks.
 * Pinching still zooms, and on a zoomed map a drag that starts away from any city pans.
 * @param {HTMLElement} element @param {Track[]} tracks @param {() => Take<Track>} newStroke
 */
export function listenToStrokes(element, tracks, newStroke) {
  const svg = element.querySelector("svg");
  /** @param {PointerEvent} event */
  const onMap = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(svg?.getScreenCTM()?.inverse());
  /** @type {Stroke | null} */
  let stroke = null;
  let travelled = 0;

  /** @param {PointerEvent} event */
  function begin(event) {
    const last = onMap(event);
    const atCity = tracks.some(({ ends }) => ends.some((city) => apart(city, last) < AT_CITY));
    const pans = element.classList.contains("map-zoomed") && !atCity;
    const onSvg = event.target instanceof Node && svg?.contains(event.target);
    const paints = event.isPrimary && !event.button && onSvg && !pans;
    stroke = paints ? { start: event, last, reach: follow(tracks, newStroke()) } : null;
    stroke?.reach(last);
    travelled = 0;
  }
  /** @param {PointerEvent} event */
  function extend(event) {
    if (!stroke || !event.buttons) return;
    event.stopPropagation();
    const { start, last, reach } = stroke;
    const moved = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    travelled = Math.max(travelled, moved);
    if (travelled < SLOP) return;
    const next = (stroke.last = onMap(event));
    const steps = Math.ceil(apart([last.x, last.y], next) / STEP);
    for (let step = 1; step <= steps; step++) {
      /** @param {"x" | "y"} axis */
      const along = (axis) => last[axis] + ((next[axis] - last[axis]) * step) / steps;
      reach({ x: along("x"), y: along("y") });
    }
  }
  element.addEventListener("pointerdown", begin, true);
  element.addEventListener("pointermove", extend, true);
  element.addEventListener("pointerup", () => (stroke = null), true);
  /**
   * Stops Chrome taking a quick stroke for a fling, and spending the next tap on ending it.
   * @param {TouchEvent} event
   */
  const hold = (event) =>
    stroke && travelled >= BROWSER_SLOP && event.cancelable && event.preventDefault();
  element.addEventListener("touchmove", hold, { passive: false });
  /** @param {MouseEvent} event */
  const swallow = (event) => travelled >= SLOP && event.detail && event.stopPropagation();
  element.addEventListener("click", swallow, true);
}
