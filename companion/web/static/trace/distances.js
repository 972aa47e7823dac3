// How many trains the shortest way between two cities of a draft takes.

/** Each draft's distances, by the city that they are from. @type {WeakMap<object, Map<number, Map<number, number>>>} */
const known = new WeakMap();

/**
 * Undefined if no tracks join them.
 * @type {(draft: Pick<Api.Draft, "cities" | "tracks">, a: number, b: number) => number | undefined}
 */
export function shortestWay(draft, a, b) {
  const from = known.get(draft) ?? new Map();
  known.set(draft, from);
  if (!from.has(a)) from.set(a, distancesFrom(draft, a));
  return from.get(a).get(b);
}

/** @param {Pick<Api.Draft, "cities" | "tracks">} draft @param {number} start */
function distancesFrom({ cities, tracks }, start) {
  // No way leads through a country.
  const deadEnds = new Set(cities.filter(({ id, country }) => country && id !== start).map(({ id }) => id));
  const distances = new Map([[start, 0]]);
  const due = new Set([start]);
  for (const city of due) {
    due.delete(city);
    for (const { a, b, spaces } of tracks) {
      if (a !== city && b !== city) continue;
      const [next, distance] = [a === city ? b : a, (distances.get(city) ?? 0) + spaces.length];
      if (distance >= (distances.get(next) ?? Infinity)) continue;
      distances.set(next, distance);
      if (!deadEnds.has(next)) due.add(next);
    }
  }
  return distances;
}
