// Finding and changing a draft's cities and routes. A route is all the tracks between two cities.
import { tr } from "../lib/language.js";
import { distance, distanceToSpace, nearest, pointOf } from "./geometry.js";

/** Random, so that two tabs never pick the same. The next few numbers are free too. */
export function newId() {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 16) * 2 ** 32 + low;
}

/** @type {(draft: Api.Draft, id: number) => Api.DraftCity | undefined} */
export const cityOf = (draft, id) => draft.cities.find((city) => city.id === id);

/** @type {(one: Ends, other: Ends) => boolean} */
export const sameEnds = (one, { a, b }) => (one.a === a && one.b === b) || (one.a === b && one.b === a);

/** @type {(draft: Api.Draft, ends: Ends) => Api.DraftTrack[]} */
export const routeOf = (draft, ends) => draft.tracks.filter((track) => sameEnds(track, ends));

/** Each route's first track. @param {Api.Draft} draft */
export const routesOf = (draft) => draft.tracks.filter((track) => routeOf(draft, track)[0] === track);

/**
 * A track's spaces, starting at the city `a`.
 * @type {(track: Api.DraftTrack, a: number) => MmSpace[]}
 */
export const spacesFrom = (track, a) => (track.a === a ? track.spaces : [...track.spaces].reverse());

/** @param {Api.DraftCity} [city] */
export const cityName = (city) => city?.name.trim() || tr("No name yet");

/** @type {(draft: Api.Draft, ends: Ends) => string} */
export const routeName = (draft, { a, b }) =>
  [a, b].map((id) => cityName(cityOf(draft, id))).join(" – ");

/** Whether another city has its name. @type {(draft: Api.Draft, city: Api.DraftCity) => boolean} */
export function hasNamesake(draft, city) {
  const [own, ...others] = [city, ...draft.cities.filter(({ id }) => id !== city.id)].map(({ name }) =>
    name.trim().toLowerCase(),
  );
  return own !== "" && others.includes(own);
}

/** @type {(draft: Api.Draft, point: Mm, reach: number) => Api.DraftCity | undefined} */
export const cityAt = (draft, point, reach) =>
  nearest(draft.cities, (city) => distance(pointOf(city), point), reach);

/** @param {Api.Draft} draft @param {Mm} point @param {number} reach */
export function spaceNear(draft, point, reach) {
  const all = draft.tracks.flatMap((track) =>
    track.spaces.map((space, index) => ({ track, index, away: distanceToSpace(space, point) })),
  );
  return nearest(all, ({ away }) => away, reach);
}

/**
 * Changes a city or track as its owner's own word: it is sure, and laying the map again leaves it.
 * @type {<T extends { id: number }>(things: T[], id: number, values?: Partial<T>) => void}
 */
export function settle(things, id, values) {
  const thing = things.find((other) => other.id === id);
  if (thing) Object.assign(thing, { sure: true, pinned: true }, values);
}

/** Removes it with its tracks and tickets. @param {Api.Draft} draft @param {number} id */
export function removeCity(draft, id) {
  const stays = (/** @type {Ends} */ { a, b }) => a !== id && b !== id;
  draft.cities = draft.cities.filter((city) => city.id !== id);
  draft.tracks = draft.tracks.filter(stays);
  draft.tickets &&= draft.tickets.filter(stays);
}
