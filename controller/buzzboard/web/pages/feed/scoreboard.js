/** The scoreboard, for a television across a hall. */
/** @import { Game, GameEvent, Sheet, Side } from "../shared/types.js" */
/** @import { ScoreboardView } from "./follow-table.js" */
import { isFinal } from "../game/game.js";
import { BoardAlarm } from "../relay/alarm.js";
import { fill, h } from "../shared/dom.js";
import { play } from "../shared/sound.js";
import { sheetTable } from "../shared/widgets.js";
import { displayFor } from "../sports/displays.js";
import { logoOf, teamColors } from "../teams/appearance.js";
import { followTable } from "./follow-table.js";

const ROWS = 7;
const SLIDE_MS = 7000;

/** @param {Sheet} sheet */
function pagesOf(sheet) {
  const count = Math.max(1, Math.ceil(sheet.rows.length / ROWS));
  const each = Math.ceil(sheet.rows.length / count);
  return Array.from({ length: count }, (_, page) => ({
    ...sheet,
    title: count > 1 ? `${sheet.title} · ${page + 1} of ${count}` : sheet.title,
    rows: sheet.rows.slice(page * each, (page + 1) * each),
  }));
}

/** Shows the tables two at a time, a page of each. A shorter table stays on its last page. @param {Sheet[]} sheets */
function slidesOf(sheets) {
  const slides = [];
  for (let first = 0; first < sheets.length; first += 2) {
    const pair = sheets.slice(first, first + 2).map(pagesOf);
    for (let page = 0; page < Math.max(...pair.map((pages) => pages.length)); page += 1)
      slides.push(pair.map((pages) => pages[Math.min(page, pages.length - 1)]));
  }
  return slides;
}

/** @param {Sheet[]} sheets */
export function boxScore(sheets) {
  const element = h("div", "box-score");
  const slides = slidesOf(sheets);
  const show = (/** @type {number} */ slide) => {
    const tables = slides[slide].map((sheet) => sheetTable(sheet, { fitted: true }));
    fill(element, tables);
    if (slides.length > 1) setTimeout(() => element.isConnected && show((slide + 1) % slides.length), SLIDE_MS);
  };
  if (slides.length > 0) show(0);
  return element;
}

/** @type {Partial<Record<GameEvent["type"], string>>} */
const SOUNDS = { game_clock_warning: "warning", game_clock_expired: "horn" };

const board = h("main", "board");
const alarm = new BoardAlarm();
const tags = h("p", "tags");
const icon = h("img", { src: "/pages/icon.svg", alt: "" });

/** @param {Game} game @param {Side} side */
function teamPanel(game, side) {
  const { name, score } = game[side];
  const vars = teamColors(game, side);
  const verdict = game.winner ? game.winner === side && "Winner" : "Tie";
  const mark = isFinal(game)
    ? verdict
    : game.possession === side && h("i", { class: "has-ball", role: "img", "aria-label": "has the ball" });
  return h(
    "section",
    { class: `side team ${side}`, vars },
    h("h2", {}, h("span", { class: "fit lines", "data-least": 0.5 }, name)),
    h("div", "points", logoOf(game[side]), h("b", { class: "score fit", id: `${side}-score` }, score)),
    h("p", "marks", isFinal(game) ? h("span") : displayFor(game).marks(game, side), mark),
  );
}

/** @param {Game} game */
function inPlay(game) {
  const display = displayFor(game);
  const { headline, detail } = display.situation(game);
  return [
    h("div", "situation", h("h1", { id: "situation" }, headline), h("p", "fit", detail), clock, banner),
    h("div", "strip", display.strip(game), timers.meter),
  ];
}

/** The period, and the time or the plays that are left in it. @param {Game} game */
function periodPanel(game) {
  const remaining = displayFor(game).clock(game);
  const { value, label, ticks } = remaining;
  const period = isFinal(game) ? "Final" : game.period;
  const vars = { digits: Math.max(ticks ? 5 : 2, value.length) };
  const left = value && [h("b", {}, timers.game.elementOrText(remaining)), h("span", "label", ticks ? null : label)];
  const heading = h("b", period.length > 5 ? "period long" : "period", period);
  return h("div", "middle", heading, left && h("p", { class: "left", vars }, left));
}

/** @param {ScoreboardView} view */
function draw({ game, online, simulated, boxScore: sheets }) {
  fill(tags, !online && h("span", "tag offline", "Table offline"), simulated && h("span", "tag", "Simulated"));
  board.dataset.sport = game ? game.sport : "";
  board.className = `board${sheets ? " over" : ""}${game ? "" : " idle"}`;
  if (!game) return fill(board, icon, h("h1", {}, "Buzzboard"), h("p", "quiet", "Waiting for a game"), tags);
  const teams = [teamPanel(game, "home"), periodPanel(game), teamPanel(game, "away")];
  fill(
    board,
    h("div", displayFor(game).clock(game).ticks ? "teams timed" : "teams", teams),
    sheets ? boxScore(sheets) : inPlay(game),
    h("footer", {}, h("p", "last-play fit lines", game.last_play), tags),
  );
}

/** @param {GameEvent} event */
function playSound({ type }) {
  const sound = SOUNDS[type];
  if (sound) play(sound);
}

const { timers, banner, clock } = followTable(draw, { onBoard: (state) => alarm.show(state), onEvent: playSound });
document.body.append(board);
