// The frames and badges drawn over a straightened board, in millimetres. Link marks.css.
import { draw } from "../map/svg.js";
import { PLAYERS } from "../players.js";

const CITY_RADIUS = 13;
const STAGGER = 20;

/** @param {Marked} place */
export function middle({ spots }) {
  const [a, b] = [Math.floor, Math.ceil].map((round) => spots[round((spots.length - 1) / 2)]);
  return { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2 };
}

/**
 * Frames each space from outside, which leaves the trains themselves to be seen.
 * @type {(parent: Element, board: Api.BoardPlan, place: Marked, gap: number) => void}
 */
export function outline(parent, board, { track, spots }, gap) {
  const [width, height] = board.space.map((length) => length + 2 * gap);
  for (const [x, y, angle] of spots) {
    const transform = `translate(${x} ${y}) rotate(${angle})`;
    const box = { x: -width / 2, y: -height / 2, width, height, rx: 2 };
    if (track) draw(parent, "rect", { ...box, transform });
    else draw(parent, "circle", { r: CITY_RADIUS, transform });
  }
}

/** @type {(parent: Element, board: Api.BoardPlan, place: Marked, ...looks: string[]) => void} */
export function frame(parent, board, place, look, stroke) {
  outline(draw(parent, "g", { class: `photo-halo ${look}` }), board, place, 1.5);
  outline(draw(parent, "g", { class: `photo-line ${look}`, stroke }), board, place, 1.5);
}

/**
 * Places a badge, staggered on tracks that run side by side.
 * @param {Marked} place
 */
function badgeSpot(place) {
  const { x, y } = middle(place);
  const { track, beside } = place;
  if (!track || !beside.length) return { x, y };
  const [first] = [{ ...place, track }, ...beside].sort((a, b) => a.track.track - b.track.track);
  const angle = (first.spots[first.spots.length >> 1][2] * Math.PI) / 180;
  const along = (track.track - 1 - beside.length / 2) * STAGGER;
  return { x: x + along * Math.cos(angle), y: y + along * Math.sin(angle) };
}

/** @type {(parent: Element, place: Marked, look: { colour: Owner, sign: string | null }) => void} */
export function badge(parent, place, { colour, sign }) {
  const { x, y } = badgeSpot(place);
  const group = draw(parent, "g", { class: "photo-badge", transform: `translate(${x} ${y})` });
  if (sign) {
    draw(group, "circle", { r: 15, class: "photo-flag" });
    draw(group, "text", { y: 8 }).textContent = sign;
  } else if (colour) {
    const { fill, ink, path } = PLAYERS[colour];
    draw(group, "circle", { r: 10.5, fill });
    draw(group, "path", { d: path, fill: ink, transform: "scale(0.75)" });
  }
}
