// The last resort, when the board is not found: a person drags a ring onto each of its corners.
import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { draw } from "../map/svg.js";
import { Button, Card, Hint } from "../shell/widgets.js";

// As fractions of the picture. A corner may have been cut off, so a ring may go past the edge.
const BEYOND = 0.06;
const NUDGE = 0.01;
/** @type {Dict<number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Connected} app @param {Session} session @param {Marking} marking */
export function Corners(app, session, marking) {
  const { refusal } = session;
  marking.element ??= createMarker(marking);
  return h(
    ".column",
    refusal && h("p.refusal", { role: "alert" }, refusal.message),
    Card(
      tr("Mark the board’s corners"),
      Hint(tr("Drag a ring onto each outer corner, score track included. Roughly will do.")),
      h(".photo-corners", marking.element),
      h(
        ".row",
        Button(tr("Take another photo"), () => app.change(session, { marking: null, refusal: null })),
        Button(tr("Read it"), () => session.readWithin(marking), { class: "primary" }),
      ),
    ),
  );
}

/** @param {Marking} marking @param {(corner: number[]) => void} [onMove] */
export function createMarker({ picture, corners }, onMove) {
  const element = document.createElement("div");
  const image = Object.assign(new Image(), { src: picture, alt: tr("Your photo"), draggable: false });
  element.append(image);
  const svg = draw(element, "svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  const edges = draw(svg, "polygon");
  for (const [index, corner] of corners.entries()) {
    const ring = element.appendChild(document.createElement("button"));
    const label = tr("Corner {number}. Drag it, or use the arrow keys.", { number: index + 1 });
    ring.setAttribute("aria-label", label);
    /** @param {...number} by */
    const move = (...by) => {
      for (const axis of [0, 1]) {
        corner[axis] = Math.min(1 + BEYOND, Math.max(-BEYOND, corner[axis] + by[axis]));
      }
      Object.assign(ring.style, { left: `${corner[0] * 100}%`, top: `${corner[1] * 100}%` });
      edges.setAttribute("points", corners.join(" "));
      onMove?.(corner);
    };
    listen(ring, image, move);
    move(0, 0);
  }
  return element;
}

/** @param {HTMLElement} ring @param {Element} image @param {(...by: number[]) => void} move */
function listen(ring, image, move) {
  /** @type {PointerEvent} */
  let last;
  ring.onpointerdown = (event) => {
    ring.setPointerCapture(event.pointerId);
    last = event;
  };
  ring.onpointermove = (event) => {
    if (!ring.hasPointerCapture(event.pointerId)) return;
    const { width, height } = image.getBoundingClientRect();
    move((event.clientX - last.clientX) / width, (event.clientY - last.clientY) / height);
    last = event;
  };
  ring.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    move(...ARROWS[event.key].map((step) => step * NUDGE));
  };
}
