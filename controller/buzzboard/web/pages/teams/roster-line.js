/** One figure's line in the roster's grid. */
/** @import { Problem, Row } from "#server" */
/** @import { Child } from "../shared/types.js" */
import { button, fill, h } from "../shared/dom.js";
import { POSES, POSITIONS } from "./roster-choices.js";

const IN_THE_GRID = ["number", "position", "name", "pose"];
const LONGEST_CELL = 500;

let linesMade = 0;

/**
 * @param {Row} start
 * @param {{changed: () => void, remove: () => void, aside?: (row: Row) => Child}} grid
 */
export function rosterLine(start, { changed, remove, aside }) {
  const cells = { ...start.cells };
  let spilled = start.spilled;
  const place = start.sheet ? `${start.number} of ${start.sheet}` : String(start.number);
  const faults = h("div", { class: "faults bad", id: `roster-faults-${++linesMade}` });
  const beside = h("div", "beside quiet");

  /** @returns {Row} */
  function row() {
    const filled = Object.entries(cells).filter(([, text]) => text);
    return { ...start, cells: Object.fromEntries(filled), spilled };
  }

  const isBlank = () => !Object.values(cells).some(Boolean);
  const drawAside = () => fill(beside, aside && !isBlank() && aside(row()));

  /** It has no name, so a form around the grid does not take it for a field of its own. @param {string} column */
  const cell = (column) => ({
    "data-column": column,
    "aria-label": `Row ${place} ${column}`,
    "aria-describedby": faults.id,
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
      cells[column] = target.value.replace(/\s+/g, " ").trim();
      drawAside();
      changed();
    },
  });

  /** @param {string} column @param {Record<string, string>} [more] */
  const text = (column, more) =>
    h("input", {
      ...cell(column),
      value: cells[column],
      maxlength: LONGEST_CELL,
      autocomplete: "off",
      spellcheck: "false",
      enterkeyhint: "next",
      ...more,
    });

  /** @param {string} column @param {string[][]} usual */
  function choice(column, usual) {
    const given = cells[column] ?? "";
    const choices = usual.some(([value]) => value === given) ? usual : [...usual, [given, given]];
    const options = choices.map(([value, words]) => new Option(words, value, value === given, value === given));
    return h("select", cell(column), options);
  }

  function acceptAsShown() {
    spilled = false;
    number.focus();
    changed();
  }

  /** @param {Problem[]} problems */
  function mark(problems) {
    element.classList.toggle("faulty", problems.length > 0);
    fill(
      faults,
      problems.map((problem) => h("p", {}, problem.message)),
      spilled && button("It is right as shown", acceptAsShown, { class: "plain", "data-means": `Accept ${place}` }),
    );
  }

  const number = text("number", { inputmode: "numeric", placeholder: "No." });
  const others = Object.keys(cells).filter((column) => !IN_THE_GRID.includes(column));
  const element = h(
    "div",
    "roster-line",
    h("div", "first-half", h("span", "place quiet", start.number), number, choice("position", POSITIONS)),
    h(
      "div",
      "second-half",
      text("name", { placeholder: "Name" }),
      choice("pose", POSES),
      button("✕", remove, { class: "plain remove", "aria-label": `Remove row ${place}` }),
    ),
    others.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, `Also ${others.join(", ")}`),
        h(
          "div",
          { class: "columns", vars: { column: "80px" } },
          others.map((column) => h("label", {}, column, text(column))),
        ),
      ),
    beside,
    faults,
  );
  drawAside();
  return { element, row, isBlank, mark, focus: () => number.focus() };
}
