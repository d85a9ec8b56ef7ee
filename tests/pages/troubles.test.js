import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./rig.js";

const { Troubles } = await load("game/console/troubles.js");
const RELAY = { name: "relay", ok: false, message: "Out of reach." };
const journal = (message) => ({ name: "journal", ok: false, message });

function told(...parts) {
  const troubles = new Troubles(() => {});
  troubles.take(parts);
  return troubles;
}

const shown = (troubles) => troubles.alerts().map((alert) => alert.querySelector("p").textContent);

test("only a fault of the relay, the journal or the settings is shown", () => {
  const parts = [RELAY, { ...journal("Saving."), ok: true }, { name: "scale", ok: false, message: "Unplugged." }];
  assert.deepEqual(shown(told(...parts)), [RELAY.message]);
});

test("the relay's message cannot be put away", () => {
  const buttons = told(RELAY, journal("Restored.")).alerts();
  assert.deepEqual(
    buttons.map((alert) => alert.querySelectorAll("button").length),
    [0, 1],
  );
});

test("a message stays away, even after a reload, until its words change", () => {
  told(journal("Restored.")).alerts()[0].querySelector("button").click();
  const reloaded = told(RELAY, journal("Restored."));
  assert.deepEqual(shown(reloaded), [RELAY.message]);
  for (const message of ["The disk is full.", "Restored."]) {
    reloaded.take([journal(message)]);
    assert.deepEqual(shown(reloaded), [message]);
  }
});
