import assert from "node:assert/strict";
import { test } from "node:test";
import { Notices } from "../../companion/web/static/shell/notices.js";
import { virtualClock } from "./clock.js";

function listening(t) {
  const advance = virtualClock(t);
  const notices = new Notices(() => {});
  const shown = () => notices.view().children.flat().map(({ children }) => children[0]);
  return { advance, notices, shown };
}

const announce = (id, text, more) => ({ id, kind: "announcement", text, ...more });

test("a notice is shown once, for a while, unless it is older than the page", (t) => {
  const { advance, notices, shown } = listening(t);
  const both = [announce(1, "Old."), announce(2, "New.")];
  notices.hear(both.slice(0, 1));
  notices.hear(both);
  assert.deepEqual(shown(), ["New."]);
  advance(8000);
  notices.hear(both);
  assert.deepEqual(shown(), []);
});

test("people who sit down together share a notice, in whatever words it came", (t) => {
  const { notices, shown } = listening(t);
  notices.show(announce(1, "Eins.", { sat_down: { colour: "red", name: "Mia" } }));
  assert.deepEqual(shown(), ["Eins."]);
  notices.show(announce(2, "Zwei.", { sat_down: { colour: "blue", name: "Tom" } }));
  assert.deepEqual(shown(), ["Mia (red) and Tom (blue) sat down."]);
});

test("a takeover keeps a notice to itself", (t) => {
  const { notices, shown } = listening(t);
  notices.show(announce(1, "Taken over."));
  notices.show(announce(2, "Seated.", { sat_down: { colour: "blue", name: "Tom" } }));
  assert.deepEqual(shown(), ["Taken over.", "Seated."]);
});
