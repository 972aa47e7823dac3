/** Replaces the global timers with ones that run only when `advance(ms)` says so. */
export function virtualClock(t) {
  const timers = new Map();
  let [now, made] = [0, 0];
  t.mock.method(globalThis, "setTimeout", (run, ms) => {
    timers.set(++made, { run, at: now + ms });
    return made;
  });
  t.mock.method(globalThis, "clearTimeout", (id) => timers.delete(id));
  return function advance(ms) {
    const end = now + ms;
    for (;;) {
      const [next] = [...timers].sort(([, a], [, b]) => a.at - b.at);
      if (!next || next[1].at > end) break;
      const [id, { run, at }] = next;
      timers.delete(id);
      now = at;
      run();
    }
    now = end;
  };
}
