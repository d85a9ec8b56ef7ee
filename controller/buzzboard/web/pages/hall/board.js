/** Every table's game at a glance, and who plays next where. */
/** @import { KnownTable, MatchView } from "#server" */
/** @import { Game } from "../shared/types.js" */
import { isFinal, SIDES } from "../game/game.js";
import { resultsLinks } from "../league/links.js";
import { championBanner, isOnTable, progress, title } from "../league/matches.js";
import { fill, h, spread, stack } from "../shared/dom.js";
import { linkButton, masthead } from "../shared/widgets.js";
import { displayFor } from "../sports/displays.js";
import { teamColors } from "../teams/appearance.js";
import { followHall, gameClockOf, isOffline, outageNotice } from "./overview.js";

const TELEVISION = matchMedia("(min-width: 900px) and (min-height: 500px)");
/** With more tables than this, the cards would be too small to read on one screen. */
const MAX_TABLES = 25;
/** The room that a card needs, with its gap, in its own ems. */
const CARD = { width: 17, height: 13 };

/** The number of columns that gives the largest text. @param {number} cards @param {number} width @param {number} height */
function bestShape(cards, width, height) {
  const shapes = Array.from({ length: cards }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(cards / columns);
    return { columns, rows, px: Math.min(width / columns / CARD.width, height / rows / CARD.height) };
  });
  return shapes.reduce((best, shape) => (shape.px > best.px ? shape : best));
}

/** On a television the tables' cards share the whole screen. A smaller screen scrolls instead. @param {number} cards */
function layOut(cards) {
  const fillsTheScreen = TELEVISION.matches && cards > 0 && cards <= MAX_TABLES;
  page.classList.toggle("television", fillsTheScreen);
  if (!fillsTheScreen) return;
  const { columns, rows, px } = bestShape(cards, grid.clientWidth, grid.clientHeight);
  grid.style.setProperty("--across", String(columns));
  grid.style.setProperty("--down", String(rows));
  grid.style.setProperty("--card-text", `${px}px`);
}

const MAX_QUEUE_ENTRIES = 7;
const [top, grid, queue] = [stack(), h("div", "table-grid"), h("section", "stack queue")];
const page = h("main", "page full", top, h("div", "hall-floor", grid, queue));
document.body.append(page);

/** @type {Map<string, HTMLElement>} */
const cards = new Map();

/** @param {Game} game @param {string} table */
function scoreLines(game, table) {
  const display = displayFor(game);
  const left = display.clock(game);
  const lines = SIDES.map((side) => {
    const mark = game.winner === side ? "✓ " : game.possession === side && "● ";
    const name = h("span", "fit grow", mark, game[side].name);
    return h("p", { class: "score-line team", vars: teamColors(game, side) }, name, h("b", {}, game[side].score));
  });
  const when = isFinal(game)
    ? ""
    : [`${game.period} · `, gameClockOf(table).elementOrText(left), !left.ticks && ` ${left.label}`];
  return [
    h("div", "score-lines", lines),
    h("p", "spread", h("b", "headline", display.situation(game).headline), h("span", "quiet fit", when)),
  ];
}

/** @param {KnownTable} summary @param {MatchView[]} matches @param {string[]} voided */
function cardParts({ table, online, clash, game }, matches, voided) {
  const match = matches.find((each) => each.table === table && isOnTable(each));
  const warning = clash ? "Two tables have this id" : !online && "Offline";
  const showsMatch = !!match && (!game || match.progress === "playing");
  const isVoid = !!game && voided.includes(game.match_id || "");
  const note = warning ? h("b", "tag trouble", warning) : h("span", "quiet fit", showsMatch && match.label);
  return [
    spread(h("h2", {}, table), note),
    ...(game && !isVoid ? scoreLines(game, table) : [h("p", "quiet idle", isVoid ? "Game voided" : "No game yet")]),
    online && match && match.progress === "offered" && !match.reported && h("p", "next fit", `Next: ${title(match)}`),
  ];
}

/** @param {MatchView} match */
function queueEntry(match) {
  const isCalled = !isOffline(match.table) && !match.reported;
  const status = h("span", isCalled ? "headline" : "quiet", progress(match));
  return h("p", "card spread", h("b", "fit grow", title(match)), status);
}

/** @param {MatchView[]} matches */
function drawQueue(matches) {
  const waiting = matches.filter((match) => ["offered", "queued"].includes(match.progress));
  waiting.sort((a, b) => Number(!a.table) - Number(!b.table));
  const entries = waiting.slice(0, MAX_QUEUE_ENTRIES).map(queueEntry);
  fill(queue, h("h3", {}, "Up next"), h("div", "columns wide", entries));
  queue.hidden = entries.length === 0;
}

/** Refilling the grid also makes fit.js fit its text again. @param {KnownTable[]} tables */
function drawGrid(tables) {
  const nothing = h("p", "quiet", "No table has been heard from yet.");
  fill(grid, tables.length ? tables.map(({ table }) => cards.get(table)) : nothing);
  layOut(tables.length);
}

/** @type {KnownTable[]} */
let drawnTables = [];
addEventListener("resize", () => drawGrid(drawnTables));

followHall(({ desk, tournament, tables, fault }, changed) => {
  const [matches, voided] = [tournament ? tournament.matches : [], desk.voided || []];
  const onlineIn = (/** @type {KnownTable[]} */ some) => some.map(({ online }) => online).join();
  const tablesChanged = onlineIn(tables) !== onlineIn(drawnTables);
  const hallChanged = changed.has("tournament") || changed.has("broker") || tablesChanged;
  if (hallChanged) {
    const myTeam = tournament && linkButton("My team", "/coach", "plain");
    const heading = masthead(tournament ? tournament.name : "The hall", myTeam, ...resultsLinks(tournament));
    fill(top, heading, outageNotice(fault), tournament && championBanner(tournament));
    drawQueue(matches);
  }
  for (const summary of tables) {
    const card =
      cards.get(summary.table) ||
      h("a", { class: "card stack table-card", href: `/scoreboard?table=${summary.table}` });
    cards.set(summary.table, card);
    if (!changed.has("tournament") && !changed.has(`tables/${summary.table}`)) continue;
    try {
      fill(card, cardParts(summary, matches, voided));
    } catch {
      // A game that cannot be drawn must not blank the other tables' cards.
      fill(card, cardParts({ ...summary, game: null }, matches, voided));
    }
  }
  if (tablesChanged || tables.length === 0) drawGrid(tables);
  else if (hallChanged) layOut(tables.length);
  drawnTables = tables;
});
