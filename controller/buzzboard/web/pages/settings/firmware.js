/** The card that gives a Pico Buzzboard's firmware. */
/** @import { SettingsView } from "#server" */
import { orToast, post } from "../shared/api.js";
import { button, h } from "../shared/dom.js";
import { oneAtATime } from "../shared/taps.js";

const ABOUT = "A new Pico needs this once, and an old one after a new release. Its calibration is kept.";
const WARNING = "It replaces any other program on the Pico.";
const NO_PICO =
  "No Pico is plugged in. A brand-new one shows here only once it has MicroPython: see the manual's page on the Pico.";

export class FirmwareCard {
  constructor() {
    this.news = h("p", { role: "status" });
    this.install = button(
      "Install the firmware",
      oneAtATime(async () => {
        this.news.textContent = "Installing. Leave the Pico plugged in.";
        const done = await orToast(post("/api/settings/firmware", {}));
        this.news.textContent = done ? "✓ Installed. The Pico is starting again." : "It was not installed.";
      }),
    );
    this.about = h("p", "quiet");
    const heading = h("h2", {}, "The Pico's firmware");
    this.element = h("section", { class: "card stack", id: "firmware" }, heading, this.about, this.install, this.news);
  }

  /** @param {SettingsView} view */
  show({ ports }) {
    this.install.hidden = !ports.some((port) => port.pico);
    this.about.textContent = this.install.hidden ? NO_PICO : `${ABOUT} ${WARNING}`;
  }
}
