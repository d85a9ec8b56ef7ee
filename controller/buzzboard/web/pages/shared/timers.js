/** Countdowns. The table says how much time is left; the browser only measures how long ago it said so. */
/** @import { Server } from "#server" */
/** @import { Board, Clock } from "./types.js" */
import { h } from "./dom.js";

export class Timers {
  constructor() {
    /** @type {Board | null} */
    this.board = null;
    /** @type {Clock | null} */
    this.clock = null;
    this.at = { board: 0, clock: 0 };
    this.frame = 0;
    this.meter = h("div", "meter", h("i"));
    this.seconds = h("span", "seconds");
    /** Called as the clock reaches each new second. @type {(seconds: number) => void} */
    this.onSecond = () => {};
  }

  /**
   * Takes the topics `board` and `clock`, and ignores the rest.
   * @param {Server["live"]["/live/table" | "/live/scoreboard"]} post @param {number} at
   */
  take({ topic, data }, at) {
    if (topic === "board") this.board = data;
    else if (topic === "clock") this.clock = data;
    else return;
    this.at[topic] = at;
    this.draw();
  }

  /** A table that is out of touch has no countdowns. */
  clear() {
    this.board = this.clock = null;
    this.draw();
  }

  draw() {
    const { board, clock } = this;
    const now = performance.now();
    let part = board?.due && board.due.left_ms < board.due.total_ms ? board.due.left_ms / board.due.total_ms : 0;
    if (board?.on) part = board.timed ? ((board.left_ms ?? 0) - (now - this.at.board)) / (board.total_ms ?? 1) : 1;
    this.meter.style.setProperty("--part", String(Math.max(0, part)));

    const counting = typeof clock?.left_ms === "number";
    const left = Math.max(0, Math.ceil(((clock?.left_ms ?? 0) - (now - this.at.clock)) / 1000));
    const text = counting ? String(left) : "";
    if (text !== this.seconds.textContent) {
      this.seconds.textContent = text;
      this.seconds.classList.toggle("bad", left <= 5);
      if (clock?.running) this.onSecond(left);
    }
    cancelAnimationFrame(this.frame);
    if ((board?.on && board.timed) || clock?.running) this.frame = requestAnimationFrame(() => this.draw());
  }
}
