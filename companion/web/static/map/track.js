// One track: its printed spaces, and whatever the game has put on them.

import { tr, trc, trn } from "../lib/language.js";
import { colourName } from "../lib/names.js";
import { PLAYERS } from "../players.js";
import { COLOUR_SIGNS } from "./signs.js";
import { draw, line, onSpace, placed, spine } from "./svg.js";
import { carsOn, drawTrain } from "./train.js";

// The lists of a view that mark a track, and how each is read aloud.
export const MARKS = {
  trains: tr("trains on it"),
  waiting: tr("waiting for an owner"),
  unconfirmed: tr("unconfirmed"),
  missing: tr("trains missing"),
  strays: tr("stray trains"),
  highlight: tr("highlighted"),
  needed: tr("still needed"),
  affordable: tr("you can afford it"),
};
export const MARK_NAMES = /** @type {Mark[]} */ (Object.keys(MARKS));
// An alert has a sign and a rhythm as well as a colour.
/** @type {Dict<string>} */
const SIGNS = { missing: "!", strays: "×", waiting: "?", unconfirmed: "?" };
export const LOCOMOTIVE = "M-11 3V-1.5H-8.5V-4.5H-5.5V-1.5H3V-4.5H11V3H8.5a2 2 0 0 1-4 0H-4.5a2 2 0 0 1-4 0Z";

/** @param {number[]} space */
function outline(space) {
  const [x, y] = [space[3] / 2, space[4] / 2];
  const corners = [[-x, -y], [x, -y], [x, y], [-x, y]];
  return `${line(corners.map(([along, across]) => onSpace(space, along, across)))}Z`;
}

/** @param {Api.DrawnTrack} track */
function describe({ name, length, colour, tunnel, ferry }) {
  // Translators: a track's length and colour, as in "5 blue".
  const words = [name, tr("{length} {colour}", { length, colour: colourName(colour) })];
  if (tunnel) words.push(tr("tunnel"));
  if (ferry) words.push(trn("ferry with {n} locomotive", "ferry with {n} locomotives", ferry));
  return words;
}

/**
 * Places a badge, staggered on parallel tracks so that neither hides the other.
 * @param {number[][]} spaces @param {number} track @param {number} lanes
 */
function badgePoint(spaces, track, lanes) {
  // Between two spaces where there is a choice, so that the LEDs stay in view.
  const count = spaces.length;
  const stagger = lanes > 1 ? (track % 2 ? -0.3 : 0.3) : 0;
  const at = count > 2 ? Math.floor(count / 2) + Number(stagger > 0) : count / 2 + stagger;
  const space = spaces[Math.floor(at)];
  if (at % 1 === 0) return [0, 1].map((axis) => (spaces[at - 1][axis] + space[axis]) / 2);
  return onSpace(space, ((at % 1) - 0.5) * space[3]);
}

/** Draws the track as the board has it. @param {Element} group @param {Api.DrawnTrack} track */
function print(group, { spaces, colour, tunnel, ferry }) {
  const printed = draw(group, "g", { class: "map-printed" });
  if (tunnel) draw(printed, "path", { class: "map-tunnel", d: spaces.map(outline).join("") });
  spaces.forEach((space, n) => {
    draw(printed, "path", { class: "map-space", d: outline(space) });
    const [transform, sign] = [placed(space), COLOUR_SIGNS[colour]];
    if (n < ferry) draw(printed, "path", { class: "map-ferry", d: LOCOMOTIVE, transform });
    else if (sign) draw(printed, "path", { class: "map-sign", d: sign, transform: `${transform}scale(.44)` });
  });
}

/**
 * @param {Api.DrawnTrack} track @param {Api.DrawnTrack[]} parallels The route's tracks, with this one.
 * @param {Layers} layers @param {unknown} pickable
 */
export function createTrack(track, parallels, layers, pickable) {
  const { spaces, ends } = track;
  const cars = carsOn(track, parallels);
  draw(layers.beds, "path", { d: line([ends[0], ...spine(spaces), ends[1]]) });
  const group = draw(layers.tracks, "g", {
    class: "map-track", "data-track": track.id, "data-colour": track.colour,
    role: pickable ? "button" : "img",
  });
  draw(group, "path", { class: "map-halo", d: line(spine(spaces)) });
  print(group, track);

  let shown = "";
  /** @type {Element[]} */
  let added = [];
  /** @param {string | undefined} owner @param {Mark[]} marks @param {string} only Whose routes to show, if not all. */
  function show(owner, marks, only) {
    const alert = Object.keys(SIGNS).find((sign) => marks.some((mark) => mark === sign));
    const aside = Boolean(only) && owner !== only && !alert;
    if (shown === String([owner, marks, aside])) return;
    shown = String([owner, marks, aside]);
    const whose = owner ? tr("owned by {colour}", { colour: colourName(owner) }) : trc("track", "free");
    const words = [...describe(track), whose, ...marks.map((mark) => MARKS[mark])];
    group.setAttribute("aria-label", words.join(", "));
    for (const mark of MARK_NAMES) group.classList.toggle(`map-${mark}`, marks.includes(mark));
    group.classList.toggle("map-aside", aside);
    const player = PLAYERS[owner ?? ""];
    if (player) group.dataset.owner = owner;
    else delete group.dataset.owner;

    for (const node of added) node.remove();
    added = owner && player ? [drawTrain(group, cars, owner)] : [];
    if (aside || !(player || alert)) return;
    const at = badgePoint(player ? cars : spaces, track.track, parallels.length);
    const badge = draw(layers.badges, "g", { "data-badge": track.id, transform: `translate(${at})` });
    added.push(badge);
    if (alert) {
      badge.classList.add(`map-${alert}`);
      draw(badge, "circle", { r: 11 });
      draw(badge, "text", { y: 6.5 }).textContent = SIGNS[alert];
    } else {
      draw(badge, "path", { class: "map-aura", d: player.path });
      draw(badge, "path", { class: "map-figure", d: player.path, fill: player.fill });
      // A bare circle would pass for a city.
      if (player.shape === "circle") draw(badge, "circle", { r: 4.5, fill: player.ink });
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

  return { id: track.id, route: String([...track.route].sort()), group, show, light, distance };
}

/** An LED's colour in CSS, brightened: a tenth of full power is nearly black on a screen. */
function glow(pixel = [0, 0, 0]) {
  const peak = Math.max(...pixel);
  if (!peak) return "";
  const gain = (170 + 85 * (peak / 255) ** 0.35) / peak;
  return `rgb(${pixel.map((value) => Math.round(value * gain))})`;
}
