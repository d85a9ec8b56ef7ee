/** A season on the console: its next games between games, and a list from which any other can be picked. */
/** @import { Fixtures } from "#server" */
/** @import { Command } from "../../shared/types.js" */
/** @import { Frame } from "./main.js" */
import { GameFilter } from "../../league/game-filter.js";
import { button, fill, h } from "../../shared/dom.js";
import { sameName } from "../../shared/names.js";
import { redrawIfChanged } from "../../shared/redraw.js";
import { isFinal, SIDES } from "../game.js";

const NEXT_SHOWN = 3;

/** @typedef {{id: string, label: string, home: string, away: string, command: Command}} Fixture */

/** The one that the desk offers comes first. @param {Frame} frame @param {Fixtures} season @returns {Fixture[]} */
function fixturesOf({ assignment, present }, { games, teams, rules, clocks, adjourned }) {
  /** @type {Fixture[]} */
  const all = games.map(([id, label, home, away]) => ({
    id,
    label,
    home: teams[home].name,
    away: teams[away].name,
    command: adjourned[id]
      ? { type: "reopen", game_id: adjourned[id] }
      : { type: "new_game", match_id: id, home: teams[home], away: teams[away], rules, clocks },
  }));
  const offered = all.find((it) => it.id === assignment?.match_id);
  if (assignment && offered) {
    const { label: _, ...match } = assignment; // It has the rosters from inspection.
    offered.command = { type: "new_game", ...match };
  }
  const others = all.filter((it) => it !== offered);
  return [...(offered ? [offered] : []), ...others].filter((it) => it.id !== present.game?.match_id);
}

/** @param {Frame} frame */
function isMidGame({ present: { game }, desk }) {
  return !!game && !isFinal(game) && !desk.isVoid(game);
}

/** @param {Frame} frame @param {Fixture} fixture @param {Record<string, string>} [more] */
function startButton(frame, { id, label, home, away, command }, more = {}) {
  const verb = command.type === "reopen" ? "Resume" : "Start";
  const words = h("span", {}, h("small", {}, `${verb}: ${label}`), `${home} v ${away}`);
  return button(words, () => frame.send(command), { "data-means": id, "data-match": id, ...more });
}

/** @param {Frame} frame */
export function openSeasonGames(frame) {
  const { season, is_own: isOwn } = frame.desk.contact;
  if (!season) return;
  const fixtures = fixturesOf(frame, season);
  const list = h("div", "columns");
  const draw = () =>
    fill(
      list,
      filter.apply(fixtures).map((it) => startButton(frame, it)),
    );
  const filter = new GameFilter("Every game that is left", draw);
  draw();
  const content = h(
    "div",
    { class: "stack", id: "season-games" },
    isOwn && h("a", { class: "button plain", href: "/bracket" }, "Standings"),
    isMidGame(frame) && h("p", "bad", "The game on the table is not over. It is kept, and can be resumed."),
    fixtures.length > 0 ? [filter.control(fixtures), list] : h("p", "quiet", "No other game can be played just now."),
  );
  frame.panel.open(season.name, content);
}

/** New game is always a friendly, so it says when its two teams have a game of the season to play. @param {Frame} frame @param {HTMLFormElement} newGame */
export function offerSeasonGameIn(frame, newGame) {
  const hint = h("div", { class: "stack", id: "season-game", role: "status", hidden: true });
  newGame.querySelector("details")?.before(hint);
  newGame.addEventListener("input", () => {
    const { season } = frame.desk.contact;
    const typed = SIDES.map((side) => String(new FormData(newGame).get(side)));
    const isTyped = (/** @type {string} */ team) => typed.some((name) => sameName(name, team));
    const due = season && fixturesOf(frame, season).find((it) => isTyped(it.home) && isTyped(it.away));
    redrawIfChanged(hint, due?.id, () => {
      hint.hidden = !due;
      if (season && due)
        fill(hint, h("p", {}, `This would be a friendly. For it to count in ${season.name}:`), startButton(frame, due));
    });
  });
}

/** @param {Frame} frame @param {Fixtures} season */
function deskIsNext({ desk }, { name, to_draw: what }) {
  const step = what === "playoffs" ? "the playoffs, or end the season" : `the ${what}`;
  if (desk.contact.is_own) return h("a", { class: "button primary", href: "/desk" }, `Draw ${step}`);
  return h("p", "quiet", `${name} is waiting for the desk to draw ${step}.`);
}

/** @param {Frame} frame @param {string} question */
function deskHasAQuestion({ desk }, question) {
  const link = desk.contact.is_own && h("a", { class: "button", href: "/desk" }, "Go to the desk");
  return h("div", { class: "stack", id: "desk-question" }, h("p", { class: "bad", role: "alert" }, question), link);
}

/** Only between games, so that a friendly is left in peace. @param {Frame} frame @param {Fixtures} season */
export function nextGames(frame, season) {
  if (isMidGame(frame)) return null;
  const games = season.to_draw
    ? h("div", { class: "columns", id: "next-games" }, deskIsNext(frame, season))
    : startButtons(frame, season);
  return season.question ? h("div", "stack", deskHasAQuestion(frame, season.question), games) : games;
}

/** @param {Frame} frame @param {Fixtures} season */
function startButtons(frame, season) {
  const fixtures = fixturesOf(frame, season);
  if (fixtures.length === 0) return null;
  const [first, ...others] = fixtures.slice(0, NEXT_SHOWN);
  return h(
    "div",
    { class: "columns", id: "next-games", vars: { column: "44%" } },
    startButton(frame, first, { class: "primary", id: "assignment" }),
    others.map((it) => startButton(frame, it)),
    fixtures.length > NEXT_SHOWN && button("Another game", () => openSeasonGames(frame), "plain"),
  );
}
