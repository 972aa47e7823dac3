import assert from "node:assert/strict";
import { test } from "node:test";
import { Entries } from "../../../companion/web/static/games/ticket-to-ride/ticket-entries.js";
import { Hand } from "../../../companion/web/static/games/ticket-to-ride/ticket-hand.js";
import { phone, players, settled } from "./phone.js";

const TICKET = { ticket: ["Denver", "El Paso"], points: 4 };

/** Red's hand on a phone with no seat, at a table that logs each ticket held. */
function guest() {
  const app = phone({ players: players("red", "blue") });
  const { history } = app.state;
  const log = (player, deed) => history.push({ id: history.length + 1, player, do: deed });
  app.act = async (action) => {
    app.sent.push(action);
    log(action.player, action.do);
    app.player(action.player).tickets_entered++;
    return true;
  };
  globalThis.fetch = async () => new Response(JSON.stringify(history));
  return { app, log, hand: new Hand(app, "red", new Entries(app)) };
}

async function afterTheNextRevision({ app, hand }) {
  app.state.revision++;
  hand.entries.of("red");
  for (let turn = 0; turn < 5; turn++) await settled();
  return hand.tickets.length;
}

test("only a typed ticket is sent with its points", async () => {
  const { app, hand } = guest();
  await hand.hold(TICKET);
  await hand.hold({ ticket: ["Miami", "Boston"], points: 9 }, { typed: true });
  assert.deepEqual([app.sent[0].points, app.sent[1].points], [undefined, 9]);
});

test("a ticket is the same whichever city comes first", async () => {
  const { hand } = guest();
  await hand.hold(TICKET);
  assert.equal(hand.find({ ticket: ["El Paso", "Denver"] }).id, 1);
});

test("entering a ticket again takes its first line back", async () => {
  const { app, hand } = guest();
  await hand.hold(TICKET);
  await hand.hold({ ...TICKET, points: 5 }, { typed: true });
  assert.deepEqual(app.sent.at(-1), { fix: "remove", entry: 1 });
  assert.deepEqual(hand.tickets, [{ ...TICKET, points: 5, player: "red", id: 2 }]);
});

test("tickets entered elsewhere are counted, but not shown", async () => {
  const { app, hand } = guest();
  app.player("red").tickets_entered = 2;
  await hand.hold(TICKET);
  assert.deepEqual([hand.tickets.length, hand.hidden, hand.count], [1, 2, 3]);
});

test("an entry is forgotten once its player releases a ticket, which may be that one", async () => {
  const table = guest();
  await table.hand.hold(TICKET);
  table.log("blue", "release");
  assert.equal(await afterTheNextRevision(table), 1);
  table.log("red", "release");
  assert.equal(await afterTheNextRevision(table), 0);
});

test("a seat's tickets are not kept on the phone", async () => {
  const { app, hand } = guest();
  app.seat = { colour: "red", tickets: [] };
  await hand.hold(TICKET);
  app.seat = null;
  assert.deepEqual([app.sent.length, hand.tickets], [1, []]);
});
