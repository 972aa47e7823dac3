import assert from "node:assert/strict";
import { test } from "node:test";
import { webcrypto } from "node:crypto";

// Node 18 has no global one, and seats.js uses it as it loads.
globalThis.crypto ??= webcrypto;
const { Roster } = await import("../../companion/web/static/shell/roster.js");

const BOX = { colours: ["red", "blue", "green"], min_players: 2 };
const MIA = { colour: "red", name: "Mia" };
const TOM = { colour: "blue", name: "Tom" };
const after = (players, options = {}) => new Roster({ players, options });

test("a first game suggests the fewest players, until somebody sits down", () => {
  const roster = after([]);
  assert.deepEqual(roster.players(BOX, []).map(({ name }) => name), ["Red", "Blue"]);
  assert.deepEqual(roster.players(BOX, [TOM]), [TOM]);
});

test("a player who sits down at another colour does not play twice", () => {
  const moved = { colour: "green", name: "mia" };
  assert.deepEqual(after([MIA, TOM]).players(BOX, [moved]), [TOM, moved]);
});

test("a player whose colour the box lacks takes a free one", () => {
  const roster = after([{ colour: "purple", name: "Ada" }, MIA]);
  assert.deepEqual(roster.players(BOX, []), [{ colour: "blue", name: "Ada" }, MIA]);
});

test("a person who sits down at a computer's colour replaces it", () => {
  const roster = after([MIA, { colour: "blue", name: "Blue" }], { computers: { blue: "easy" } });
  assert.deepEqual(roster.computers(BOX, []), { blue: "easy" });
  assert.deepEqual(roster.computers(BOX, [TOM]), {});
});

test("the starter goes first, and the order round the table is kept", () => {
  const roster = after([MIA, TOM, { colour: "green", name: "Ada" }]);
  roster.starter = "blue";
  assert.deepEqual(roster.players(BOX, []).map(({ name }) => name), ["Tom", "Ada", "Mia"]);
});
