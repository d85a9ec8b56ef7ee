/** The roster's grid: a line for each figure, and always a blank one at the end. */
/** @import { Problem, Row } from "#server" */
/** @import { Child } from "../shared/types.js" */
import { fill, h } from "../shared/dom.js";
import { rosterLine } from "./roster-line.js";

/** @param {{changed: () => void, removed: (before: Row[]) => void, aside?: (row: Row) => Child}} editor */
export function rosterGrid({ changed, removed, aside }) {
  /** @type {ReturnType<typeof rosterLine>[]} */
  let lines = [];
  const element = h("div", { class: "roster-grid", role: "group", "aria-label": "Figures", onkeydown: enterGoesDown });

  const rows = () => lines.filter((line) => !line.isBlank()).map((line) => line.row());

  /** @param {Row} row */
  function add(row) {
    const line = rosterLine(row, { aside, changed: edited, remove: () => remove(line) });
    const before = lines.at(-1)?.row().sheet ?? "";
    if (row.sheet && row.sheet !== before) element.append(h("h3", {}, row.sheet));
    lines.push(line);
    element.append(line.element);
  }

  function endWithBlank() {
    if (lines.at(-1)?.isBlank()) return;
    add({ number: lastNumber(lines.map((line) => line.row())) + 1, cells: {}, sheet: "", spilled: false });
  }

  function edited() {
    endWithBlank();
    changed();
  }

  /** @param {ReturnType<typeof rosterLine>} line */
  function remove(line) {
    const [before, at] = [rows(), lines.indexOf(line)];
    lines.splice(at, 1);
    line.element.remove();
    edited();
    if (!line.isBlank()) removed(before);
    // Not a field, which would bring up a phone's keyboard.
    lines[Math.min(at, lines.length - 1)].element.querySelector("button")?.focus();
  }

  /** It would otherwise send the form around the grid. @param {KeyboardEvent} event */
  function enterGoesDown(event) {
    const { key, target } = event;
    if (key !== "Enter" || !(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    event.preventDefault();
    lines[lines.findIndex((line) => line.element.contains(target)) + 1]?.focus();
  }

  /** @param {Row[]} given */
  function show(given) {
    lines = [];
    fill(element);
    given.forEach(add);
    endWithBlank();
  }

  /** Put each problem by its row. @param {Problem[]} problems */
  function mark(problems) {
    for (const line of lines) {
      const { number, sheet } = line.row();
      line.mark(problems.filter((problem) => problem.row === number && problem.sheet === sheet));
    }
  }

  show([]);
  return { element, rows, show, mark };
}

/** @param {Row[]} rows */
export function lastNumber(rows) {
  return Math.max(0, ...rows.map((row) => row.number));
}
