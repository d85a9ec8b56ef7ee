/** An open inspection: the roster filling in, the checklist, and the result. */
/** @import { Check, Inspection, InspectionCommand, Slot } from "#server" */
import { button, fill, form, h, input, submit } from "../shared/dom.js";
import { oneAtATime, redrawing } from "../shared/taps.js";

const COLUMNS = ["number", "position", "name", "pose", "base", "height", "length", "width"];

/** A figure's state, never by colour alone. @param {Slot} slot */
export function standing({ exempt, attempts }) {
  const last = attempts.at(-1);
  if (exempt || !last) return { kind: "", text: exempt ? "exempt" : "–" };
  const marks = `${last.close ? " ≈" : ""}${last.source === "typed" ? " ✎" : ""}`;
  return { kind: last.verdict, text: `${last.verdict === "pass" ? "✓" : "✗"} ${last.grams}${marks}` };
}

export class Roster {
  /** @param {(command: InspectionCommand) => Promise<unknown>} send */
  constructor(send) {
    this.send = send;
    this.editor = h("div", "editor");
    this.element = h("div", "stack");
  }

  /** @param {Inspection} inspection @param {number | null} index null adds a figure */
  edit(inspection, index) {
    const slot = index === null ? null : inspection.slots[index];
    const act = oneAtATime(async (/** @type {InspectionCommand} */ command) => {
      if (await this.send(command)) redrawing(() => fields.remove());
    });
    const cells = () => Object.fromEntries([...new FormData(fields)].map(([name, text]) => [name, String(text)]));
    const fields = form(
      () => act(index !== null ? { type: "edit", index, cells: cells() } : { type: "add", cells: cells() }),
      h(
        "div",
        "spread",
        h("h2", {}, slot?.label ?? "Add a figure"),
        button("Close", () => fill(this.editor), "plain"),
      ),
      slot &&
        slot.attempts.length > 0 &&
        h("p", "quiet", `Attempts: ${slot.attempts.map((tried) => `${tried.grams} g`).join(", ")}`),
      h(
        "div",
        { class: "columns", vars: { column: "90px" } },
        COLUMNS.map((name) => input(name, name, { value: slot?.cells[name], maxlength: 80 })),
      ),
      h(
        "div",
        "row",
        index !== null && !slot?.exempt && button("Weigh next", () => act({ type: "select", index }), "primary"),
        submit("Save", ""),
        index !== null && [
          button("Swap for this figure", () => act({ type: "swap", index, cells: cells() })),
          button("Remove", () => act({ type: "remove", index })),
        ],
      ),
    );
    fill(this.editor, fields);
    this.editor.scrollIntoView({ block: "nearest" });
  }

  /** @param {Inspection} inspection */
  draw(inspection) {
    const { slots, checklist, outstanding, problems } = inspection;
    const faulty = new Set(problems.map((problem) => problem.row));
    const tiles = slots.map((slot, index) => {
      const { kind, text } = standing(slot);
      const label = [
        h("b", "fit", faulty.has(slot.row) && "! ", slot.label.split(" ").slice(0, 2).join(" ")),
        h("span", "fit", text),
      ];
      return button(label, () => this.edit(inspection, index), {
        class: `tile ${kind}`,
        "data-means": `Figure ${index} ${slot.label}`,
        "aria-current": index === inspection.current && "true",
      });
    });
    const tick = (/** @type {Check[]} */ items, /** @type {boolean} */ ok) => this.send({ type: "check", items, ok });
    const weighable = slots.filter((slot) => !slot.exempt);
    const weighed = weighable.filter((slot) => slot.attempts.length);
    fill(
      this.element,
      h(
        "div",
        "spread",
        h("h2", {}, inspection.team),
        h("p", "quiet", `${weighed.length} of ${weighable.length} weighed`),
      ),
      h(
        "div",
        "tiles",
        tiles,
        button("+ Add", () => this.edit(inspection, null), "tile plain"),
      ),
      this.editor,
      h(
        "div",
        "spread",
        h("h3", {}, "By eye"),
        button(
          "All pass",
          () =>
            tick(
              checklist.map((check) => check.item),
              true,
            ),
          "plain",
        ),
      ),
      h(
        "div",
        {},
        checklist.map(({ item, text, ok }) =>
          input(text, item, {
            type: "checkbox",
            checked: ok,
            onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => tick([item], target.checked),
          }),
        ),
      ),
      outstanding.length > 0 &&
        h(
          "ul",
          { class: "bad", id: "outstanding" },
          outstanding.map((line) => h("li", {}, line)),
        ),
      button(
        outstanding.length ? "Finish as not passed" : "Finish: the team passes",
        () => this.send({ type: "finish" }),
        outstanding.length ? "" : "primary",
      ),
    );
  }
}
