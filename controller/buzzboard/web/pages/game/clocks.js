/**
 * The game clock, the time limits and the meter of the board's run. The table says how much time is left on each, and
 * the browser only subtracts the time that has passed since then.
 */
/** @import { GameClockView } from "#server" */
/** @import { Board, Clock } from "../shared/types.js" */
import { h } from "../shared/dom.js";

/** The clock stops counting down if the table has sent no update for this long. */
const STALE_AFTER_MS = 3000;
/** An update that the network delayed would add time. Up to this much is ignored, so the clock never jumps back. */
const JITTER_MS = 500;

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
    this.displayedSeconds = 0;
    this.element = h("span", { class: "game-clock", role: "timer" });
  }

  /** @param {GameClockView | null | undefined} view @param {number} at when it was true, by `performance.now()` */
  update(view, at) {
    Object.assign(this, { view: view || null, at, frozen: false });
    this.draw();
  }

  /** While the table is offline, the clock is frozen at the last time that it reported. */
  freeze(frozen = true) {
    this.frozen = frozen;
    this.draw();
  }

  get running() {
    return !!this.view && this.view.running && !this.frozen;
  }

  get leftMs() {
    const since = this.running ? Math.min(performance.now() - this.at, STALE_AFTER_MS) : 0;
    return this.view ? Math.max(0, this.view.left_ms - since) : 0;
  }

  /** Null in a game that is not timed. */
  get seconds() {
    return this.view ? Math.ceil(this.leftMs / 1000) : null;
  }

  /** The ticking element in a timed game, or else the fixed text. @param {{value: string, ticks?: boolean}} left */
  elementOrText({ value, ticks }) {
    if (!this.view) this.show(value);
    return ticks ? this.element : value;
  }

  /** Skips equal text, since any change makes fit.js measure the whole page again. @param {string} time */
  show(time) {
    if (this.element.textContent !== time) this.element.textContent = time;
  }

  draw() {
    const { view, leftMs, running } = this;
    clearTimeout(this.timer);
    if (!view) return;
    const seconds = Math.ceil(leftMs / 1000);
    const isJitter = running && seconds > this.displayedSeconds && leftMs < this.displayedSeconds * 1000 + JITTER_MS;
    if (!isJitter) this.displayedSeconds = seconds;
    this.show(minutesAndSeconds(this.displayedSeconds));
    this.element.dataset.state = this.frozen ? "frozen" : view.expired ? "expired" : running ? "running" : "stopped";
    this.element.classList.toggle("late", view.warning);
    if (running) this.timer = setTimeout(() => this.draw(), (leftMs % 1000 || 1000) + 1);
  }
}

export class Countdowns {
  constructor() {
    /** @type {Board | null} */
    this.board = null;
    /** @type {Clock | null} */
    this.clock = null;
    this.at = { board: 0, clock: 0 };
    this.animationFrame = 0;
    this.game = new GameClock();
    this.meter = h("div", "meter", h("i"));
    this.seconds = h("span", "seconds");
    /** Called as the clock reaches each new second. @type {(seconds: number) => void} */
    this.onSecond = () => {};
  }

  /** @param {Board | null} board @param {number} at when it was true, by `performance.now()` */
  setBoard(board, at) {
    [this.board, this.at.board] = [board, at];
    this.draw();
  }

  /** @param {Clock | null} clock @param {number} at */
  setClock(clock, at) {
    [this.clock, this.at.clock] = [clock, at];
    this.game.update(clock && clock.game, at);
    this.draw();
  }

  /** For when the table goes offline: hides the countdowns, and freezes the game clock. */
  clear() {
    this.board = this.clock = null;
    this.game.freeze();
    this.draw();
  }

  draw() {
    const { board, clock } = this;
    const now = performance.now();
    this.meter.style.setProperty("--part", String(board ? Math.max(0, partLeft(board, now - this.at.board)) : 0));

    const leftMs = clock && typeof clock.left_ms === "number" ? clock.left_ms - (now - this.at.clock) : null;
    const left = Math.max(0, Math.ceil((leftMs || 0) / 1000));
    const text = leftMs === null ? "" : String(left);
    const running = !!clock && clock.running;
    if (text !== this.seconds.textContent) {
      this.seconds.textContent = text;
      this.seconds.classList.toggle("bad", left <= 5);
      if (running) this.onSecond(left);
    }
    cancelAnimationFrame(this.animationFrame);
    if (running || (board && board.on && board.timed)) this.animationFrame = requestAnimationFrame(() => this.draw());
  }
}

/**
 * The fraction left of the current or paused run.
 * @param {Board} board @param {number} sinceMs the update's age
 */
function partLeft({ on, timed, due, left_ms: leftMs, total_ms: totalMs }, sinceMs) {
  if (on) return timed ? ((leftMs || 0) - sinceMs) / (totalMs || 1) : 1;
  return due && due.left_ms < due.total_ms ? due.left_ms / due.total_ms : 0;
}
