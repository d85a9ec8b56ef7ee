/** What the leaders' page and a team's page share. */
/** @import { Child, Sheet } from "../../shared/types.js" */
import { asApiError } from "../../shared/api.js";
import { fill, h, masthead, sheetTable } from "../../shared/dom.js";
import { redrawIfChanged } from "../../shared/redraw.js";
import { outageNotice } from "../outage.js";
import { followHall } from "../parts.js";

const RETRY_MS = 2000;
const NAMES_A_TEAM = ["Team", "Opponent"];
const NAMES = [...NAMES_A_TEAM, "Figure"];

export const query = new URLSearchParams(location.search);
/** With no id in its address, a page follows whichever season or tournament is open. */
export const which = { tournament: query.get("tournament") || "" };

/** @param {string} path @param {Record<string, string>} parameters */
export function address(path, parameters) {
  const given = String(new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)));
  return given ? `${path}?${given}` : path;
}

/** @param {string} label @param {string} path @param {Record<string, string>} parameters */
export function link(label, path, parameters) {
  return h("a", { class: "button plain", href: address(path, parameters) }, label);
}

/** @param {string} team @param {string} tournament */
export function teamLink(team, tournament) {
  return h("a", { href: address("/team", { tournament, team }) }, team);
}

/** Each team's name in it leads to that team's page. @param {Sheet} sheet @param {string} tournament @param {...Child} more */
export function sheetCard(sheet, tournament, ...more) {
  const table = sheetTable(sheet);
  sheet.columns.forEach((column, index) => {
    const isNumber = sheet.rows.some((row) => typeof row[index] === "number");
    table.querySelectorAll(`tr > :nth-child(${index + 1})`).forEach((cell, line) => {
      const team = line > 0 && NAMES_A_TEAM.includes(column) && cell.textContent;
      cell.classList.toggle("number", isNumber);
      cell.classList.toggle("name", NAMES.includes(column));
      if (team) fill(cell, teamLink(team, tournament));
    });
  });
  return h("div", "card sheet", table, more);
}

/**
 * Keeps the page in step with an answer, which is asked for again whenever the desk has news.
 * @template Answer
 * @param {string} title for when there is nothing to show
 * @param {() => Promise<Answer>} ask
 * @param {(answer: Answer) => Child[]} draw
 * @returns {() => void} asks again
 */
export function follow(title, ask, draw) {
  const [outage, content] = [h("div", "no-print"), h("div", "stack")];
  document.body.append(h("main", "page", outage, content));
  let [asking, outdated] = [false, false];

  async function refresh() {
    outdated = true;
    if (asking) return;
    asking = true;
    while (outdated) {
      outdated = false;
      try {
        const answer = await ask();
        redrawIfChanged(content, answer, () => fill(content, draw(answer)));
      } catch (error) {
        const { message, status } = asApiError(error);
        const wayOn = link("Standings and results", "/bracket", {});
        if (status === 404 || !content.firstChild)
          redrawIfChanged(content, message, () => fill(content, masthead(title, wayOn), h("p", "quiet", message)));
        if (status !== 404) {
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
          outdated = true;
        }
      }
    }
    asking = false;
  }

  followHall(({ fault }, changed) => {
    if (changed.has("broker")) fill(outage, outageNotice(fault));
    if (changed.has("tournament")) refresh();
  });
  return refresh;
}
