/** A score bug on a transparent page, for OBS. */
import { isFinal, SIDES } from "../game/game.js";
import { fill, h } from "../shared/dom.js";
import { displayFor } from "../sports/displays.js";
import { logoOf, teamColors } from "../teams/appearance.js";
import { followTable } from "./follow-table.js";

const bug = h("main", "bug");

const { timers, banner, clock } = followTable(({ game, online, simulated }) => {
  bug.hidden = !game;
  if (!game) return;
  const display = displayFor(game);
  const left = display.clock(game);
  const { headline, detail } = display.situation(game);
  const teams = SIDES.map((side) => {
    const name = h("p", "fit", game.possession === side && "● ", game[side].name);
    const marks = isFinal(game) ? game.winner === side && h("span", "winner", "✓ Winner") : display.marks(game, side);
    const parts = [logoOf(game[side]), h("div", {}, name, marks), h("b", { id: `${side}-score` }, game[side].score)];
    return h("div", { class: "side team", vars: teamColors(game, side) }, parts);
  });
  fill(
    bug,
    h("div", "above", banner, !online && h("span", "tag", "Table offline"), simulated && h("span", "tag", "Simulated")),
    h(
      "div",
      "bar",
      teams,
      left.ticks
        ? h("p", "cell", h("b", {}, timers.game.elementOrText(left)), h("span", {}, game.period))
        : h("p", "cell", h("b", {}, game.period), h("span", {}, `${left.value} ${left.label}`)),
      clock,
      h("h1", "cell primary", h("b", "fit", headline), h("span", "fit", detail)),
    ),
    timers.meter,
  );
});
document.body.append(bug);
