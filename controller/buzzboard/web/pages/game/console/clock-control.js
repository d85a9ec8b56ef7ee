/** The console's part in a timed game: the button that starts and stops the clock, and the form that sets it. */
/** @import { Game } from "../../shared/types.js" */
/** @import { Tool } from "../../sports/layouts.js" */
/** @import { Session } from "./session.js" */
import { paired } from "../../shared/api.js";
import { button, fill, form, h, row, submit } from "../../shared/dom.js";
import { blockTaps } from "../../shared/taps.js";
import { isFinal } from "../game.js";
import { secondsIn, timeInput } from "./correction.js";

export class ClockControl {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.clock = session.clock;
    this.period = h("b");
    this.action = h("small");
    this.element = button([], () => this.toggle(), { id: "game-clock", class: "period" });
  }

  /** False during an amendment too, since that shows the game as it was, with no running clock. */
  get inUse() {
    const { present, amending } = this.session;
    return !!this.clock.view && !!present.game && !isFinal(present.game) && !amending && paired();
  }

  /** The button, for the middle of the score. @param {Game} game */
  button(game) {
    if (!this.inUse) return null;
    fill(this.period, game.period);
    fill(this.element, this.period, this.clock.element, this.action);
    this.draw();
    return this.element;
  }

  draw() {
    const { view, frozen } = this.clock;
    if (!view) return;
    const text = frozen ? "Offline" : view.expired ? "Time is up" : view.running ? "Stop clock" : "Start clock";
    const was = this.element.dataset.means;
    if (text === was) return;
    fill(this.action, text);
    this.element.dataset.means = text;
    this.element.disabled = frozen || view.expired;
    this.element.classList.toggle("primary", !this.element.disabled && !view.running);
    // The other coach may have just toggled the clock. A tap that is already on its way would toggle it back.
    if (was && this.element.isConnected && this.session.sender.waiting === 0) blockTaps(this.element);
  }

  /** The command says "run" or "stop", not "toggle", so it is safe even if the game has changed meanwhile. */
  toggle() {
    const { sender, present } = this.session;
    return sender.send({ type: "game_clock", running: !this.clock.running }, present.game, { skipRevisionCheck: true });
  }

  /** @returns {Tool[]} */
  tools() {
    return this.inUse ? [{ label: "Clock", key: "k", title: "Set the game clock", content: () => this.form() }] : [];
  }

  form() {
    const set = (/** @type {Record<string, string>} */ { time }) =>
      this.session.send({ type: "correct", reason: "The clock was wrong", seconds_left: secondsIn(time) });
    const time = timeInput("Time left", "time", this.clock.seconds, { required: true, "data-type-over": true });
    const advice = "A running clock goes on from the new time. Undo takes the change back.";
    return form(set, row(time, submit("Set the clock")), h("p", "quiet", advice));
  }
}
