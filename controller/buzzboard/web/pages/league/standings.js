/** The standings, division by division, and how they are ordered. */
/** @import { TournamentView } from "#server" */
import { h } from "../shared/dom.js";
import { sheetCard, which } from "./leaders/parts.js";

/** @typedef {TournamentView["standings"][number]} Place */
/** @typedef {[string, (place: Place) => string | number]} Column */

/** @param {TournamentView} tournament @returns {Column[]} */
function columnsOf({ format, allows_ties: allowsTies, standings, seeds, seeds_by_hand: byHand }) {
  const isSeason = format === "season";
  /** @type {(Column | false)[]} */
  const columns = [
    ["#", (it) => String(it.place)],
    ["Team", (it) => it.team],
    [isSeason ? "W" : "Won", (it) => it.wins],
    [isSeason ? "L" : "Lost", (it) => it.losses],
    (allowsTies || standings.some((it) => it.ties > 0)) && [isSeason ? "T" : "Tied", (it) => it.ties],
    isSeason && ["Pct", (it) => it.percentage.toFixed(3).replace(/^0/, "")],
    ["For", (it) => it.points_for],
    ["Against", (it) => it.points_against],
    !isSeason && ["Decided by", (it) => it.decided_by],
    byHand && ["Seed, by hand", (it) => seeds.indexOf(it.team) + 1 || ""],
  ];
  return columns.flatMap((column) => (column ? [column] : []));
}

/** A season has no room for a column of them, and most places need none. @param {Place[]} places */
function tieBreakNotes(places) {
  const parted = places.filter((it) => it.decided_by !== "percentage" && it.wins + it.losses + it.ties > 0);
  return [...new Set(parted.map((it) => it.decided_by))].map((why) => {
    const teams = parted.filter((it) => it.decided_by === why).map((it) => it.team);
    return h("p", "quiet note", `${why === "withdrawn" ? "Withdrawn" : `By ${why}`}: ${teams.join(", ")}.`);
  });
}

/** @param {TournamentView} tournament */
export function standingsTables(tournament) {
  const { standings, format } = tournament;
  const [columns, divisions] = [columnsOf(tournament), [...new Set(standings.map((it) => it.division))]];
  const tables = divisions.map((division) => {
    const places = standings.filter((it) => it.division === division);
    const sheet = {
      title: division || (divisions.length > 1 ? "Other teams" : "Standings"),
      columns: columns.map(([heading]) => heading),
      rows: places.map((place) => columns.map(([, cell]) => cell(place))),
    };
    return sheetCard(sheet, which.tournament, ...(format === "season" ? tieBreakNotes(places) : []));
  });
  return h(
    "div",
    { class: "stack", id: "standings" },
    h("div", "columns halves", tables),
    h("p", "quiet note", tournament.tie_breaks),
  );
}
