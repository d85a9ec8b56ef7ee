/** Every table's game at a glance, and who plays next where. */
/** @import { KnownTable, MatchView } from "#server" */
/** @import { Game } from "../shared/types.js" */
import { fill, h, masthead, SIDES, teamColours } from "../shared/dom.js";
import { faceOf } from "../shared/faces.js";
import { championBanner, followHall, links, progress, title } from "./parts.js";

const QUEUE_SHOWN = 6;
const [top, grid, queue] = [h("div", "stack"), h("div", "table-grid"), h("section", "stack")];
document.body.append(h("main", "page full", top, grid, queue));

/** @type {Map<string, HTMLElement>} */
const cards = new Map();

/** @param {Game} game */
function scoreLines(game) {
  const face = faceOf(game);
  const { value, label } = face.clock(game);
  const lines = SIDES.map((side) => {
    const mark = game.winner === side ? "✓ " : game.possession === side && "● ";
    return h(
      "p",
      { class: "score-line team", vars: teamColours(game, side) },
      h("span", "fit grow", mark, game[side].name),
      h("b", {}, game[side].score),
    );
  });
  const when = game.winner ? "" : `${game.period} · ${value} ${label}`;
  return [
    h("div", "score-lines", lines),
    h("p", "spread", h("b", "headline", face.situation(game).headline), h("span", "quiet", when)),
  ];
}

/** @param {KnownTable} summary @param {MatchView[]} matches */
function cardParts({ table, online, clash, game }, matches) {
  const match = matches.find((each) => each.table === table && !each.result);
  const warning = clash ? "Two tables have this id" : !online && "Offline";
  return [
    h(
      "div",
      "spread",
      h("h2", {}, table),
      warning ? h("b", "tag trouble", warning) : h("span", "quiet", match && match.label),
    ),
    ...(game ? scoreLines(game) : [h("p", "quiet idle", "No game yet")]),
    match && match.progress === "offered" && h("p", "next fit", `Next: ${title(match)}`),
  ];
}

followHall(({ tournament, tables, fault }, changed) => {
  const matches = tournament ? tournament.matches : [];
  if (changed.has("tournament") || changed.has("broker")) {
    fill(
      top,
      masthead(tournament ? tournament.name : "The hall", ...links("Bracket")),
      fault && h("p", "bad", fault),
      tournament && championBanner(tournament),
    );
    const waiting = matches.filter((match) => ["offered", "queued"].includes(match.progress));
    waiting.sort((a, b) => Number(!a.table) - Number(!b.table));
    const entries = waiting
      .slice(0, QUEUE_SHOWN)
      .map((match) =>
        h(
          "p",
          "card spread",
          h("b", "fit grow", title(match)),
          h("span", match.table ? "headline" : "quiet", progress(match)),
        ),
      );
    fill(queue, entries.length > 0 && [h("h3", {}, "Up next"), h("div", "columns wide", entries)]);
  }
  const known = cards.size;
  for (const summary of tables) {
    const card =
      cards.get(summary.table) ||
      h("a", { class: "card stack table-card", href: `/scoreboard?table=${summary.table}` });
    cards.set(summary.table, card);
    if (!changed.has("tournament") && !changed.has(`tables/${summary.table}`)) continue;
    try {
      fill(card, cardParts(summary, matches));
    } catch {
      // One table's odd game must not blank the others.
      fill(card, cardParts({ ...summary, game: null }, matches));
    }
  }
  if (cards.size !== known || !known)
    fill(
      grid,
      tables.length
        ? tables.map(({ table }) => cards.get(table))
        : h("p", "quiet", "No table has been heard from yet."),
    );
});
