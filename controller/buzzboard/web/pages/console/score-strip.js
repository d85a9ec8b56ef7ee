/** The score and the situation, at the top of the console. */
/** @import { Game } from "../shared/types.js" */
import { h, SIDES, teamColours } from "../shared/dom.js";
import { faceOf } from "../shared/faces.js";

/** @param {Game} game */
export function scoreStrip(game) {
  const face = faceOf(game);
  const [home, away] = SIDES.map((side) =>
    h(
      "div",
      { class: `side team ${side}`, vars: teamColours(game, side) },
      h("div", {}, h("p", "clip", game.possession === side && "● ", game[side].name), face.marks(game, side)),
      h("b", { id: `${side}-score` }, game[side].score),
    ),
  );
  const { value, label } = face.clock(game);
  const period = h(
    "div",
    "period",
    h("b", {}, game.winner ? "Final" : game.period),
    h("span", "quiet", `${value} ${label}`),
  );
  return h("div", "score-strip", home, period, away);
}

/** @param {Game} game */
export function situationLine(game) {
  const { headline, detail } = faceOf(game).situation(game);
  return [h("b", {}, headline), h("span", "quiet clip", game.winner ? `${game[game.winner].name} win` : detail)];
}
