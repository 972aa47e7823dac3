import assert from "node:assert/strict";
import { test } from "node:test";
import "./phone.js";
import { reteaching } from "../../../companion/web/static/games/game-of-trains/corrections.js";
import { arrivals } from "../../../companion/web/static/games/game-of-trains/arrivals.js";
import { whereShowing } from "../../../companion/web/static/games/game-of-trains/train.js";
import { partWay } from "../../../companion/web/static/games/game-of-trains/turns.js";

const player = (colour, cars, protections = []) => ({ colour, name: colour, cars, protections });
const line = (id, action) => ({ id, action });

test("a card that shows cannot have been drawn", () => {
  const table = { face_up: [5], players: [player("red", [10, 20], [null, 30])] };
  assert.deepEqual(
    [5, 30, 6].map((card) => whereShowing(table, card)),
    ["Card 5 is lying face up.", "Card 30 is already in red’s train.", null],
  );
});

test("a removal's refills go clockwise from its player, past protected cars", () => {
  const state = {
    players: [player("red", [9, 8]), player("blue", [7, 6]), player("green", [5, 4], [30])],
    face_up: [40, 41],
    abilities: { 7: "protect", 41: "protect", 9: "move-left" },
  };
  const after = (...refills) => partWay(state, { player: "blue", card: 40 }, 1, refills);
  assert.deepEqual([after().next.colour, after(50).next.colour], ["blue", "red"]);
  assert.deepEqual([after(50).table.face_up, after(50, 51).table.face_up], [[], [9]]);
  assert.deepEqual([after(50, 51).drawn, after(50, 51).next], [{ blue: 50, red: 51 }, undefined]);
  assert.equal(after(1).next, null, "nobody draws once a train is in order");
});

test("cards arrive by a deal, a draw or a refill", () => {
  const lines = [
    line(1, { do: "deal", player: "red", cars: [9, 8] }),
    line(2, { do: "teach", card: 9, ability: "protect" }),
    line(3, { do: "replace", player: "red", card: 3, position: 1 }),
    line(4, { do: "use", player: "red", card: 9, refills: { blue: 4 } }),
  ];
  assert.deepEqual(
    lines.flatMap(arrivals).map(({ entry, colour, card }) => `${entry} ${colour} ${card}`),
    ["1 red 9", "1 red 8", "3 red 3", "4 blue 4"],
  );
});

test("an ability is corrected as far back as its card's last use", () => {
  const action = { do: "teach", card: 9, ability: "protect" };
  const drawn = line(1, { do: "replace", card: 9 });
  const taught = line(2, { ...action, ability: "move-left" });
  const used = line(3, { do: "use", card: 9 });
  assert.deepEqual(reteaching([drawn], action), { fix: "insert", after: 0, action });
  assert.deepEqual(reteaching([drawn, taught], action), { fix: "replace", entry: 2, action });
  assert.deepEqual(reteaching([taught, used], action), { fix: "insert", after: 3, action });
});
