/** The card that installs Buzzboard's firmware on a Pico. */
/** @import { SettingsView } from "#server" */
import { post } from "../shared/api.js";
import { button, columns, h } from "../shared/dom.js";
import { oneAtATime } from "../shared/taps.js";
import { card } from "../shared/widgets.js";

const ABOUT = "A new Pico needs this once, and an old one after a new release. Its calibration is kept.";
const WARNING = "This replaces any other program on the Pico. The board cannot be run for some seconds.";
const NO_PICO =
  "No Pico is plugged in. A brand-new one shows here only once it has MicroPython: see the manual's page on the Pico.";

export class FirmwareCard {
  constructor() {
    this.status = h("p", { role: "status" });
    this.install = button("Install the firmware…", () => this.ask(true));
    const cancel = button("Cancel", () => this.ask(false), "plain");
    const send = oneAtATime(() => this.send());
    const answers = columns(cancel, button("Install it", send, "primary"));
    this.confirmation = h("div", { class: "asking stack", hidden: true }, h("p", {}, WARNING), answers);
    this.about = h("p", "quiet");
    this.element = card(
      "The Pico's firmware",
      { id: "firmware" },
      this.about,
      this.install,
      this.confirmation,
      this.status,
    );
  }

  /** @param {boolean} confirmation */
  ask(confirmation) {
    this.confirmation.hidden = !confirmation;
    this.status.textContent = "";
  }

  async send() {
    this.ask(false);
    this.status.textContent = "Installing. Leave the Pico plugged in.";
    this.status.textContent = await post("/api/settings/firmware", {}).then(
      () => "✓ Installed. The Pico is starting again.",
      (error) => `It was not installed. ${error.message}`,
    );
  }

  /** @param {SettingsView} view */
  show({ ports }) {
    this.install.hidden = !ports.some((port) => port.pico);
    this.about.textContent = this.install.hidden ? NO_PICO : ABOUT;
  }
}
