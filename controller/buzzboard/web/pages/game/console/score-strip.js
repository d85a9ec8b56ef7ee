/** The score and the situation, at the top of the console. */
/** @import { Game } from "../../shared/types.js" */
/** @import { Layout } from "../../sports/layouts.js" */
/** @import { GameClock } from "../clocks.js" */
import { h } from "../../shared/dom.js";
import { displayFor } from "../../sports/displays.js";
import { teamColors } from "../../teams/appearance.js";
import { isFinal, SIDES } from "../game.js";

/**
 * @param {Game} game
 * @param {Layout} layout
 * @param {HTMLElement | null} control the game clock's button, which takes the period's place
 * @param {GameClock | null} clock null during an amendment
 */
export function scoreStrip(game, layout, control, clock) {
  const display = displayFor(game);
  const [home, away] = SIDES.map((side) =>
    h(
      "div",
      { class: `side team ${side}`, vars: teamColors(game, side) },
      h("p", "fit", game.possession === side && "● ", game[side].name),
      h("b", { id: `${side}-score` }, game[side].score),
      h("p", "marks", display.marks(game, side), !isFinal(game) && h("span", "fit", layout.marks(side))),
    ),
  );
  return h("div", "score-strip", home, control ?? period(game, clock), away);
}

/** @param {Game} game @param {GameClock | null} clock */
function period(game, clock) {
  const left = displayFor(game).clock(game);
  const time = h("span", "quiet", clock?.elementOrText(left) ?? left.value, ` ${left.label}`);
  return h("div", "period", h("b", {}, isFinal(game) ? "Final" : game.period), time);
}

/** @param {Game} game */
export function situationLine(game) {
  const { headline, detail } = displayFor(game).situation(game);
  return [h("b", {}, headline), h("span", "quiet fit", game.winner ? `${game[game.winner].name} win` : detail)];
}
