/** What the hall's three pages share. */
/** @import { Desk, KnownTable, MatchView, Progress, Result, Server, TournamentView } from "#server" */
import { GameClock } from "../game/game-clock.js";
import { h } from "../shared/dom.js";
import { knowTeams } from "../shared/fit.js";
import { live } from "../shared/live.js";

/** @typedef {{desk: Partial<Desk>, tournament: TournamentView | null, tables: KnownTable[], fault: string | null}} Overview */
/** @typedef {Server["live"]["/live/hall"]["topic"]} Topic */

/** @type {Set<string | null>} */
let online = new Set();

/** As `followHall` last heard. Nobody is sent to such a table. @param {string | null} table */
export function isOffline(table) {
  return !online.has(table);
}

/** @type {Map<string, GameClock>} */
const clocks = new Map();

/** It ticks by itself, with no redrawing, while `followHall` hears from the table. @param {string} table */
export function gameClockOf(table) {
  const clock = clocks.get(table) || new GameClock();
  clocks.set(table, clock);
  return clock;
}

/** @param {(overview: Overview, changed: Set<Topic>) => void} draw */
export function followHall(draw) {
  /** Empty until the desk has spoken, and where there is none. @type {Partial<Desk>} */
  let desk = {};
  /** @type {string | null} */
  let fault = null;
  /** @type {Map<string, KnownTable>} */
  const known = new Map();
  /** @type {Set<Topic>} */
  const changed = new Set();
  const onBatch = () => {
    if (changed.size === 0) return;
    const tables = [...known.values()].sort((a, b) => a.table.localeCompare(b.table, "en", { numeric: true }));
    online = new Set(tables.filter((it) => it.online).map((it) => it.table));
    for (const [table, clock] of clocks) clock.freeze(isOffline(table));
    const tournament = desk.tournament || null;
    const playing = tables.flatMap(({ game }) => (game ? [game.home, game.away] : []));
    knowTeams([...playing, ...(tournament ? tournament.teams : [])]);
    draw({ desk, tournament, tables, fault }, changed);
    changed.clear();
  };
  /** An arena that has restarted says nothing of a table that it has not heard from. */
  const onLost = () => {
    for (const [id, table] of known) known.set(id, { ...table, online: false });
    for (const clock of clocks.values()) clock.freeze();
  };
  live(
    "/live/hall",
    {
      clocks: (clock, at, id) => gameClockOf(id).take(clock, at),
      changes: () => changed.add("tournament"),
      tournament(view) {
        desk = view;
        changed.add("tournament");
      },
      broker(broker) {
        fault = broker.fault;
        changed.add("broker");
      },
      tables(table, _, id) {
        if (table.removed) known.delete(id);
        else known.set(id, table);
        changed.add(`tables/${id}`);
      },
    },
    { onBatch, onLost, stale: "Connection lost: the hall is unreachable, so this may be out of date." },
  );
}

/** @param {...string} pages */
export function links(...pages) {
  return pages.map((name) => h("a", { class: "button plain", href: `/${name.toLowerCase()}` }, name));
}

/** @param {MatchView} match */
export function title(match) {
  return `${match.home || "?"} v ${match.away || "?"}`;
}

/** Where a match stands, in words. @param {MatchView} match */
export function progress({ progress: kind, table, result, reported }) {
  if (!result && reported && kind !== "playing") return "Result at the desk";
  if (!result) {
    /** @type {Record<Progress, string>} */
    const words = {
      queued: "Waiting",
      held: "Held back",
      not_inspected: "Awaits inspection",
      offered: isOffline(table) ? `Wait: ${table} is offline` : `Go to ${table}`,
      playing: `On ${table}`,
      adjourned: "Unfinished",
      unknown: "",
      done: "",
    };
    return words[kind];
  }
  if (hasScore(result)) return `${result.home_score}-${result.away_score}`;
  return result.winner || result.how === "bye" ? result.how : `double ${result.how}`;
}

/** @param {Result} result */
export function hasScore({ how }) {
  return how === "played" || how === "paper";
}

/** @param {MatchView} match */
export function isTie({ result }) {
  return !!result && hasScore(result) && !result.winner;
}

/** It is offered there, or being played there. @param {MatchView} match */
export function hasItsTable({ progress: kind }) {
  return kind === "offered" || kind === "playing";
}

/** As `progress`, with the winner wherever a score does not show it. @param {MatchView} match */
export function outcome(match) {
  const { result, winner } = match;
  if (isTie(match)) return `${progress(match)}, a tie`;
  const isPlain = !result || result.how === "bye" || result.home_score !== result.away_score;
  return isPlain ? progress(match) : `${progress(match)}: ${winner || "nobody"} won`;
}

/** @param {TournamentView} tournament */
export function championBanner({ champion, over, format }) {
  if (over && !champion) return h("p", "card", `The ${format} is over, with no champion.`);
  return champion && h("p", "card primary champion", h("span", {}, "Champion"), h("b", {}, champion));
}
