import { kept } from "../../lib/kept.js";

/** @type {(app: Trains) => { state: TrainsState, fresh: boolean }} */
const lastSeen = kept(({ state }) => ({ state, fresh: false }));

/** @param {TrainsState} state */
const gist = ({ history, pairs }) => JSON.stringify([history, pairs]);

/**
 * The latest turn's discarded pairs, if this screen saw them go. A reload or an undo hides them.
 * @param {Trains} app
 */
export function discardedPairs(app) {
  const { state } = app;
  const seen = lastSeen(app);
  const before = seen.state;
  seen.state = state;
  if (gist(before) !== gist(state)) {
    const last = state.history.findIndex(({ id }) => id === before.history.at(-1)?.id);
    // With no new line, the change was an undo or a correction.
    seen.fresh = last >= 0 && last < state.history.length - 1;
  }
  return seen.fresh ? state.pairs : [];
}
