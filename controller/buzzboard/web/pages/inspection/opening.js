/** Opening an inspection: the team's name, and its roster from a file or typed in. */
/** @import { InspectionCommand } from "#server" */
import { ApiError, get, orToast, post } from "../shared/api.js";
import { button, fill, form, h, input, submit } from "../shared/dom.js";
import { oneAtATime, redrawing } from "../shared/taps.js";

const HEADER = "number, position, name\n";

/** @param {(command: InspectionCommand) => Promise<unknown>} send */
export function openingForm(send) {
  /** @type {Blob | null} */
  let file = null;
  const typed = h("textarea", { name: "typed", rows: 5, spellcheck: "false" }, HEADER);
  const findings = h("div", { class: "stack", role: "status", id: "findings" });
  const past = h("div", "stack");

  /** The roster's rows, or null if it cannot be read. */
  async function read() {
    try {
      const { rows, problems } = await post("/api/rosters/read", file ?? new Blob([typed.value]));
      const summary = h(
        "b",
        problems.length ? "bad" : "good",
        `${rows.length} figures, ${problems.length || "no"} problems`.replace(/\b(1 \w+)s/g, "$1"),
      );
      fill(
        findings,
        summary,
        h(
          "ul",
          {},
          problems.map((problem) => h("li", {}, problem.message)),
        ),
      );
      return rows;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(findings, h("b", "bad", `The roster cannot be read. ${error.message}`));
      return null;
    }
  }

  const chooser = input("Roster file: CSV, TSV or xlsx", "file", {
    type: "file",
    onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => {
      file = target.files?.[0] ?? null;
      typed.disabled = file !== null;
      read();
    },
  });
  const element = form(
    oneAtATime(async ({ team }) => {
      const rows = await read();
      if (!rows || !(await send({ type: "open", team, rows }))) return;
      element.reset();
      [file, typed.disabled] = [null, false];
      fill(findings);
    }),
    h("h2", {}, "Inspect a team"),
    input("Team", "team", { required: true, maxlength: 80 }),
    chooser,
    h("label", {}, "Or type or paste it, one figure a line", typed),
    h(
      "p",
      "quiet",
      "Template: ",
      h("a", { href: "/api/rosters/template?format=xlsx" }, "xlsx"),
      " or ",
      h("a", { href: "/api/rosters/template" }, "CSV"),
    ),
    findings,
    h("div", "row", button("Check the roster", read), submit("Start weighing", "primary grow")),
    past,
  );

  async function listPast() {
    const { inspections = [] } = (await orToast(get("/api/inspections"))) ?? {};
    const rows = inspections.map(({ inspection_id: id, team, status }) =>
      h(
        "div",
        "spread",
        h("a", { class: "grow", href: `/certificate?id=${id}` }, team),
        h("b", status === "passed" ? "good" : "bad", status === "open" ? "unfinished" : status),
        button("Resume", () => send({ type: "resume", inspection_id: id }), {
          class: "plain",
          "data-means": `Resume ${id}`,
        }),
      ),
    );
    redrawing(() => fill(past, rows.length > 0 && h("h3", {}, "Certificates"), rows));
  }
  return { element, listPast };
}
