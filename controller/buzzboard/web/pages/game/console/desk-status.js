/** What the console knows of the desk, with the alerts that it has voided this game or cannot be reached. */
/** @import { Assignment, DeskContact } from "#server" */
/** @import { Game } from "../../shared/types.js" */
import { button, h } from "../../shared/dom.js";
import { isFinal } from "../game.js";

/** @param {number} waiting */
function outageText(waiting) {
  if (waiting === 0) return "The hall is unreachable. Play on: this table keeps its results.";
  const results = waiting === 1 ? "A result is" : `${waiting} results are`;
  return `The hall is unreachable. ${results} waiting, and will be sent when it is back.`;
}

export class DeskStatus {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** @type {DeskContact} */
    this.contact = { unreachable: false, results_waiting: 0, voided_match: null };
    /** The match that the desk offers this table. @type {Assignment | null} */
    this.assignment = null;
    /** The outage message that the coach dismissed. The alert returns if its text changes. */
    this.dismissed = "";
  }

  /** @param {DeskContact} contact */
  update(contact) {
    this.contact = contact;
    if (!contact.unreachable) this.dismissed = "";
    this.changed();
  }

  /** @param {Assignment | null} assignment */
  setAssignment(assignment) {
    this.assignment = assignment;
    this.changed();
  }

  /** Whether there is a game, and it is neither final nor voided. @param {Game | null} game */
  isInPlay(game) {
    return !!game && !isFinal(game) && !this.isVoid(game);
  }

  /** @param {Game | null} game */
  isVoid(game) {
    return !!game?.match_id && game.match_id === this.contact.voided_match;
  }

  /** @param {Game | null} game */
  voidAlert(game) {
    const text = "The desk has voided this game. It does not count.";
    return this.isVoid(game) && h("p", { id: "voided", class: "bad", role: "alert" }, h("b", {}, text));
  }

  outageAlert() {
    const text = outageText(this.contact.results_waiting);
    if (!this.contact.unreachable || text === this.dismissed) return null;
    const dismiss = () => {
      this.dismissed = text;
      this.changed();
    };
    const ok = button("OK", dismiss, { class: "plain", "data-means": text });
    return h("div", { id: "unreachable", class: "spread" }, h("p", { class: "bad", role: "status" }, text), ok);
  }
}
