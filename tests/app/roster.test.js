import assert from "node:assert/strict";
import { test } from "node:test";
import { webcrypto } from "node:crypto";

// Node 18 has no global one, and seats.js uses it as it loads.
globalThis.crypto ??= webcrypto;
const { Roster } = await import("../../companion/web/static/shell/roster.js");

const BOX = { colours: ["red", "blue", "green"], min_players: 2 };
const MIA = { colour: "red", name: "Mia" };
const TOM = { colour: "blue", name: "Tom" };
const seated = (...people) => people.map((person) => ({ ...person, present: true }));
const after = (players, options = {}) => new Roster({ players, options });

test("a first game suggests the fewest players, until somebody sits down", () => {
  const roster = after([]);
  assert.deepEqual(roster.players(BOX, []).map(({ name }) => name), ["Red", "Blue"]);
  assert.deepEqual(roster.players(BOX, seated(TOM)), [TOM]);
});

test("a player who sits down at another colour does not play twice", () => {
  const moved = { colour: "green", name: "mia" };
  assert.deepEqual(after([MIA, TOM]).players(BOX, seated(moved)), [TOM, moved]);
});

test("a player whose colour the box lacks takes a free one", () => {
  const roster = after([{ colour: "purple", name: "Ada" }, MIA]);
  assert.deepEqual(roster.players(BOX, []), [{ colour: "blue", name: "Ada" }, MIA]);
});

test("a person who sits down at a computer's colour replaces it", () => {
  const roster = after([MIA, { colour: "blue", name: "Blue" }], { computers: { blue: "easy" } });
  assert.deepEqual(roster.computers(BOX, []), { blue: "easy" });
  assert.deepEqual(roster.computers(BOX, seated(TOM)), {});
});

test("the starter goes first, and the order round the table is kept", () => {
  const roster = after([MIA, TOM, { colour: "green", name: "Ada" }]);
  roster.starter = "blue";
  assert.deepEqual(roster.players(BOX, []).map(({ name }) => name), ["Tom", "Ada", "Mia"]);
});

test("two players with one name both play again, whoever has a phone", () => {
  const other = { colour: "red", name: "Tom" };
  for (const seats of [[], seated(TOM), seated(other), seated(TOM, other)]) {
    assert.deepEqual(after([other, TOM]).players(BOX, seats), [other, TOM]);
  }
  const moved = { colour: "green", name: "Tom" };
  assert.deepEqual(after([other, TOM]).players(BOX, seated(moved)), [TOM, moved]);
});

test("a player whose phone is absent stays on the list, and can be typed over", () => {
  const roster = after([MIA, TOM]);
  const seats = [{ ...MIA, present: false }];
  assert.deepEqual(roster.players(BOX, seats), [MIA, TOM]);
  roster.name(roster.rows(BOX, seats)[0], "Gran");
  assert.deepEqual(roster.players(BOX, seats), [{ colour: "red", name: "Gran" }, TOM]);
});

test("a seated player who is removed can be replaced by someone with no phone", () => {
  const roster = after([MIA, TOM]);
  const seats = seated(MIA);
  const red = () => roster.rows(BOX, seats)[0];
  roster.remove(red());
  roster.add(red(), seats);
  roster.name(red(), "Gran");
  assert.deepEqual(roster.players(BOX, seats), [{ colour: "red", name: "Gran" }, TOM]);
});

test("a name changed since the form opened is taken up, unless one was typed over it", () => {
  const roster = after([MIA, TOM]);
  roster.name(roster.rows(BOX, [])[1], "Gran");
  roster.follow({ players: [{ ...MIA, name: "Amelia" }, { ...TOM, name: "Thomas" }] });
  assert.deepEqual(roster.players(BOX, []).map(({ name }) => name), ["Amelia", "Gran"]);
});
