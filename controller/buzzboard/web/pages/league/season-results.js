/** A season's schedule and results, week by week. */
/** @import { MatchView } from "#server" */
import { fill, h, sheetTable } from "../shared/dom.js";
import { GameFilter } from "./game-filter.js";
import { outcome, title } from "./parts.js";

const weeks = h("div", { class: "columns halves", id: "weeks" });
const filter = new GameFilter("Every week", draw);
/** @type {MatchView[]} */
let games = [];

/** @param {MatchView} match */
function stands(match) {
  return ["queued", "offered"].includes(match.progress) ? "" : outcome(match);
}

function draw() {
  const shown = filter.apply(games);
  const labels = [...new Set(shown.map((match) => match.label))];
  const sheets = filter.chosen.startsWith("team")
    ? [
        {
          title: "Games",
          columns: ["Week", "Home v away", "Result"],
          rows: shown.map((match) => [String(match.round), title(match), stands(match)]),
        },
      ]
    : labels.map((label) => ({
        title: label,
        columns: ["Home v away", "Result"],
        rows: shown.filter((match) => match.label === label).map((match) => [title(match), stands(match)]),
      }));
  fill(
    weeks,
    sheets.map((sheet) => h("div", "card", sheetTable(sheet))),
  );
}

/** @param {MatchView[]} matches those before the playoffs */
export function seasonResults(matches) {
  games = matches;
  const control = filter.control(games);
  draw();
  return [h("h2", "no-print", "Schedule and results"), control, weeks];
}
