/** Countdowns. The table says how much time is left; the browser only measures how long ago it said so. */
/** @import { Board, Clock } from "../shared/types.js" */
import { h } from "../shared/dom.js";
import { GameClock } from "./game-clock.js";

export class Timers {
  constructor() {
    /** @type {Board | null} */
    this.board = null;
    /** @type {Clock | null} */
    this.clock = null;
    this.at = { board: 0, clock: 0 };
    this.frame = 0;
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
    this.game.take(clock && clock.game, at);
    this.draw();
  }

  /** A table that is out of touch has no countdowns, and its game clock stands still. */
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
    cancelAnimationFrame(this.frame);
    if (running || (board && board.on && board.timed)) this.frame = requestAnimationFrame(() => this.draw());
  }
}

/** Of the run in progress, or of one that is paused. @param {Board} board @param {number} sinceMs since the table said so */
function partLeft({ on, timed, due, left_ms: leftMs, total_ms: totalMs }, sinceMs) {
  if (on) return timed ? ((leftMs || 0) - sinceMs) / (totalMs || 1) : 1;
  return due && due.left_ms < due.total_ms ? due.left_ms / due.total_ms : 0;
}
