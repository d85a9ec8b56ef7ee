/** A drop-down that filters a season's games by week or by team. Its choice survives a redraw. */
import { select } from "../shared/dom.js";

/** @typedef {{label: string, home: string | null, away: string | null}} Listed */

export class GameFilter {
  /** @param {string} fallback the text of the choice for no filter @param {() => void} changed */
  constructor(fallback, changed) {
    this.fallback = fallback;
    this.changed = changed;
    this.chosen = "";
  }

  /** Builds the drop-down. A choice that no longer matches any game is reset. @param {Listed[]} games */
  control(games) {
    const weeks = [...new Set(games.map((game) => game.label))];
    const teams = [...new Set(games.flatMap((game) => [game.home || [], game.away || []].flat()))];
    teams.sort((one, other) => one.localeCompare(other));
    const choices = [
      ["", this.fallback],
      ...weeks.map((week) => [`week ${week}`, week]),
      ...teams.map((team) => [`team ${team}`, team]),
    ];
    if (!choices.some(([value]) => value === this.chosen)) this.chosen = "";
    const label = select("Show a week or a team", "show", choices, this.chosen);
    label.classList.add("no-print");
    label.addEventListener("change", ({ target }) => {
      this.chosen = /** @type {HTMLSelectElement} */ (target).value;
      this.changed();
    });
    return label;
  }

  /** @template {Listed} Game @param {Game[]} games @param {Game[]} [fallback] for when nothing is chosen */
  apply(games, fallback = games) {
    if (!this.chosen) return fallback;
    return games.filter(({ label, home, away }) =>
      [`week ${label}`, `team ${home}`, `team ${away}`].includes(this.chosen),
    );
  }
}
