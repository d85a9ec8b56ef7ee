/** A banner and a siren for when the board may still be running. Only an update from the table clears them. */
/** @import { Board } from "../shared/types.js" */
import { h } from "../shared/dom.js";
import { play } from "../shared/sound.js";

const SIREN_EVERY_MS = 1200;

export class BoardAlarm {
  constructor() {
    /** @type {Board | null} */
    this.board = null;
    this.siren = 0;
    this.advice = h("span");
    this.banner = h("p", { class: "alarm", role: "alert", hidden: true }, h("b", {}, "The board may be running"));
    this.banner.append(this.advice);
    document.body.append(this.banner);
  }

  /** @param {Board | null} board */
  show(board) {
    if (!board) return;
    if (!!board.unconfirmed !== !!(this.board && this.board.unconfirmed)) {
      const sound = () => play("siren", { always: true });
      clearInterval(this.siren);
      if (board.unconfirmed) {
        sound();
        this.siren = setInterval(sound, SIREN_EVERY_MS);
      }
    }
    this.board = board;
    this.advice.textContent = "Switch it off at its own switch or plug.";
    this.banner.hidden = !board.unconfirmed;
  }

  /** Warns if the connection is lost in mid-run. That is usually just the network, so there is no siren. */
  connectionLost() {
    if (!this.board || !this.board.on || this.board.unconfirmed || this.board.mode === "manual") return;
    this.advice.textContent = "The table stopped answering in mid-run. If it still runs, switch it off by hand.";
    this.banner.hidden = false;
  }
}
