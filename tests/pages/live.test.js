import assert from "node:assert/strict";
import { test } from "node:test";
import { load, pass, requests } from "./rig.js";

const sockets = [];
globalThis.WebSocket = class {
  constructor() {
    sockets.push(this);
  }
  close() {}
};
const receive = (...batch) =>
  sockets.at(-1).onmessage({ data: JSON.stringify(batch.map(([topic, data]) => ({ topic, data, age_ms: 0 }))) });

// A scoreboard follows the table through this module, and must never act on a pairing link or show its toasts.
history.replaceState(null, "", "/scoreboard#token=abc");
const { live } = await load("shared/live.js");
const requestsOnLoad = requests.length;
const { redrawIfChanged } = await load("shared/redraw.js");

test("following the table does not pair a device", () => {
  assert.deepEqual([requestsOnLoad, location.hash], [0, "#token=abc"]);
});

test("each topic goes to its handler, with its id, and a heartbeat to none", () => {
  const calls = [];
  const handlers = { broker: (value) => calls.push(value), tables: (value, _, id) => calls.push([id, value]) };
  live("/live/hall", handlers, { onBatch: () => calls.push("batch") });
  receive(["tables/table2", 1], ["a newer topic", 2], ["constructor", 3], ["broker", null]);
  receive();
  assert.deepEqual(calls, [["table2", 1], null, "batch"]);
});

test("a silent connection is reported, and opened again", async () => {
  let losses = 0;
  live("/live/table", {}, { onLost: () => (losses += 1) });
  const [warning, opened] = [document.querySelector(".stale"), sockets.length];
  await pass(5000);
  assert.deepEqual([losses, warning.hidden], [1, false]);
  await pass(700);
  receive();
  assert.deepEqual([sockets.length, warning.hidden], [opened + 1, true]);
});

test("a part is drawn at first, and then only when its own data changes", () => {
  const drawn = [];
  const [one, other] = [{}, {}];
  const show = (part, data) => redrawIfChanged(part, data, () => drawn.push(data));
  for (const data of [undefined, undefined, { score: 7 }, { score: 7 }, { score: 10 }]) show(one, data);
  show(other, { score: 10 });
  assert.deepEqual(drawn, [undefined, { score: 7 }, { score: 10 }, { score: 10 }]);
});
