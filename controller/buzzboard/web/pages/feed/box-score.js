/** A final's box score on a television: two tables at a time and a few rows of each, until all has had its turn. */
/** @import { Sheet } from "../shared/types.js" */
import { fill, h, sheetTable } from "../shared/dom.js";

const ROWS = 7;
const TURN_MS = 7000;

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

/** A shorter table stays while the one beside it turns. @param {Sheet[]} sheets */
function turnsOf(sheets) {
  const turns = [];
  for (let first = 0; first < sheets.length; first += 2) {
    const pair = sheets.slice(first, first + 2).map(pagesOf);
    for (let page = 0; page < Math.max(...pair.map((pages) => pages.length)); page += 1)
      turns.push(pair.map((pages) => pages[Math.min(page, pages.length - 1)]));
  }
  return turns;
}

/** @param {Sheet[]} sheets */
export function boxScore(sheets) {
  const element = h("div", "box-score");
  const turns = turnsOf(sheets);
  const show = (/** @type {number} */ turn) => {
    fill(
      element,
      turns[turn].map((sheet) => sheetTable(sheet, { fitted: true })),
    );
    if (turns.length > 1) setTimeout(() => element.isConnected && show((turn + 1) % turns.length), TURN_MS);
  };
  if (turns.length > 0) show(0);
  return element;
}
