// Dragging cities, spaces and tracks, which snap to what is printed.
import { onSpace } from "../map/svg.js";
import { settle } from "./drafts.js";
import { uncovered } from "./doubts.js";
import {
  SPACE_WIDTH,
  clamp,
  distance,
  heading,
  nearest,
  pointOf,
  rounded,
  spaceAt,
} from "./geometry.js";

// In pixels, so that zooming in lets a thing be put close beside a printed one.
const SNAP_PX = 14;
const STEM_PX = 34;

/** @type {(draft: Api.Draft, point: number[]) => Mm} */
export const onBoard = ({ board_mm: size }, point) =>
  rounded(size.map((side, axis) => clamp(point[axis], 0, side)));

/** @type {(point: number[], from: number[], to: number[]) => Mm} */
export const shifted = ([x, y], from, to) => [x + to[0] - from[0], y + to[1] - from[1]];

/**
 * What is printed, and free once `draft` has only those things.
 * @type {(editor: Editor, only: Partial<Api.Draft>) => Printed}
 */
function free({ session, survey }, only) {
  const { dots = [], spaces = [] } = survey.found ?? {};
  return uncovered({ ...session.draft, cities: [], tracks: [], ...only }, { dots, spaces });
}

/** @type {<T extends number[]>(editor: Editor, printed: T[], point: number[]) => T | undefined} */
const snap = (editor, printed, point) =>
  nearest(printed, (mark) => distance(mark, point), SNAP_PX / editor.viewport.scale);

/** @param {Editor} editor @param {number} id @param {Mm} grabbed @param {() => void} [afterwards] */
export function dragCity(editor, id, grabbed, afterwards) {
  const { cities } = editor.session.draft;
  const [from] = cities.filter((city) => city.id === id).map(pointOf);
  const { dots } = free(editor, { cities: cities.filter((city) => city.id !== id) });
  /** @param {Api.Draft} draft @param {Mm} point */
  function move(draft, point) {
    const to = onBoard(draft, shifted(from, grabbed, point));
    const [x, y] = snap(editor, dots, to) ?? to;
    settle(draft.cities, id, { x, y });
  }
  return editor.dragging(move, () => {
    afterwards?.();
    editor.laying.lay();
  });
}

/**
 * Drags one space of a track, or with no index all of them.
 * @param {Editor} editor @param {Api.DraftTrack} track @param {number | null} index
 * @param {Mm} grabbed @param {() => void} [afterwards]
 */
export function dragSpaces(editor, track, index, grabbed, afterwards) {
  const moves = (/** @type {number} */ n) => index === null || n === index;
  /** @type {MmSpace[] | undefined} */
  let printed;
  /** @param {Api.Draft} draft @param {Mm} point */
  function move(draft, point) {
    const staying = { ...track, spaces: track.spaces.filter((_, n) => !moves(n)) };
    // Unsure tracks may themselves be in the wrong place.
    const others = draft.tracks.filter(({ id, sure }) => sure && id !== track.id);
    const targets = new Set((printed ??= free(editor, { tracks: [...others, staying] }).spaces));
    const spaces = track.spaces.map((space, n) => {
      if (!moves(n)) return space;
      const to = onBoard(draft, shifted(space, grabbed, point));
      const target = snap(editor, [...targets], to);
      return target && targets.delete(target) ? target : spaceAt(to, space[2]);
    });
    // One space put right says nothing of the others.
    settle(draft.tracks, track.id, { spaces, sure: track.sure });
  }
  return editor.dragging(move, afterwards);
}

/**
 * @type {(draft: Api.Draft, id: number, index: number, change: (space: MmSpace) => MmSpace) => void}
 */
export function changeSpace(draft, id, index, change) {
  const track = draft.tracks.find((other) => other.id === id);
  if (!track?.spaces[index]) return;
  track.spaces[index] = change(track.spaces[index]);
  track.pinned = true;
}

/** @param {Editor} editor @param {Api.DraftTrack} track @param {number} index @param {Mm} grabbed */
export const turnSpace = (editor, track, index, grabbed) =>
  editor.dragging((draft, point) =>
    changeSpace(draft, track.id, index, (space) =>
      spaceAt(space, space[2] + heading(space, point) - heading(space, grabbed)),
    ),
  );

/**
 * The knobs on either side of a space: one turns it, and one moves its whole track.
 * @type {(space: MmSpace, scale: number) => SceneHandle[]}
 */
export function handlesOf(space, scale) {
  const out = SPACE_WIDTH / 2 + STEM_PX / scale;
  const level = [space[0], space[1], ((space[2] + 90) % 180) - 90];
  return [
    { does: "turn", on: space, at: onSpace(level, 0, -out) },
    { does: "move", on: space, at: onSpace(level, 0, out) },
  ];
}
