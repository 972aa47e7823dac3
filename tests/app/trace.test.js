import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, readAddress } from "../../companion/web/static/trace/address.js";
import { liesOnPrint, routeDoubts, uncovered } from "../../companion/web/static/trace/doubts.js";
import { removeCity } from "../../companion/web/static/trace/drafts.js";
import { editBetween, edited } from "../../companion/web/static/trace/edits.js";
import { beside, clockwise, spread, turned } from "../../companion/web/static/trace/geometry.js";
import { lineOver, question, takeUp } from "../../companion/web/static/trace/suggestions.js";

const city = (id, x, y, more) => ({ id, name: `City ${id}`, x, y, country: false, sure: true, ...more });
/** Spaces on a level line between the cities 1 and 2. */
const row = (y, count = 3) => spread([[0, y], [100, y]], count);
const found = (colour, spaces, sure = true) => ({ colour, tunnel: false, ferry: 0, spaces, sure });
const track = (id, colour, y, more) => ({ id, a: 1, b: 2, ...found(colour, row(y)), ...more });
const ticket = (a, b) => ({ a, b, points: 5, deck: "" });
const stroke = (wish, more) => ({ id: 50, a: 1, b: 2, line: [[0, 100], [100, 100]], wish, ...more });

const draftOf = (...tracks) => ({
  title: "",
  cities: [city(1, 0, 100), city(2, 100, 100), city(3, 200, 100, { country: true })],
  tracks,
  tickets: [ticket(1, 2)],
  rules: { trains: 45 },
});

function changed(draft, change) {
  const copy = structuredClone(draft);
  change(copy);
  return copy;
}

const CHANGES = {
  title: (draft) => (draft.title = "Lakes"),
  rename: (draft) => (draft.cities[0].name = "Ulm"),
  move: (draft) => (draft.cities[0].x = 7),
  "new city": (draft) => draft.cities.push(city(9, 5, 5)),
  colour: (draft) => (draft.tracks[0].colour = "blue"),
  "lose a track": (draft) => (draft.tracks = draft.tracks.filter(({ id }) => id !== 11)),
  "new ticket": (draft) => draft.tickets.push(ticket(2, 3)),
  "lose a ticket": (draft) => draft.tickets.shift(),
  "new rule": (draft) => (draft.rules.about = "Wet"),
  "lose a rule": (draft) => delete draft.rules.trains,
};

test("any two tabs' changes both stand, and one made twice is made once", () => {
  const base = draftOf(track(10, "red", 95), track(11, "green", 105));
  for (const [name, mine] of Object.entries(CHANGES)) {
    // As it comes back from the browser's storage.
    const edit = JSON.parse(JSON.stringify(editBetween(base, changed(base, mine))));
    for (const [other, theirs] of Object.entries(CHANGES)) {
      const both = changed(base, (draft) => [...new Set([theirs, mine])].forEach((change) => change(draft)));
      assert.deepEqual(edited(changed(base, theirs), edit), both, `${name} after ${other}`);
    }
  }
});

test("a change to what another tab has deleted does not bring it back", () => {
  const base = draftOf(track(10, "red", 95));
  const theirs = changed(base, (draft) => removeCity(draft, 1));
  assert.deepEqual([theirs.tracks, theirs.tickets], [[], []]);
  assert.deepEqual(edited(theirs, editBetween(base, changed(base, CHANGES.rename))), theirs);
});

test("a stroke that two tabs take up, or whose city has gone, adds no more", () => {
  for (const wish of ["new", "parallel", "replace"]) {
    const draft = draftOf(...(wish === "new" ? [] : [track(10, "red", 95)]));
    takeUp(draft, stroke(wish), [found("blue", row(105))]);
    const once = structuredClone(draft);
    takeUp(draft, stroke(wish), [found("blue", row(115))]);
    takeUp(draft, stroke("new", { id: 60, a: 2, b: 1 }), [found("blue", row(115))]);
    takeUp(draft, stroke(wish, { id: 70, b: 99 }), [found("blue", row(115))]);
    assert.deepEqual(draft, once);
    assert.equal(draft.tracks.length, wish === "parallel" ? 2 : 1);
  }
});

test("a new length keeps each track's colour, also if fewer tracks are found", () => {
  const draft = draftOf(track(10, "red", 95, { ferry: 3 }), track(11, "green", 105, { tunnel: true }));
  takeUp(draft, stroke("refit"), [found("green", row(105, 2))]);
  const [red, green] = draft.tracks;
  assert.deepEqual([green.colour, green.tunnel, green.spaces, green.sure], ["green", true, row(105, 2), true]);
  assert.deepEqual([red.colour, red.ferry, red.spaces.length, red.sure], ["red", 2, 2, false]);
  assert.equal(Math.abs(red.spaces[0][1] - 105), 10);
});

test("a parallel track never lies on the first", () => {
  const draft = draftOf(track(10, "red", 100));
  takeUp(draft, stroke("parallel"), [found("red", row(101))]);
  assert.deepEqual([Math.abs(draft.tracks[1].spaces[0][1] - 100), draft.tracks[1].sure], [10, false]);
});

test("a track added beside a tunnel or ferry is one too", () => {
  for (const seen of [[], [found("blue", row(110))]]) {
    const draft = draftOf(track(10, "red", 100, { tunnel: true, ferry: 1 }));
    takeUp(draft, stroke("parallel"), seen);
    assert.deepEqual([draft.tracks[1].tunnel, draft.tracks[1].ferry], [true, 1]);
  }
});

test("a parallel track keeps to one side where the angles pass 180", () => {
  const lane = beside([[20, 0, 178], [48, 0, 2]], [0, 0], 1);
  assert.deepEqual(lane.map(([, y]) => y), [10, 10]);
});

test("a route to a country ends with its spaces, wherever the flag is", () => {
  const draft = draftOf(track(10, "red", 100));
  const line = lineOver(draft.cities[1], [[120, 100, 0]], draft.cities[2]);
  assert.deepEqual(line.at(-1), [133, 100]);
  const asked = question(draft, stroke("new", { a: 2, b: 3, line }));
  assert.deepEqual([asked.b, asked.cities.length, asked.taken.length], [null, 2, 3]);
});

test("the forgotten half of a double route is pointed out apart from the next route", () => {
  const draft = draftOf(track(10, "red", 95));
  const onward = spread([[100, 100], [200, 100]], 3);
  const loose = uncovered(draft, { dots: [[2, 101], [50, 50]], spaces: [...row(96), ...row(105), ...onward] });
  assert.deepEqual(loose.dots, [[50, 50]]);
  assert.deepEqual(routeDoubts(draft, loose).map((doubt) => doubt.row), [row(105), onward]);
});

test("corners are put in order, and a turn can be taken back", () => {
  const corners = [[0.25, 0], [1, 0.25], [0.75, 1], [0, 0.875]];
  assert.deepEqual(clockwise([2, 0, 3, 1].map((n) => corners[n])), corners);
  assert.deepEqual(turned([0, 0.25], 1), [0.75, 0]);
  assert.deepEqual(turned([0.75, 0], 3), [0, 0.25]);
});

test("an address is read as it was written, and a join link is none", () => {
  assert.deepEqual(readAddress(addressOf("3fa", "routes", 0)), { tracing: "3fa", step: "routes", target: "0" });
  assert.equal(readAddress("#3fa/nowhere").step, undefined);
  assert.equal(readAddress("#code=TRAINS").tracing, null);
});

test("a route that two tabs have drawn is one route, but a parallel track is added", () => {
  const draw = (draft, ...tracks) => changed(draft, (copy) => copy.tracks.push(...tracks));
  const theirs = draftOf(track(10, "red", 95, { a: 2, b: 1 }));
  const mine = editBetween(draftOf(), draw(draftOf(), track(20, "red", 95), track(21, "blue", 105)));
  assert.deepEqual(edited(theirs, mine), theirs);
  assert.equal(edited(edited(draftOf(), mine), mine).tracks.length, 2);
  const doubled = draw(theirs, track(30, "blue", 105));
  assert.deepEqual(edited(theirs, editBetween(theirs, doubled)), doubled);
});

test("work lies on the print unless most of it is beside or across it", () => {
  const printed = { dots: [[0, 100], [100, 100]], spaces: row(100, 3) };
  assert.ok(liesOnPrint(draftOf(track(10, "red", 102)), printed));
  assert.ok(!liesOnPrint(draftOf(track(10, "red", 110)), printed));
  const across = row(100).map(([x, y]) => [x, y, 90]);
  assert.ok(!liesOnPrint(draftOf(track(10, "red", 100, { spaces: across })), printed));
});
