/** The desk's games: the queue, results by hand, and questions for the organiser. */
/** @import { MatchView, TournamentView } from "#server" */
/** @import { Actions } from "./desk.js" */
import { button, form, h, input, oneOf, SIDES, select, submit } from "../shared/dom.js";
import { progress, title } from "./parts.js";

/** @typedef {MatchView & {home: string, away: string}} Pairing a match whose teams are both known */

/** @param {MatchView} match @returns {match is Pairing} */
function isPairing(match) {
  return !!match.home && !!match.away;
}

/** @param {Actions} desk @param {Pairing} match @param {string[]} tables */
function manage({ ask }, match, tables) {
  const { key, result } = match;
  /** @type {[string, string]} */
  const teams = [match.home, match.away];
  const begun = match.progress === "playing" || (result && result.how !== "withdrawal");
  ask(`${match.label}: ${title(match)}`, (close) =>
    h(
      "div",
      "stack",
      form(
        ({ home_score: home, away_score: away, winner }) =>
          close({
            type: "result",
            teams,
            match: key,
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
              value: result?.[`${side}_score`],
            }),
          ),
        ),
        select("Winner, if level", "winner", [["", "–"], ...SIDES.map((side) => [side, match[side]])]),
        submit("Enter the result"),
      ),
      h(
        "div",
        "columns",
        SIDES.map((side) =>
          button(`${match[side]} forfeit`, () => close({ type: "forfeit", teams, match: key, side })),
        ),
      ),
      match.dispute && button(`Dismiss: ${match.dispute}`, () => close({ type: "keep", match: key })),
      begun && button("Void, and play it again", () => close({ type: "void", match: key })),
      !begun &&
        !result &&
        form(
          ({ table }) => close({ type: "send", match: key, table: table || null }),
          h(
            "div",
            "row",
            select("Table", "table", [["", "The next free"], ...tables.map((name) => [name])]),
            submit("Send", ""),
            button("Hold back", () => close({ type: "hold", match: key })),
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
  const questions = matches
    .filter((match) => match.in_question)
    .map((match) =>
      h(
        "div",
        { class: "stack question", role: "alert" },
        h("b", {}, `${title(match)} has begun, but a result that led to it has been taken back.`),
        h("p", "quiet", "If that game ends the same way, this question goes by itself."),
        h(
          "div",
          "row",
          button("Void this game", () => desk.send({ type: "void", match: match.key }), {
            "data-means": `Void ${match.key}`,
          }),
          button("Let it stand", () => desk.send({ type: "keep", match: match.key }), {
            "data-means": `Keep ${match.key}`,
          }),
        ),
      ),
    );
  const [open, done] = [matches.filter((match) => !match.result), matches.filter((match) => match.result)];
  open.sort((a, b) => Number(!a.table) - Number(!b.table));
  return [
    ...questions,
    h("h2", {}, `${open.length} games to play`),
    h("div", {}, open.map(row)),
    done.length > 0 && h("h3", {}, "Results"),
    h("div", {}, done.reverse().map(row)),
  ];
}
