import assert from "node:assert/strict";
import { test } from "node:test";
import { problems } from "../../companion/web/static/photo/problems.js";
import { Review } from "../../companion/web/static/photo/review.js";

// Tracks 0 and 1 are a double route. Each has two spaces.
const ROUTES = [["Kiel", "Ulm"], ["Kiel", "Ulm"], ["Ulm", "Hof"], ["Hof", "Kiel"]];
const BOX = {
  colours: ["red", "blue", "green", "black"],
  min_players: 2,
  max_players: 4,
  trains: 4,
  players_for_doubles: 4,
};

/** Each of `seen` is a track's colour, or a list of guesses if it is in doubt. */
function reviewOf(seen, box = {}) {
  const spaces = [[0, 0, 0], [30, 0, 0]];
  const tracks = ROUTES.map((route, id) => ({ id, name: route.join("–"), route, spaces }));
  const sighting = (one) =>
    Array.isArray(one) ? { guesses: one, doubt: "mixed" } : { guesses: [one], doubt: null };
  const reading = {
    editions: [{ ...BOX, ...box }],
    board: { tracks, cities: [] },
    tracks: seen.map(sighting),
    stations: {},
  };
  return new Review({ game: null, reading });
}

const found = (review) =>
  problems(review, review.colours.map((colour) => ({ colour, name: colour })));

test("a lawful board has no problem", () => {
  assert.deepEqual(found(reviewOf(["red", null, "blue", "red"])), []);
});

test("one colour is too few", () => {
  const [only, ...rest] = found(reviewOf(["red", null, null, null]));
  assert.match(only.text, /^Only red is on the board/);
  assert.deepEqual(rest, []);
});

test("too many trains can be allowed as a house rule", () => {
  const review = reviewOf(["red", null, "red", "red"]);
  review.added.push("blue");
  const [{ places, allow }] = found(review);
  assert.deepEqual([places.length, allow.options], [3, { trains: 6 }]);
  review.options = allow.options;
  assert.deepEqual(found(review), []);
});

test("the edition says how many players open a double route", () => {
  const seen = ["red", "blue", "green", null];
  assert.deepEqual(found(reviewOf(seen))[0].allow.options, { doubles: "open" });
  assert.deepEqual(found(reviewOf(seen, { players_for_doubles: 3 })), []);
});

test("no house rule gives one colour both tracks", () => {
  const [{ text, allow }] = found(reviewOf(["red", "red", "blue", null]));
  assert.match(text, /nobody may own two/);
  assert.equal(allow, undefined);
});

test("giving a colour one track takes it off the track beside", () => {
  const review = reviewOf([["red", "blue"], ["red", null], null, null]);
  const [first, second] = review.tracks;
  review.answer(second, "red");
  assert.deepEqual([review.owner(first), review.doubts], ["blue", [first]]);
  review.answer(first, "red");
  assert.deepEqual([review.owner(second), review.doubts], [null, [second]]);
});

test("answers outlast a reload", () => {
  const review = reviewOf([["red", "blue"], null, null, null]);
  review.answer(review.tracks[0], "blue");
  const reloaded = new Review(JSON.parse(JSON.stringify(review.saved)));
  assert.deepEqual([reloaded.colours, reloaded.doubts], [["blue"], []]);
});
