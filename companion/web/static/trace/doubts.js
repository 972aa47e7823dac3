// What is left to check: unsure suggestions, and what the photo shows but the draft lacks.
import { hasNamesake, routeOf, routesOf } from "./drafts.js";
import { centre, covers, distance, pointOf, skew } from "./geometry.js";

// A city this near a printed dot is on it.
const ON_DOT = 10;
// Spaces this near each other, and this nearly in line, are taken for one route's.
const [NEIGHBOURS, IN_LINE] = [34, 35];
// Work that is out of place still meets some print by chance, and a few marks prove nothing.
const [ON_PRINT, FEWEST_MARKS] = [0.6, 3];

/**
 * Whether most of the draft's cities and spaces lie on printed ones.
 * @type {(draft: Api.Draft, printed: Printed) => boolean}
 */
export function liesOnPrint({ cities, tracks }, { dots, spaces }) {
  const marks = [
    ...cities
      .filter(({ country }) => !country)
      .map((city) => dots.some((dot) => distance(pointOf(city), dot) <= ON_DOT)),
    ...tracks
      .flatMap((track) => track.spaces)
      .map((own) => spaces.some((space) => skew(own, space) < IN_LINE && covers(space, own))),
  ];
  return marks.length < FEWEST_MARKS || marks.filter(Boolean).length >= ON_PRINT * marks.length;
}

/**
 * The printed dots and spaces that nothing in the draft covers.
 * @type {(draft: Api.Draft, printed: Printed) => Printed}
 */
export function uncovered(draft, { dots, spaces }) {
  const drawn = draft.tracks.flatMap((track) => track.spaces);
  return {
    dots: dots.filter((dot) => draft.cities.every((city) => distance(pointOf(city), dot) > ON_DOT)),
    spaces: spaces.filter(
      (space) => !drawn.some((own) => distance(own, space) < NEIGHBOURS && covers(own, space)),
    ),
  };
}

/**
 * Groups spaces into rows, which end at a city.
 * @type {(spaces: MmSpace[], cities: Mm[]) => MmSpace[][]}
 */
export function rowsOf(spaces, cities) {
  /** @type {(a: MmSpace, b: MmSpace) => boolean} */
  const joined = (a, b) =>
    distance(a, b) < NEIGHBOURS &&
    skew(a, b) < IN_LINE &&
    cities.every((city) => distance(city, centre([a, b])) > ON_DOT);
  /** @type {MmSpace[][]} */
  const rows = [];
  const left = new Set(spaces);
  for (const first of left) {
    const row = [first];
    left.delete(first);
    for (const space of row)
      for (const other of left) if (joined(space, other) && left.delete(other)) row.push(other);
    rows.push(row);
  }
  return rows;
}

/** @type {(draft: Api.Draft, loose: Printed) => Doubt[]} */
export const cityDoubts = (draft, loose) => [
  ...draft.cities
    .filter((city) => !city.sure || !city.name.trim() || hasNamesake(draft, city))
    .map((city) => ({ key: `${city.id}`, points: [pointOf(city)], city })),
  ...loose.dots.map((dot) => ({ key: `${dot}`, points: [dot], dot })),
];

/** @type {(draft: Api.Draft, loose: Printed) => Doubt[]} */
export const routeDoubts = (draft, loose) => [
  ...routesOf(draft).flatMap((first) => {
    const track = routeOf(draft, first).find(({ sure }) => !sure);
    return track ? [{ key: `${first.id}`, points: track.spaces, track }] : [];
  }),
  ...rowsOf(loose.spaces, draft.cities.map(pointOf)).map((row) => ({
    key: `${row[0]}`,
    points: row,
    row,
  })),
];
