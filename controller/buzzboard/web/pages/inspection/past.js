/** The table's earlier inspections. */
/** @import { InspectionCommand } from "#server" */
import { get, orToast } from "../shared/api.js";
import { button, fill, h } from "../shared/dom.js";
import { redrawing } from "../shared/taps.js";

/** @param {HTMLElement} element @param {(command: InspectionCommand) => Promise<unknown>} send */
export async function listPast(element, send) {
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
  redrawing(() => fill(element, rows.length > 0 && h("h3", {}, "Certificates"), rows));
}
