import assert from "node:assert/strict";
import { test } from "node:test";
import { tallyOf } from "../../../companion/web/static/games/ticket-to-ride/tally-state.js";
import { follow } from "../../../companion/web/static/games/ticket-to-ride/tally-stroke.js";
import { phone, players, settled } from "./phone.js";

const storage = new Map();
globalThis.window = {
  localStorage: { getItem: (name) => storage.get(name), setItem: storage.set.bind(storage) },
};

const tallying = (game, more) => phone({ game, players: players("red", "blue") }, more);

test("it begins with the phone's own player, or else the first", () => {
  assert.equal(tallyOf(tallying(1)).colour, "red");
  assert.equal(tallyOf(tallying(1, { seat: { colour: "blue" } })).colour, "blue");
});

test("the chosen player outlasts a reload, but not the game", () => {
  tallyOf(tallying(2)).choose({ colour: "blue" });
  assert.deepEqual([tallyOf(tallying(2)).colour, tallyOf(tallying(3)).colour], ["blue", "red"]);
});

test("touches run one at a time, each for the player chosen when it was made", async () => {
  const tally = tallyOf(tallying(4));
  const done = [];
  let answer;
  tally.inTurn(() => new Promise((resolve) => (answer = resolve)));
  tally.inTurn((colour) => done.push(colour));
  tally.choose({ colour: "blue" });
  tally.inTurn((colour) => done.push(colour));
  await settled();
  assert.deepEqual(done, []);
  answer();
  await settled();
  assert.deepEqual(done, ["red", "blue"]);
});

test("a refused touch is reported, and the next still runs", async () => {
  const app = tallying(5);
  const refusal = new Error("Taken");
  tallyOf(app).inTurn(() => Promise.reject(refusal));
  tallyOf(app).inTurn((player) => app.act({ player }));
  await settled();
  assert.deepEqual([app.refusals, app.sent], [[refusal], [{ player: "red" }]]);
});

test("a touch that is still waiting does not reach the next game", async () => {
  const app = tallying(6);
  tallyOf(app).inTurn((player) => app.act({ player }));
  app.state.game = 7;
  await settled();
  assert.deepEqual(app.sent, []);
});

function painted(...points) {
  const track = (id, from) => ({
    id,
    ends: [from, from + 100].map((x) => [x, 0]),
    spaces: [[from + 50, 0]],
  });
  const ids = [];
  const reach = follow([track("west", 0), track("east", 100)], ({ id }) => ids.push(id));
  for (const [x, y = 0] of points) reach({ x, y });
  return ids;
}

test("a stroke paints each track that it follows from city to city", () => {
  assert.deepEqual(painted([200], [150], [100], [50], [0]), ["east", "west"]);
});

test("a stroke that turns back or strays paints nothing", () => {
  assert.deepEqual(painted([0], [50], [0]), []);
  assert.deepEqual(painted([0], [50, 80], [100]), []);
});
