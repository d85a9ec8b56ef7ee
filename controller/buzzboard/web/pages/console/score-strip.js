/** The score and the situation, at the top of the console. */
/** @import { Game, Side } from "../shared/types.js" */
import { h, isFinal, SIDES, teamColours } from "../shared/dom.js";
import { faceOf } from "../shared/faces.js";

/** @param {Game} game @param {(side: Side) => string} marks what the console adds to a scoreboard's */
export function scoreStrip(game, marks) {
  const face = faceOf(game);
  const [home, away] = SIDES.map((side) =>
    h(
      "div",
      { class: `side team ${side}`, vars: teamColours(game, side) },
      h("p", "fit", game.possession === side && "● ", game[side].name),
      h("b", { id: `${side}-score` }, game[side].score),
      h("p", "marks", face.marks(game, side), !isFinal(game) && h("span", "fit", marks(side))),
    ),
  );
  const { value, label } = face.clock(game);
  const period = h(
    "div",
    "period",
    h("b", {}, isFinal(game) ? "Final" : game.period),
    h("span", "quiet", `${value} ${label}`),
  );
  return h("div", "score-strip", home, period, away);
}

/** @param {Game} game */
export function situationLine(game) {
  const { headline, detail } = faceOf(game).situation(game);
  return [h("b", {}, headline), h("span", "quiet fit", game.winner ? `${game[game.winner].name} win` : detail)];
}
