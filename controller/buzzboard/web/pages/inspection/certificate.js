/** A team's certificate, to print. */
/** @import { Server, Slot } from "#server" */
import { get, orToast } from "../shared/api.js";
import { button, h, masthead, sheetTable } from "../shared/dom.js";
import { rulesCalled } from "../shared/names.js";
import { standing } from "./roster.js";

const RESULTS = { passed: "✓ PASSED", failed: "✗ NOT PASSED", open: "UNFINISHED" };

/** @param {string} title @param {Slot[]} slots */
function figures(title, slots) {
  const earlier = (/** @type {Slot} */ { attempts, heavier }) =>
    (heavier ? attempts : attempts.slice(0, -1)).map((tried) => tried.grams).join(", ");
  const rows = slots.map((slot) => [slot.label, standing(slot).text, earlier(slot)]);
  return rows.length > 0 && sheetTable({ title, columns: ["Figure", "Grams", "Earlier"], rows });
}

/** @param {Server["get"]["/api/inspections/{inspection_id}"]["gives"]} inspection */
function certificate(inspection) {
  const { slots, status, superseded_by: later, inspection_id: id } = inspection;
  const attempts = slots.flatMap((slot) => slot.attempts);
  const scales = new Set(
    attempts.map(({ source, scale, calibration }) =>
      source === "scale" ? `${scale}${calibration ? `, calibration ${calibration}` : ""}` : source,
    ),
  );
  const mended = slots.flatMap((slot) => slot.mended.map((change) => `${slot.label}: ${change}`));
  const half = Math.ceil(slots.length / 2);
  return [
    h(
      "div",
      "row no-print",
      h("a", { class: "button", href: "/inspection" }, "Inspection"),
      button("Print", () => print(), "primary"),
      h("a", { class: "button", href: `/api/inspections/${id}/export` }, "Every attempt (CSV)"),
    ),
    h(
      "div",
      "spread outcome",
      h("h2", {}, inspection.team),
      h("b", status === "passed" && !later ? "good" : "bad", later ? "REPLACED" : RESULTS[status]),
    ),
    later &&
      h(
        "p",
        "bad",
        `This result (${RESULTS[status].toLowerCase()}) no longer stands. See `,
        h("a", { href: `/certificate?id=${later}` }, `the team's later inspection, No. ${later}`),
        ".",
      ),
    h(
      "p",
      "quiet",
      `${rulesCalled(inspection.ruleset)}, at most ${inspection.limit} g · ${slots.length} figures · ${inspection.table} · ${new Date(inspection.started).toLocaleString()} by the table's clock · No. ${id}`,
    ),
    h(
      "ul",
      "bad",
      inspection.outstanding.map((line) => h("li", {}, line)),
    ),
    h(
      "div",
      "columns wide",
      figures("Figures", slots.slice(0, half)),
      figures("Figures, continued", slots.slice(half)),
    ),
    figures("Swapped or removed", inspection.withdrawn),
    mended.length > 0 && h("p", { class: "quiet", id: "mended" }, `Mended: ${mended.join("; ")}.`),
    h(
      "p",
      "quiet",
      `Weights from: ${[...scales].join("; ") || "none"}. ≈ marks a weight close to the limit, and ✎ one that was typed.`,
    ),
    h(
      "div",
      {},
      inspection.checklist.map((check) => h("p", {}, `${check.ok ? "✓" : "✗"} ${check.text}`)),
    ),
    h("div", "print-only signatures", h("p", {}, "Inspector"), h("p", {}, "Coach"), h("p", {}, "Date")),
  ];
}

const id = new URLSearchParams(location.search).get("id") || "none";
const found = await orToast(get("/api/inspections/{inspection_id}", { inspection_id: id }));
const body = found
  ? certificate(found)
  : h("a", { href: "/inspection" }, "Choose a certificate on the inspection page.");
document.body.append(h("main", "page certificate", masthead("Certificate of inspection"), body));
