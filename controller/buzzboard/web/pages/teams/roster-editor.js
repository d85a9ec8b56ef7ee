/** A roster in a grid, filled by typing, from a file or by a paste, with what the table finds wrong with it. */
/** @import { Note, Row } from "#server" */
/** @import { Child } from "../shared/types.js" */
import { ApiError, post } from "../shared/api.js";
import { button, fill, h } from "../shared/dom.js";
import { plural } from "../shared/widgets.js";
import { fileInput, noteLines, whyUnread } from "./list-files.js";
import { lastNumber, rosterGrid } from "./roster-grid.js";

const PAUSE_IN_TYPING_MS = 400;
const MOST_ROWS = 200;

/** @param {{aside?: (row: Row) => Child}} [options] `aside` gives what to show beside a figure */
export function rosterEditor({ aside } = {}) {
  const grid = rosterGrid({ aside, changed: checkSoon, removed: offerUndo });
  const [notes, trouble, summary, undo] = [h("div", "notes"), h("b", "bad"), h("b"), h("span")];
  const pasted = h("textarea", { rows: 2, spellcheck: "false", placeholder: "14 WR Example" });
  let timer = 0;
  /** Rises with each change, so that a late answer about older rows is ignored. */
  let version = 0;
  /** The file or the paste that is being read. @type {Promise<unknown>} */
  let loading = Promise.resolve();

  function checkSoon() {
    version++;
    fill(trouble);
    fill(undo);
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_IN_TYPING_MS);
  }

  /** Whether the table could check the rows, whatever it found. */
  async function check() {
    clearTimeout(timer);
    const [rows, asked] = [grid.rows(), version];
    try {
      const { problems } = rows.length > 0 ? await post("/api/rosters/check", { rows }) : { problems: [] };
      if (asked !== version) return true;
      grid.mark(problems);
      summary.className = problems.length > 0 ? "bad" : "good";
      const found = plural(problems.length || "no", "problem");
      fill(summary, rows.length > 0 && `${plural(rows.length, "figure")}, ${found}`);
      return true;
    } catch (error) {
      summary.className = "bad";
      fill(summary, `The roster cannot be checked. ${whyUnread(error)}`);
      return false;
    }
  }

  /** Start again, from these rows. @param {Row[]} rows */
  function show(rows) {
    pasted.value = "";
    replace(rows);
  }

  /** @param {Row[]} rows @param {Note[]} [listNotes] */
  function replace(rows, listNotes = []) {
    version++;
    grid.show(rows);
    fill(notes, noteLines(listNotes));
    for (const part of [trouble, summary, undo]) fill(part);
    check();
  }

  /** @param {Row[]} rows as they were, before some were taken out */
  function offerUndo(rows) {
    fill(undo, rows.length > 0 && button("Undo", () => replace(rows), "plain"));
  }

  /**
   * Gives the notes on how the list was read, or null after saying why it was not.
   * @param {Blob | Promise<Blob>} list @param {() => Row[]} kept the rows that stay, above the new ones
   */
  async function load(list, kept) {
    try {
      const answer = await post("/api/rosters/read", await list);
      const rows = [...kept(), ...answer.rows];
      if (rows.length > MOST_ROWS) throw new ApiError("too_large", `It has more than ${MOST_ROWS} figures.`, 0);
      const before = grid.rows();
      const replaced = before.length > kept().length;
      replace(rows, answer.notes);
      if (replaced) offerUndo(before);
      if (answer.rows.length === 0) notes.prepend(h("p", "bad", "The list has no figures."));
      return answer.notes;
    } catch (error) {
      fill(notes);
      fill(trouble, `The list cannot be read. ${whyUnread(error)}`);
      return null;
    }
  }

  async function loadPasted() {
    const text = pasted.value;
    if (!text.trim()) return [];
    // Blank lines go first, so that the new rows' numbers continue from the grid's last.
    const listNotes = await load(new Blob(["\n".repeat(lastNumber(grid.rows())), text]), grid.rows);
    if (listNotes) pasted.value = pasted.value.replace(text, "");
    return listNotes;
  }

  /** Waits for any list that is being read, so that a double tap adds the text once. @param {typeof loadPasted} next */
  function inTurn(next) {
    const loaded = loading.then(next);
    loading = loaded;
    return loaded;
  }

  const addPasted = () => inTurn(loadPasted);

  /** The rows as they now stand, or null after saying why not. */
  async function read() {
    const listNotes = await addPasted();
    const unseenLoss = listNotes?.some((note) => note.passed_over);
    if (unseenLoss) fill(trouble, "Look at what was passed over, then try again.");
    const nothingRead = trouble.hasChildNodes() && grid.rows().length === 0;
    if (listNotes && !unseenLoss && !nothingRead && (await check())) return grid.rows();
    findings.scrollIntoView({ block: "nearest" });
    return null;
  }

  /** Several cells, pasted into one, are a list. @param {ClipboardEvent} event */
  function pasteList(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    pasted.value = [pasted.value, text].filter((part) => part.trim()).join("\n");
    addPasted();
  }

  function clear() {
    const before = grid.rows();
    show([]);
    offerUndo(before);
  }

  const chooser = fileInput("Roster file: CSV, TSV or xlsx", (copy) => inTurn(() => load(copy, () => [])));
  const templates = h(
    "p",
    "quiet",
    "Template: ",
    h("a", { href: "/api/rosters/template?format=xlsx" }, "xlsx"),
    " or ",
    h("a", { href: "/api/rosters/template" }, "CSV"),
  );
  const findings = h("div", { class: "stack", role: "status", id: "findings" }, trouble, summary, notes);
  const element = h(
    "div",
    { class: "stack roster-editor", onpaste: pasteList },
    chooser,
    templates,
    findings,
    h("p", "quiet", "Each figure's number, position, name and pose:"),
    grid.element,
    h("label", {}, "Or type or paste a list, one figure a line", pasted),
    h("div", "row", button("Put the list in the grid", addPasted), button("Clear", clear, "plain"), undo),
  );
  return { element, read, show, written: () => JSON.stringify(grid.rows()) + pasted.value };
}
