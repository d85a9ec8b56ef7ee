/** The desk's games: the queue, and results by hand. */
/** @import { MatchView, TournamentView } from "#server" */
/** @import { Actions } from "./desk.js" */
import { button, form, h, input, oneOf, SIDES, select, submit } from "../shared/dom.js";
import { hasScore, progress, title } from "./parts.js";

/** @typedef {MatchView & {home: string, away: string}} Pairing a match whose teams are both known */

/** @param {MatchView} match @returns {match is Pairing} */
export function isPairing(match) {
  return !!match.home && !!match.away;
}

/**
 * Each command names the match as this dialog shows it, so none can replace a final that arrives while it is open.
 * @param {Actions} desk @param {Pairing} match @param {string[]} tables
 */
export function manage({ ask }, match, tables) {
  const { result } = match;
  const shown = { match: match.key, if_stamp: match.stamp };
  const begun = match.progress === "playing" || (result && result.how !== "withdrawal");
  ask(`${match.label}: ${title(match)}`, (close) =>
    h(
      "div",
      "stack",
      form(
        ({ home_score: home, away_score: away, winner }) =>
          close({
            type: "result",
            ...shown,
            home_score: Number(home),
            away_score: Number(away),
            winner: oneOf(SIDES, winner) ?? null,
          }),
        h(
          "div",
          "row",
          SIDES.map((side) =>
            input(match[side], `${side}_score`, {
              type: "number",
              min: 0,
              max: 999,
              required: true,
              value: result && hasScore(result) ? result[`${side}_score`] : undefined,
            }),
          ),
        ),
        select("Winner, if level", "winner", [["", "–"], ...SIDES.map((side) => [side, match[side]])]),
        submit("Enter the result"),
      ),
      h(
        "div",
        "columns",
        SIDES.map((side) => button(`${match[side]} forfeit`, () => close({ type: "forfeit", ...shown, side }))),
        button("Neither came", () => close({ type: "forfeit", ...shown, side: "both" })),
      ),
      match.dispute && button(`Dismiss: ${match.dispute}`, () => close({ type: "keep", ...shown })),
      begun && button("Void, and play it again", () => close({ type: "void", ...shown })),
      !begun &&
        !result &&
        form(
          ({ table }) => close({ type: "send", ...shown, table: table || null }),
          h(
            "div",
            "row",
            select("Table", "table", [["", "The next free"], ...tables.map((name) => [name])]),
            submit("Send", ""),
            button("Hold back", () => close({ type: "hold", ...shown })),
          ),
        ),
    ),
  );
}

/** @param {Actions} desk @param {TournamentView} tournament @param {string[]} tables */
export function matchRows(desk, tournament, tables) {
  const matches = tournament.matches.filter(isPairing);
  const row = (/** @type {Pairing} */ match) =>
    h(
      "div",
      { class: "line", "data-match": match.key, "data-progress": match.progress },
      h(
        "div",
        "grow",
        h("p", {}, h("b", {}, title(match))),
        h("p", "quiet", match.label, match.clocks && ", on the clock", match.winner && `: ${match.winner} won`),
        match.dispute && h("p", "bad", match.dispute),
      ),
      h("b", match.table && !match.result ? "headline" : "quiet", progress(match)),
      button("Manage", () => manage(desk, match, tables), { class: "plain", "data-means": `Manage ${match.key}` }),
    );
  const [open, done] = [matches.filter((match) => !match.result), matches.filter((match) => match.result)];
  open.sort((a, b) => Number(!a.table) - Number(!b.table));
  return [
    h("h2", {}, `${open.length} games to play`),
    h("div", {}, open.map(row)),
    done.length > 0 && h("h3", {}, "Results"),
    h("div", {}, done.reverse().map(row)),
  ];
}
