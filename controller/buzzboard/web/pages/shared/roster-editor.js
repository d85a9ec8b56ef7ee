/** A roster, from a file or typed in, with what the table finds wrong with it. */
/** @import { Row } from "#server" */
import { ApiError, post } from "./api.js";
import { button, fill, h, input } from "./dom.js";

const HEADER = "number, position, name\n";

export function rosterEditor() {
  /** @type {Blob | null} */
  let file = null;
  const typed = h("textarea", { name: "typed", rows: 5, spellcheck: "false" }, HEADER);
  const findings = h("div", { class: "stack", role: "status", id: "findings" });

  /** The roster's rows, or null if it cannot be read. */
  async function read() {
    try {
      const { rows, problems } = await post("/api/rosters/read", file ?? new Blob([typed.value]));
      const words = `${rows.length} figures, ${problems.length || "no"} problems`.replace(/\b(1 \w+)s/g, "$1");
      const list = problems.map((problem) => h("li", {}, problem.message));
      fill(findings, h("b", problems.length ? "bad" : "good", words), h("ul", {}, list));
      return rows;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(findings, h("b", "bad", `The roster cannot be read. ${error.message}`));
      return null;
    }
  }

  /** Start again, from these rows. @param {Row[]} rows */
  function show(rows) {
    const lines = rows.map(({ cells }) => [cells.number, cells.position, cells.name].join(", "));
    [file, typed.disabled, typed.value] = [null, false, HEADER + lines.join("\n")];
    fill(findings);
  }

  const chooser = input("Roster file: CSV, TSV or xlsx", "file", {
    type: "file",
    onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => {
      file = target.files?.[0] ?? null;
      typed.disabled = file !== null;
      read();
    },
  });
  const templates = h(
    "p",
    "quiet",
    "Template: ",
    h("a", { href: "/api/rosters/template?format=xlsx" }, "xlsx"),
    " or ",
    h("a", { href: "/api/rosters/template" }, "CSV"),
  );
  const typing = h("label", {}, "Or type or paste it, one figure a line", typed);
  const element = h("div", "stack", chooser, typing, templates, findings, button("Check the roster", read));
  return { element, read, show };
}
