/** The table's inspections: each team's standing result, with the earlier ones under it. */
/** @import { InspectionCommand, PastInspection } from "#server" */
import { get, orToast } from "../shared/api.js";
import { button, fill, h } from "../shared/dom.js";
import { redrawing } from "../shared/taps.js";

const RESULTS = { passed: "passed", failed: "failed", open: "unfinished" };

/** @param {HTMLElement} element @param {(command: InspectionCommand) => Promise<unknown>} send */
export async function listPast(element, send) {
  const { inspections = [] } = (await orToast(get("/api/inspections"))) ?? {};
  const line = (/** @type {PastInspection} */ { inspection_id: id, team, status, superseded }) =>
    h(
      "div",
      "spread past",
      h("a", { class: "grow", href: `/certificate?id=${id}` }, team),
      superseded
        ? h("span", "quiet", `was ${RESULTS[status]}`)
        : h("b", status === "passed" ? "good" : "bad", RESULTS[status]),
      button("Resume", () => send({ type: "resume", inspection_id: id }), {
        class: "plain",
        "data-means": `Resume ${id}`,
      }),
    );
  const rows = inspections
    .filter((it) => !it.superseded)
    .map((standing) => {
      const earlier = inspections.filter((it) => standing.earlier.includes(it.inspection_id));
      const summary = h("summary", { "data-means": `Earlier ${standing.inspection_id}` }, "Earlier inspections");
      return h("div", {}, line(standing), earlier.length > 0 && h("details", "earlier", summary, earlier.map(line)));
    });
  redrawing(() => fill(element, rows.length > 0 && h("h3", {}, "Certificates"), rows));
}
