/** What the hall's three pages share. */
/** @import { Json } from "../shared/types.js" */
import { h, sheetTable } from "../shared/dom.js";
import { live } from "../shared/live.js";

/** @typedef {{desk: Json, tournament: Json | null, tables: Json[], fault: string | null}} Overview */

/** @param {(overview: Overview, changed: Set<string>) => void} draw */
export function followHall(draw) {
  /** @type {Map<string, any>} */
  const topics = new Map();
  const changed = new Set();
  const drawn = () => {
    const desk = topics.get("tournament") ?? {};
    const tables = [...topics].flatMap(([topic, data]) => (topic.startsWith("tables/") ? [data] : []));
    tables.sort((a, b) => a.table.localeCompare(b.table, "en", { numeric: true }));
    draw({ desk, tournament: desk.tournament ?? null, tables, fault: topics.get("broker")?.fault ?? null }, changed);
    changed.clear();
  };
  const take = (/** @type {string} */ topic, /** @type {any} */ data) => {
    topics.set(topic, data);
    changed.add(topic);
  };
  live("/live/hall", take, { drawn });
}

/** @param {...string} pages */
export function links(...pages) {
  return pages.map((name) => h("a", { class: "button plain", href: `/${name.toLowerCase()}` }, name));
}

/** @param {Json} match */
export function title(match) {
  return `${match.home ?? "?"} v ${match.away ?? "?"}`;
}

/** Where a match stands, in words. @param {Json} match */
export function progress({ progress: kind, table, result }) {
  if (!result) {
    const words = {
      queued: "Waiting",
      held: "Held back",
      not_inspected: "Awaits inspection",
      offered: `Go to ${table}`,
      playing: `On ${table}`,
      unknown: "",
    };
    return words[/** @type {"held"} */ (kind)];
  }
  return ["played", "paper"].includes(result.how) ? `${result.home_score}-${result.away_score}` : result.how;
}

/** @param {Json} tournament */
export function standingsTable({ standings, seeds, seeds_by_hand: byHand }) {
  const columns = ["#", "Team", "Won", "Lost", "For", "Against", "Decided by", ...(byHand ? ["Seed, by hand"] : [])];
  const rows = standings.map((/** @type {Json} */ place, /** @type {number} */ index) =>
    [
      String(index + 1),
      place.team,
      place.wins,
      place.losses,
      place.points_for,
      place.points_against,
      place.decided_by,
      seeds.indexOf(place.team) + 1 || "",
    ].slice(0, columns.length),
  );
  return h("div", "card", sheetTable({ title: "Standings", columns, rows }));
}

/** @param {Json} tournament */
export function championBanner({ champion }) {
  return champion && h("p", "card primary champion", h("span", {}, "Champion"), h("b", {}, champion));
}

export function exportLinks() {
  const formats = {
    results: "Results (CSV)",
    standings: "Standings (CSV)",
    bracket: "Bracket (CSV)",
    json: "All (JSON)",
  };
  return Object.entries(formats).map(([format, label]) =>
    h("a", { class: "button plain", href: `/api/tournament/export?format=${format}` }, label),
  );
}
