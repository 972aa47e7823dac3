import assert from "node:assert/strict";
import { test } from "node:test";
import { follow } from "../../companion/web/static/lib/stream.js";
import { virtualClock } from "./clock.js";

function following(t) {
  const [advance, sources, heard] = [virtualClock(t), [], []];
  globalThis.document = Object.assign(new EventTarget(), { hidden: false });
  globalThis.addEventListener = () => {};
  globalThis.EventSource = class {
    open = true;
    constructor() {
      sources.push(this);
    }
    close() {
      this.open = false;
    }
  };
  follow("/api/events", {
    onMessage: (data, first) => heard.push([data, first]),
    onStale: () => heard.push("stale"),
  });
  return {
    advance,
    sources,
    heard,
    send: (data) => sources.at(-1).onmessage({ data: JSON.stringify(data) }),
    open: () => sources.map(({ open }) => open),
  };
}

test("a short break reconnects without calling the page stale", (t) => {
  const { advance, sources, heard, send, open } = following(t);
  send(1);
  send(2);
  sources[0].onerror();
  advance(1500);
  send(3);
  advance(5000);
  assert.deepEqual(heard, [[1, true], [2, false], [3, true]]);
  assert.deepEqual(open(), [false, true]);
});

test("a stream that falls silent is stale, and is replaced", (t) => {
  const { advance, heard, send, open } = following(t);
  send(1);
  advance(12999);
  assert.deepEqual(open(), [true]);
  advance(1);
  assert.equal(heard.at(-1), "stale");
  assert.deepEqual(open(), [false, true]);
});

test("a server that never answers makes the page stale", (t) => {
  const { advance, heard } = following(t);
  advance(2000);
  assert.deepEqual(heard, ["stale"]);
});

test("a hidden page holds no connection", (t) => {
  const { advance, send, open } = following(t);
  const show = (visible) => {
    globalThis.document.hidden = !visible;
    globalThis.document.dispatchEvent(new Event("visibilitychange"));
  };
  send(1);
  show(false);
  advance(60000);
  assert.deepEqual(open(), [false]);
  show(true);
  assert.deepEqual(open(), [false, true]);
});
