// Draws the draft over its photo, in millimetres. Spaces are outlines, so the print shows through.
import { sleep } from "../lib/api.js";
import { COLOUR_SIGNS } from "../map/signs.js";
import { draw, line, onSpace, placed } from "../map/svg.js";
import { LOCOMOTIVE } from "../map/track.js";
import { sameEnds } from "./drafts.js";
import { SPACE_LENGTH, SPACE_WIDTH, centre, distance } from "./geometry.js";
import { ICONS } from "./icons.js";
import { RETRY_MS } from "./slow.js";

const PENNANT = "M-3 6V-6L5-3L-3 0";

/** @param {MmSpace[]} spaces @param {number} [gap] */
function outlines(spaces, gap = 0) {
  const [x, y] = [SPACE_LENGTH / 2 + gap, SPACE_WIDTH / 2 + gap];
  const corners = [
    [-x, -y],
    [x, -y],
    [x, y],
    [-x, y],
  ];
  return spaces
    .map((space) => `${line(corners.map(([along, across]) => onSpace(space, along, across)))}Z`)
    .join("");
}

/**
 * Draws a photo, and keeps asking for it until it has come.
 * @param {Element} parent @param {Size & { href: string }} photo
 */
export function drawPhoto(parent, photo) {
  const image = draw(parent, "image", { ...photo, preserveAspectRatio: "none" });
  image.addEventListener("error", async () => {
    await sleep(RETRY_MS);
    if (!parent.parentNode) return;
    image.remove();
    parent.prepend(drawPhoto(parent, photo));
  });
  return image;
}

/** A group whose lengths are pixels, at any zoom. @param {Element} parent @param {number[]} point */
const pinned = (parent, [x, y], look = "") =>
  draw(draw(parent, "g", { transform: `translate(${x} ${y})` }), "g", { class: `trace-pin ${look}` });

/** @param {Element} parent @param {number[]} point */
function query(parent, point, y = 0) {
  const badge = pinned(parent, point, "trace-query");
  draw(badge, "circle", { r: 9, cy: y });
  draw(badge, "text", { y: y + 5 }).textContent = "?";
}

/** @param {Element} group @param {Api.DraftTrack & { chosen: boolean }} track */
function paintTrack(group, { id, spaces, colour, tunnel, sure, chosen }) {
  const d = outlines(spaces);
  const look = ["trace-track", tunnel && "tunnel", chosen && "chosen", !sure && "unsure"];
  const track = draw(group, "g", {
    class: look.filter(Boolean).join(" "),
    "data-colour": colour,
    "data-track": id,
  });
  if (chosen) draw(track, "path", { class: "trace-glow", d: outlines(spaces, 1.4) });
  draw(track, "path", { class: "trace-casing", d });
  draw(track, "path", { class: "trace-space", d });
  for (const space of spaces) {
    const mark = draw(track, "g", { class: "trace-mark", transform: upright(space) });
    draw(mark, "rect", { x: -3.4, y: -3.4, width: 6.8, height: 6.8, rx: 3.4 });
    if (COLOUR_SIGNS[colour]) draw(mark, "path", { d: COLOUR_SIGNS[colour], transform: "scale(.26)" });
  }
}

/** @param {MmSpace} space */
const upright = ([x, y, angle]) => placed([x, y, ((angle + 90) % 180) - 90]);

/**
 * A tag beside each ferry, clear of its other tracks. An edition counts a ferry's locomotives, but
 * not which spaces have them.
 * @param {Api.DraftTrack[]} tracks
 */
function ferryTags(tracks) {
  return tracks.flatMap((track) => {
    const { spaces, ferry } = track;
    if (ferry < 1 || spaces.length === 0) return [];
    const middle = spaces.slice((spaces.length - 1) >> 1, (spaces.length >> 1) + 1);
    /** @type {MmSpace} */
    const on = [...centre(middle), middle[0][2]];
    const beside = tracks.flatMap((other) => (other !== track && sameEnds(other, track) ? other.spaces : []));
    const room = (/** @type {number[]} */ at) => Math.min(...beside.map((space) => distance(space, at)));
    const [left, right] = [-11, 11].map((across) => onSpace(on, 0, across));
    const [x, y] = room(left) >= room(right) ? left : right;
    return [{ transform: upright([x, y, on[2]]), locomotives: ferry }];
  });
}

/** @param {Element} group @param {{ transform: string, locomotives: number }} ferry */
function paintTag(group, { transform, locomotives }) {
  const tag = draw(group, "g", { class: "trace-tag", transform });
  draw(tag, "rect", { x: -12, y: -4.2, width: 24, height: 8.4, rx: 4.2 });
  draw(tag, "text", { x: -6, y: 2.4 }).textContent = `${locomotives}×`;
  draw(tag, "path", { d: LOCOMOTIVE, transform: "translate(4.5) scale(.45)" });
}

/** @param {Element} group @param {SceneCity} city */
function paintCity(group, { id, x, y, country, label, doubtful, chosen }) {
  const pin = pinned(group, [x, y], "trace-city");
  pin.classList.toggle("chosen", chosen);
  pin.dataset.city = `${id}`;
  const r = chosen ? 17 : 10;
  for (const look of ["trace-rim", "trace-ring"]) {
    if (country) draw(pin, "rect", { class: look, x: -r, y: -r, width: 2 * r, height: 2 * r, rx: 3 });
    else draw(pin, "circle", { class: look, r });
  }
  if (country) draw(pin, "path", { class: "trace-pennant", d: PENNANT });
  if (label) draw(pin, "text", { class: "trace-name", y: r + 14 }).textContent = label;
  if (doubtful) query(group, [x, y], -r - 8);
}

/** @param {Element} group @param {SceneHandle} handle */
function paintHandle(group, { does, at, on }) {
  draw(group, "path", { class: "trace-stem", d: line([on.slice(0, 2), at]) });
  const knob = pinned(group, at, `trace-handle ${does}`);
  draw(knob, "circle", { r: 15 });
  draw(knob, "path", { d: ICONS[does] });
}

/**
 * Keeps a group for each item, and paints only those that have changed.
 * @template T @param {Element} svg @param {(group: Element, item: T) => unknown} paint
 */
function layer(svg, paint) {
  const parent = draw(svg, "g");
  /** @type {Map<string, Element>} */
  const groups = new Map();
  /** @param {T[]} items */
  return (items = []) => {
    const wanted = new Map(items.map((item) => [JSON.stringify(item), item]));
    for (const [key, group] of groups) if (!wanted.has(key) && groups.delete(key)) group.remove();
    for (const [key, item] of wanted) {
      if (groups.has(key)) continue;
      const group = draw(parent, "g");
      groups.set(key, group);
      paint(group, item);
    }
  };
}

/** @param {SVGSVGElement} svg @returns {(picture: string, size: number[], scene: Scene) => void} */
export function createOverlay(svg) {
  const photo = layer(svg, drawPhoto);
  const looseSpaces = layer(svg, (group, /** @type {MmSpace} */ [cx, cy]) =>
    draw(group, "circle", { class: "trace-loose", cx, cy, r: 2 }),
  );
  const looseDots = layer(svg, (group, /** @type {Mm} */ dot) =>
    draw(pinned(group, dot, "trace-dot"), "circle", { r: 11 }),
  );
  const tracks = layer(svg, paintTrack);
  const tags = layer(svg, paintTag);
  const framed = layer(svg, (group, /** @type {MmSpace} */ space) => {
    for (const look of ["trace-glow", "trace-frame"])
      draw(group, "path", { class: look, d: outlines([space], 1.4) });
  });
  const lines = layer(svg, (group, /** @type {SceneLine} */ { points, look }) => {
    for (const part of ["trace-under", "trace-over"])
      draw(group, "path", { class: `${part} ${look}`, d: line(points) });
  });
  const queries = layer(svg, (group, /** @type {MmSpace[]} */ spaces) => {
    const middle = (spaces.length - 1) >> 1;
    query(group, spaces.length > 1 ? centre(spaces.slice(middle, middle + 2)) : onSpace(spaces[0], 9));
  });
  const cities = layer(svg, paintCity);
  const handles = layer(svg, paintHandle);

  return (href, [width, height], scene) => {
    photo([{ href, width, height }]);
    looseSpaces(scene.looseSpaces);
    looseDots(scene.looseDots);
    tracks(scene.tracks);
    tags(ferryTags(scene.tracks ?? []));
    framed(scene.framed);
    lines(scene.lines);
    queries(scene.queries?.filter((spaces) => spaces.length));
    cities(scene.cities);
    handles(scene.handles);
  };
}
