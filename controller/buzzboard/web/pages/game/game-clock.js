/** The time left in a timed game. The table says how much it is; the browser only measures how long ago it said so. */
/** @import { GameClockView } from "#server" */
import { h } from "../shared/dom.js";

/** A clock that the table has said nothing of for this long stands still. */
const TRUSTED_MS = 3000;
/** A word that was slower on its way than the last, by up to this, does not turn a running clock back. */
const ECHO_MS = 500;

/** Such as "29:05". @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class GameClock {
  constructor() {
    /** Null in a game that is not timed. @type {GameClockView | null} */
    this.view = null;
    this.at = 0;
    this.frozen = false;
    this.timer = 0;
    this.shown = 0;
    this.element = h("span", { class: "game-clock", role: "timer" });
  }

  /** @param {GameClockView | null | undefined} view @param {number} at when it was true, by `performance.now()` */
  take(view, at) {
    Object.assign(this, { view: view || null, at, frozen: false });
    this.draw();
  }

  /** While the table is out of touch, the clock stays at its last word. */
  freeze(frozen = true) {
    this.frozen = frozen;
    this.draw();
  }

  get running() {
    return !!this.view && this.view.running && !this.frozen;
  }

  get leftMs() {
    const since = this.running ? Math.min(performance.now() - this.at, TRUSTED_MS) : 0;
    return this.view ? Math.max(0, this.view.left_ms - since) : 0;
  }

  /** Null in a game that is not timed. */
  get seconds() {
    return this.view ? Math.ceil(this.leftMs / 1000) : null;
  }

  /** The running clock, in place of what a face says is left of the period. @param {{value: string, ticks?: boolean}} left */
  inPlaceOf({ value, ticks }) {
    if (!this.view) this.show(value);
    return ticks ? this.element : value;
  }

  /** New text has all the page's text fitted again. @param {string} time */
  show(time) {
    if (this.element.textContent !== time) this.element.textContent = time;
  }

  draw() {
    const { view, leftMs, running } = this;
    clearTimeout(this.timer);
    if (!view) return;
    const seconds = Math.ceil(leftMs / 1000);
    const isEcho = running && seconds > this.shown && leftMs < this.shown * 1000 + ECHO_MS;
    if (!isEcho) this.shown = seconds;
    this.show(minutesAndSeconds(this.shown));
    this.element.dataset.state = this.frozen ? "frozen" : view.expired ? "expired" : running ? "running" : "stopped";
    this.element.classList.toggle("late", view.warning);
    if (running) this.timer = setTimeout(() => this.draw(), (leftMs % 1000 || 1000) + 1);
  }
}
