import assert from "node:assert/strict";
import { test } from "node:test";
import { kept } from "../../companion/web/static/lib/kept.js";

test("each kept value is its own, and lasts until the next game", () => {
  const app = { memory: {} };
  const create = () => [];
  const [one, other] = [kept(create), kept(create)];
  one(app).push("seen");
  assert.deepEqual([one(app), other(app)], [["seen"], []]);
  app.memory = {};
  assert.deepEqual(one(app), []);
});
