import assert from "node:assert/strict";
import { test } from "node:test";
import { takeTurn } from "../../../companion/web/static/games/ticket-to-ride/last-turn.js";
import { mayPlay, openTunnel, seated } from "../../../companion/web/static/games/ticket-to-ride/turns.js";
import { phone, players } from "./phone.js";

const [RED, BLUE] = players("red", "blue");

test("with real cards, any joined phone enters anybody's turn until turns are over", () => {
  assert.equal(mayPlay(phone({ phase: "final-round" }), BLUE), true);
  assert.equal(mayPlay(phone({ phase: "reveal" }), BLUE), false);
  assert.equal(mayPlay(phone({ phase: "playing" }, { joined: false }), BLUE), false);
});

test("in a dealt game, a phone starts only its own turn", () => {
  const at = (step, seat) => phone({ phase: "playing", turn: "red", dealt: { step } }, { seat });
  assert.equal(mayPlay(at("turn", RED), RED), true);
  assert.equal(mayPlay(at("turn", BLUE), RED), false);
  assert.equal(mayPlay(at("turn", null), RED), false);
  assert.equal(mayPlay(at("second-card", RED), RED), false);
});

test("a seat left over from a game with real cards holds no hand", () => {
  const holding = (secrets) => seated(phone({ dealt: {} }, { seat: { ...RED, ...secrets } }));
  assert.deepEqual([{ tickets: [] }, { affordable: {} }].map(holding), [false, true]);
});

test("a tunnel closes with the game", () => {
  const tunnel = { track: 7 };
  const open = (phase) => openTunnel(phone({ phase, dealt: { tunnel } }));
  assert.deepEqual(["playing", "finished"].map(open), [tunnel, null]);
});

test("the starter's last turn asks first while others are owed theirs", () => {
  function outcome(colour, owed) {
    let result;
    const open = (title) => (result = title);
    takeTurn(phone({ players: [RED, BLUE], owed }, { open }), colour, () => (result = "entered"));
    return result;
  }
  assert.equal(outcome("red", ["blue", "red"]), "End the final round?");
  assert.equal(outcome("blue", ["blue", "red"]), "entered");
  assert.equal(outcome("red", ["red"]), "entered");
});
