import assert from "node:assert/strict";
import { test } from "node:test";
import { load, pass, requests, settled, toast } from "./rig.js";

const { Sender } = await load("game/console/sender.js");
const [SET, HANDOFF] = [{ type: "set" }, { type: "call", play: "handoff" }];
const at = (revision) => ({ game_id: "g", revision });
const asked = () => requests.map(({ body }) => [body.type, body.if_revision]);

test("a command is for the game as it was seen, unless the revision check is skipped", async () => {
  const sender = new Sender();
  const accepted = sender.send(SET, at(3));
  await settled();
  await requests[0].answer({ game: at(4) });
  sender.send(HANDOFF, at(9), { skipRevisionCheck: true });
  await settled();
  assert.deepEqual(asked(), [
    ["set", 3],
    ["call", undefined],
  ]);
  assert.deepEqual([await accepted, ...requests.map(({ body }) => body.if_game_id)], [true, "g", "g"]);
  await requests[1].answer({ game: at(10) });
});

test("a tap that is quicker than the network counts, and an impatient one does not", async () => {
  const sender = new Sender();
  const taps = [SET, SET, HANDOFF].map((command) => sender.send(command, at(3)));
  await settled();
  assert.deepEqual(asked(), [["set", 3]]);
  await requests[0].answer({ game: at(4) });
  await requests[1].answer({ game: at(5) });
  assert.deepEqual(await Promise.all(taps), [true, true, true]);
  assert.deepEqual(asked(), [
    ["set", 3],
    ["call", 4],
  ]);
});

test("a refusal is shown, and the same command can be tried again", async () => {
  const sender = new Sender();
  const accepted = sender.send(SET, at(3));
  await settled();
  await requests[0].refuse(409, "stale_revision", "The table's own words.");
  assert.deepEqual([await accepted, toast()], [false, "The table's own words."]);
  sender.send(SET, at(3));
  await settled();
  assert.equal(requests.length, 2);
  await requests[1].answer({ game: at(4) });
});

test("only a move that this console may have made is accounted for", async () => {
  const sender = new Sender();
  assert.equal(sender.mayHaveCaused(at(3)), false);
  sender.send(SET, at(3));
  await settled();
  assert.equal(sender.mayHaveCaused(at(4)), true, "the news came before the answer");
  await requests[0].answer({ game: at(4) });
  assert.deepEqual([sender.mayHaveCaused(at(4)), sender.mayHaveCaused(at(5))], [true, false]);
});

test("a command whose answer is lost is sent again under its id, and the next move may be its own", async () => {
  const sender = new Sender();
  const accepted = sender.send(SET, at(3));
  await settled();
  await requests[0].lose();
  await requests[1].lose();
  assert.ok(requests[0].body.id);
  assert.deepEqual(requests[1].body, requests[0].body);
  assert.deepEqual([await accepted, toast() !== ""], [false, true]);
  assert.deepEqual([sender.mayHaveCaused(at(4)), sender.mayHaveCaused(at(5))], [true, false]);
});

test("what waited behind a command that got no answer is dropped", async () => {
  const sender = new Sender();
  const taps = [SET, HANDOFF].map((command) => sender.send(command, at(3)));
  await settled();
  await pass(4000);
  await pass(4000);
  assert.deepEqual(await Promise.all(taps), [false, false]);
  assert.deepEqual(new Set(requests.map(({ body }) => body.type)), new Set(["set"]));
});

for (const [what, reply] of [
  ["an answer that cannot be read", (request) => request.answer(null)],
  ["a refusal that cannot be read", (request) => request.respond(502, { detail: "Bad gateway" })],
]) {
  test(`after ${what}, the coach is told and later taps are still sent`, async (context) => {
    const logged = context.mock.method(console, "error", () => {});
    const sender = new Sender();
    const taps = Promise.allSettled([SET, HANDOFF].map((command) => sender.send(command, at(3))));
    await settled();
    await reply(requests[0]);
    assert.match(toast(), /whether that was entered/);
    assert.ok(logged.mock.calls[0].arguments[0] instanceof TypeError);
    await requests[1].answer({ game: at(4) });
    assert.deepEqual(
      (await taps).map(({ value }) => value),
      [false, true],
    );
    const again = sender.send(SET, at(3));
    await settled();
    await requests[2].answer({ game: at(5) });
    assert.deepEqual([await again, sender.mayHaveCaused(at(6))], [true, false]);
  });
}
