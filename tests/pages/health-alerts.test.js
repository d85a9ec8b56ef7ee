import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./rig.js";

const { HealthAlerts } = await load("game/console/health-alerts.js");
const RELAY = { name: "relay", ok: false, message: "Out of reach." };
const journal = (message) => ({ name: "journal", ok: false, message });

function alertsFor(...parts) {
  const health = new HealthAlerts(() => {});
  health.update(parts);
  return health;
}

const messages = (health) => health.alerts().map((alert) => alert.querySelector("p").textContent);

test("only a fault of the relay, the journal or the settings is shown", () => {
  const parts = [RELAY, { ...journal("Saving."), ok: true }, { name: "scale", ok: false, message: "Unplugged." }];
  assert.deepEqual(messages(alertsFor(...parts)), [RELAY.message]);
});

test("the relay's message cannot be put away", () => {
  const buttons = alertsFor(RELAY, journal("Restored.")).alerts();
  assert.deepEqual(
    buttons.map((alert) => alert.querySelectorAll("button").length),
    [0, 1],
  );
});

test("a message stays away, even after a reload, until its words change", () => {
  alertsFor(journal("Restored.")).alerts()[0].querySelector("button").click();
  const reloaded = alertsFor(RELAY, journal("Restored."));
  assert.deepEqual(messages(reloaded), [RELAY.message]);
  for (const message of ["The disk is full.", "Restored."]) {
    reloaded.update([journal(message)]);
    assert.deepEqual(messages(reloaded), [message]);
  }
});
