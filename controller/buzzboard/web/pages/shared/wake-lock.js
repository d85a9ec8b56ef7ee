/** Keeps the screen on where the browser allows it, which is never on plain HTTP. Elsewhere it shows how to do so. */
import { button, h } from "./dom.js";
import { storage } from "./storage.js";

export const SLEEP_ADVICE = {
  iPhone: "Settings > Display & Brightness > Auto-Lock > Never",
  Android: "Settings > Display > Screen timeout > the longest",
};

export class ScreenWakeLock {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.willSleep = !("wakeLock" in navigator);
    /** @type {WakeLockSentinel | null} */
    this.lock = null;
    // A lock is lost whenever the page is hidden, and Safari gives one only after a tap.
    for (const event of ["click", "keydown"]) addEventListener(event, () => this.acquire());
    document.addEventListener("visibilitychange", () => this.lock && this.acquire());
  }

  async acquire() {
    if (!("wakeLock" in navigator) || document.hidden || this.lock?.released === false) return;
    const lock = await navigator.wakeLock.request("screen").catch(() => null);
    this.lock = lock;
    if (this.willSleep === !lock) return;
    this.willSleep = !lock;
    this.changed();
  }

  alert() {
    if (!this.willSleep || storage.get("told.sleep") || !matchMedia("(pointer: coarse)").matches) return null;
    const where = SLEEP_ADVICE[/Android/.test(navigator.userAgent) ? "Android" : "iPhone"];
    const dismiss = () => {
      storage.set("told.sleep", "yes");
      this.changed();
    };
    const advice = h("p", {}, `So that the screen stays on: ${where}.`);
    return h("div", { class: "spread", id: "sleep" }, advice, button("OK", dismiss, "plain"));
  }
}
