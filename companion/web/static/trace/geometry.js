// Points, lines and spaces on a board, in millimetres. A space is [x, y, angle].
import { onSpace } from "../map/svg.js";

export const [SPACE_LENGTH, SPACE_WIDTH] = [26, 9];
// From one space's middle to the next one's, along a track and across to a parallel one.
const [PITCH, LANE] = [28, 10];
// From a city's middle to where its tracks begin.
const CLEARANCE = 8;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(a: number[], b: number[]) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(thing: { x: number, y: number }) => Mm} */
export const pointOf = ({ x, y }) => [x, y];

/** @param {number} number */
const tenths = (number) => Math.round(number * 10) / 10;

/** @type {(point: number[]) => Mm} */
export const rounded = ([x, y]) => [tenths(x), tenths(y)];

/** @type {(point: number[], degrees: number) => MmSpace} */
export const spaceAt = (point, degrees) => [...rounded(point), tenths(tenths(degrees + 720) % 180)];

/** Degrees clockwise from level. @type {(from: number[], to: number[]) => number} */
export const heading = (from, to) => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;

/** The angle between two spaces, from 0 to 90. @type {(a: MmSpace, b: MmSpace) => number} */
export const skew = (a, b) => 90 - Math.abs((Math.abs(a[2] - b[2]) % 180) - 90);

/** @type {(points: number[][]) => Mm} */
export function centre(points) {
  const mean = (/** @type {number} */ axis) =>
    points.reduce((sum, p) => sum + p[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/**
 * The thing that is least far, if any is within reach.
 * @template T @param {Iterable<T>} things @param {(thing: T) => number} far
 */
export function nearest(things, far, reach = Infinity) {
  /** @type {T | undefined} */
  let best;
  for (const thing of things) {
    const away = far(thing);
    if (away < reach) [best, reach] = [thing, away];
  }
  return best;
}

/**
 * How far a point is from a space's middle, along it and across.
 * @type {(space: MmSpace, point: number[]) => Mm}
 */
function offsets([x, y, degrees], point) {
  const [along, across] = onSpace([0, 0, -degrees], point[0] - x, point[1] - y);
  return [Math.abs(along), Math.abs(across)];
}

/**
 * How far a point is from the line down a space's middle.
 * @type {(space: MmSpace, point: number[]) => number}
 */
export function distanceToSpace(space, point) {
  const [along, across] = offsets(space, point);
  return Math.hypot(Math.max(0, along - (SPACE_LENGTH - SPACE_WIDTH) / 2), across);
}

/**
 * Whether a point is on a space, and not on its neighbours.
 * @type {(space: MmSpace, point: number[]) => boolean}
 */
export function covers(space, point) {
  const [along, across] = offsets(space, point);
  return along < SPACE_LENGTH / 2 && across < LANE / 2;
}

/**
 * Drops the points of a line that add nothing, keeping both ends.
 * @type {(line: number[][]) => Mm[]}
 */
export function thinned(line, step = 3) {
  const kept = [line[0]];
  for (const point of line.slice(1, -1))
    if (distance(point, kept[kept.length - 1]) >= step) kept.push(point);
  return [...kept, line[line.length - 1]].map(rounded);
}

/** @param {number[][]} line */
const lengthOf = (line) => line.slice(1).reduce((sum, point, n) => sum + distance(line[n], point), 0);

/** @type {(line: number[][], far: number) => number[]} */
function pointAlong(line, far) {
  for (const [n, to] of line.slice(1).entries()) {
    const [from, leg] = [line[n], distance(line[n], to)];
    if (far < leg) return [0, 1].map((axis) => from[axis] + ((to[axis] - from[axis]) * far) / leg);
    far -= leg;
  }
  return line[line.length - 1];
}

/** How many spaces fit on a line between two cities. @param {number[][]} line */
export const roomOn = (line) => Math.max(1, Math.round((lengthOf(line) - 2 * CLEARANCE) / PITCH));

/**
 * Lays spaces evenly on a line between two cities.
 * @type {(line: number[][], count: number) => MmSpace[]}
 */
export function spread(line, count) {
  const whole = lengthOf(line);
  const clear = Math.min(CLEARANCE, whole / 4);
  const at = (/** @type {number} */ n) => pointAlong(line, clear + ((whole - 2 * clear) * n) / count);
  return Array.from({ length: count }, (_, n) => spaceAt(at(n + 0.5), heading(at(n), at(n + 1))));
}

/**
 * The spaces of a parallel track, so many lanes to the right of these as seen coming from `start`.
 * @type {(spaces: MmSpace[], start: number[], lanes: number) => MmSpace[]}
 */
export function beside(spaces, start, lanes) {
  return spaces.map((space, n) => {
    const before = spaces[n - 1] ?? start;
    const way = distance(onSpace(space, 1), before) > distance(space, before) ? 1 : -1;
    return spaceAt(onSpace(space, 0, way * lanes * LANE), space[2]);
  });
}

/** Orders four corners clockwise, from the top left. @type {(corners: number[][]) => number[][]} */
export function clockwise(corners) {
  const middle = centre(corners);
  const ring = [...corners].sort((a, b) => heading(middle, a) - heading(middle, b));
  const sums = ring.map(([x, y]) => x + y);
  const first = sums.indexOf(Math.min(...sums));
  return [...ring.slice(first), ...ring.slice(0, first)];
}

/**
 * Where a point goes when its picture is turned clockwise.
 * @type {(fractions: number[], quarters: number) => number[]}
 */
export const turned = ([x, y], quarters) => (quarters % 4 ? turned([1 - y, x], quarters - 1) : [x, y]);
