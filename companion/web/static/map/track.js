// One track: its printed spaces, and whatever the game has put on them.

import { PLAYERS } from "../players.js";
import { draw, line, onSpace } from "./svg.js";

// The lists of a view that mark a track, and how each is read aloud.
export const MARKS = {
  trains: "trains on it",
  waiting: "waiting for an owner",
  unconfirmed: "unconfirmed",
  missing: "trains missing",
  strays: "stray trains",
  highlight: "highlighted",
  needed: "still needed",
  affordable: "you can afford it",
};
export const MARK_NAMES = /** @type {Mark[]} */ (Object.keys(MARKS));
// An alert has a sign and a rhythm as well as a colour.
/** @type {Dict<string>} */
const SIGNS = { missing: "!", strays: "×", waiting: "?", unconfirmed: "?" };
const LOCOMOTIVE = "M-8 3V-1H-6.5V-4H-4V-1H2V-4H8V3Z";

/** @param {number[]} space */
function outline(space) {
  const [x, y] = [space[3] / 2, space[4] / 2];
  const corners = [[-x, -y], [x, -y], [x, y], [-x, y]];
  return `${line(corners.map(([along, across]) => onSpace(space, along, across)))}Z`;
}

/** @param {Api.DrawnTrack} track */
function describe({ name, length, colour, tunnel, ferry }) {
  const words = [name, `${length} ${colour}`];
  if (tunnel) words.push("tunnel");
  if (ferry) words.push(`ferry with ${ferry} locomotive${ferry > 1 ? "s" : ""}`);
  return words;
}

/**
 * Places a badge, staggered on parallel tracks so that neither hides the other.
 * @param {Api.DrawnTrack} track @param {number} lanes
 */
function badgePoint({ spaces, track }, lanes) {
  // Between two spaces where there is a choice, so that the LEDs stay in view.
  const count = spaces.length;
  const stagger = lanes > 1 ? (track % 2 ? -0.3 : 0.3) : 0;
  const at = count > 2 ? Math.floor(count / 2) + Number(stagger > 0) : count / 2 + stagger;
  const space = spaces[Math.floor(at)];
  if (at % 1 === 0) return [0, 1].map((axis) => (spaces[at - 1][axis] + space[axis]) / 2);
  return onSpace(space, ((at % 1) - 0.5) * space[3]);
}

/** @param {Api.DrawnTrack} track @param {number} lanes @param {Layers} layers @param {unknown} pickable */
export function createTrack(track, lanes, layers, pickable) {
  const { spaces, ends } = track;
  const spine = spaces.flatMap((s) => [onSpace(s, -s[3] / 2 + 3), onSpace(s, s[3] / 2 - 3)]);
  draw(layers.beds, "path", { d: line([ends[0], ...spine, ends[1]]) });
  const group = draw(layers.tracks, "g", {
    class: "map-track", "data-track": track.id, "data-colour": track.colour,
    role: pickable ? "button" : "img",
  });
  draw(group, "path", { class: "map-halo", d: line(spine) });
  const d = spaces.map(outline).join("");
  if (track.tunnel) draw(group, "path", { class: "map-tunnel", d });
  for (const space of spaces) draw(group, "path", { class: "map-space", d: outline(space) });
  for (const [x, y, degrees] of spaces.slice(0, track.ferry)) {
    const upright = Math.abs(degrees) > 90 ? degrees + 180 : degrees;
    const transform = `translate(${x} ${y})rotate(${upright})`;
    draw(group, "path", { class: "map-ferry", d: LOCOMOTIVE, transform });
  }

  let shown = "";
  /** @type {Element | undefined} */
  let badge;
  /** @param {string | undefined} owner @param {Mark[]} marks */
  function show(owner, marks) {
    const words = [...describe(track), owner ? `owned by ${owner}` : "free"];
    const label = [...words, ...marks.map((mark) => MARKS[mark])].join(", ");
    if (label === shown) return;
    shown = label;
    group.setAttribute("aria-label", label);
    for (const mark of MARK_NAMES) group.classList.toggle(`map-${mark}`, marks.includes(mark));
    const player = PLAYERS[owner ?? ""];
    if (player) group.dataset.owner = owner;
    else delete group.dataset.owner;
    group.style.setProperty("--owner", player?.fill ?? "");

    badge?.remove();
    const alert = Object.keys(SIGNS).find((sign) => marks.some((mark) => mark === sign));
    if (!player && !alert) return;
    badge = draw(layers.badges, "g", {
      "data-badge": track.id, transform: `translate(${badgePoint(track, lanes)})`,
    });
    const disc = draw(badge, "circle", { r: 11 });
    if (alert) {
      badge.classList.add(`map-${alert}`);
      draw(badge, "text", { y: 6.5 }).textContent = SIGNS[alert];
    } else {
      disc.setAttribute("fill", player.fill);
      draw(badge, "path", { d: player.path, fill: player.ink, transform: "scale(.85)" });
    }
  }

  let signed = false;
  /** Prints the sign of the track's colour on its spaces, once. @param {string} [path] */
  function sign(path) {
    if (signed || !path) return;
    signed = true;
    for (const [x, y] of spaces.slice(track.ferry)) {
      draw(group, "path", { class: "map-sign", d: path, transform: `translate(${x} ${y})scale(.5)` });
    }
  }

  /** @type {{ node: Element, colour?: string }[]} */
  let leds = [];
  /** @param {number[][]} [pixels] */
  function light(pixels) {
    if (!pixels && !leds.length) return;
    if (!leds.length) {
      const row = draw(layers.leds, "g", { "data-leds": track.id });
      leds = spaces.map(([cx, cy]) => {
        const node = draw(row, "g");
        for (const r of [9.5, 5, 2]) draw(node, "circle", { cx, cy, r });
        return { node };
      });
    }
    leds.forEach((led, n) => {
      const colour = glow(pixels?.[n]);
      if (colour === led.colour) return;
      led.colour = colour;
      led.node.setAttribute("color", colour || "transparent");
      led.node.classList.toggle("map-lit", Boolean(colour));
    });
  }

  /**
   * How far a point is from the middle line of the nearest space.
   * @param {number} x @param {number} y
   */
  function distance(x, y) {
    return Math.min(...spaces.map((space) => {
      const [along, across] = onSpace([0, 0, -space[2]], x - space[0], y - space[1]);
      return Math.hypot(Math.max(0, Math.abs(along) - space[3] / 2), across);
    }));
  }

  return { id: track.id, route: String([...track.route].sort()), group, show, sign, light, distance };
}

/** An LED's colour in CSS, brightened: a tenth of full power is nearly black on a screen. */
function glow(pixel = [0, 0, 0]) {
  const peak = Math.max(...pixel);
  if (!peak) return "";
  const gain = (170 + 85 * (peak / 255) ** 0.35) / peak;
  return `rgb(${pixel.map((value) => Math.round(value * gain))})`;
}
