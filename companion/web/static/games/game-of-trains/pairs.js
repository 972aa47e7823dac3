const gist = ({ history, pairs }) => JSON.stringify([history, pairs]);

/** The latest turn's discarded pairs, if this screen saw them go. A reload or an undo hides them. */
export function discardedPairs(app) {
  const { state } = app;
  const seen = app.keep("pairs", () => ({ state, fresh: false }));
  const before = seen.state;
  seen.state = state;
  if (gist(before) !== gist(state)) {
    const last = state.history.findIndex(({ id }) => id === before.history.at(-1)?.id);
    // With no new line, the change was an undo or a correction.
    seen.fresh = last >= 0 && last < state.history.length - 1;
  }
  return seen.fresh ? state.pairs : [];
}
