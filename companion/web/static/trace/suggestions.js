// What to ask the server about a stroke, and how its answer enters the draft.
import { onSpace } from "../map/svg.js";
import { cityOf, routeOf, sameEnds, spacesFrom } from "./drafts.js";
import {
  SPACE_LENGTH,
  beside,
  centre,
  covers,
  distance,
  nearest,
  pointOf,
  rounded,
} from "./geometry.js";

/**
 * The request for a stroke's tracks. There is none if one of its cities has gone.
 * @param {Api.Draft} draft @param {RouteStroke} stroke
 */
export function question(draft, stroke) {
  const [a, b] = [cityOf(draft, stroke.a), cityOf(draft, stroke.b)];
  if (!a || !b) return null;
  const others = draft.tracks.filter((track) => stroke.wish === "parallel" || !sameEnds(track, stroke));
  return {
    a: pointOf(a),
    b: b.country ? null : pointOf(b),
    stroke: stroke.line,
    cities: draft.cities.filter((city) => !city.country).map(pointOf),
    taken: others.flatMap((track) => track.spaces),
    length: stroke.length,
  };
}

/**
 * Puts the suggested tracks into the draft.
 * @param {Api.Draft} draft @param {RouteStroke} stroke @param {Suggested[]} found
 */
export function takeUp(draft, stroke, found) {
  const { a, b, id, wish } = stroke;
  const [start, tracks] = [cityOf(draft, a), routeOf(draft, stroke)];
  // Another tab may have taken up the same stroke.
  if (!start || !cityOf(draft, b) || tracks.some((track) => track.id === id)) return;
  /** @param {Suggested[]} suggested */
  const add = (suggested) =>
    draft.tracks.push(...suggested.map((track, n) => ({ ...track, id: id + n, a, b, pinned: true })));

  if (wish === "refit") {
    refit(tracks, stroke, pointOf(start), found);
  } else if (wish === "parallel" && tracks.length) {
    const free = found.filter(({ spaces }) => !liesOn(spaces, tracks));
    const best = nearest(free, ({ spaces }) => distance(centre(spaces), centre(stroke.line)));
    const { colour, tunnel, ferry } = tracks[0];
    const lane = best ?? { colour, spaces: freeLanes(tracks, a, pointOf(start))[0], sure: false };
    add([{ ...lane, tunnel, ferry: Math.min(ferry, lane.spaces.length) }]);
  } else if (wish === "replace" || !tracks.length) {
    draft.tracks = draft.tracks.filter((track) => !tracks.includes(track));
    add(found);
  }
}

/**
 * Gives each track new spaces, and keeps its colour and kind.
 * @param {Api.DraftTrack[]} tracks @param {RouteStroke} stroke @param {Mm} start @param {Suggested[]} found
 */
function refit(tracks, { a, b }, start, found) {
  const [waiting, spare] = [new Set(tracks), new Set(found)];
  while (waiting.size) {
    const pairs = [...waiting].flatMap((track) =>
      [...spare].map((suggested) => ({ track, suggested })),
    );
    const pair = nearest(pairs, ({ track, suggested }) => mismatch(track, suggested));
    const track = pair?.track ?? [...waiting][0];
    const placed = tracks.filter((other) => !waiting.has(other));
    /** @type {Pick<Suggested, "spaces" | "sure" | "doubts">} */
    const { spaces, sure, doubts = [] } = pair?.suggested ?? {
      spaces: freeLanes(placed, a, start)[0],
      sure: false,
    };
    Object.assign(track, {
      a,
      b,
      spaces,
      sure,
      doubts,
      pinned: true,
      ferry: Math.min(track.ferry, spaces.length),
    });
    waiting.delete(track);
    if (pair) spare.delete(pair.suggested);
  }
}

/**
 * Least for the same colour, and then for the nearest.
 * @type {(track: Api.DraftTrack, suggested: Suggested) => number}
 */
const mismatch = (track, { colour, spaces }) =>
  (colour === track.colour ? 0 : 1000) +
  (track.spaces.length ? distance(centre(track.spaces), centre(spaces)) : 0);

/** @type {(spaces: MmSpace[], tracks: Api.DraftTrack[]) => boolean} */
function liesOn(spaces, tracks) {
  const drawn = tracks.flatMap((track) => track.spaces);
  return (
    2 * spaces.filter((space) => drawn.some((other) => covers(other, space))).length >= spaces.length
  );
}

/**
 * Where one more track could run beside these, nearest first. Its spaces start at the city `a`.
 * @type {(tracks: Api.DraftTrack[], a: number, start: Mm) => MmSpace[][]}
 */
export function freeLanes(tracks, a, start) {
  const lanes = [1, -1, 2, -2].map((lane) => beside(spacesFrom(tracks[0], a), start, lane));
  const free = lanes.filter((spaces) => !liesOn(spaces, tracks));
  return free.length ? free : lanes;
}

/**
 * The line that somebody would draw over these spaces. To a country, it ends where they do.
 * @type {(from: Api.DraftCity, spaces: MmSpace[], to: Api.DraftCity) => Mm[]}
 */
export function lineOver(from, spaces, to) {
  const line = [pointOf(from), ...spaces.map(rounded)];
  if (!to.country || !spaces.length) return [...line, pointOf(to)];
  const tips = [-1, 1].map((way) =>
    rounded(onSpace(spaces[spaces.length - 1], (way * SPACE_LENGTH) / 2)),
  );
  const before = line[line.length - 2];
  return [...line, distance(tips[0], before) > distance(tips[1], before) ? tips[0] : tips[1]];
}
