/** Opening an inspection: the team's name, and its roster. */
/** @import { InspectionCommand } from "#server" */
import { form, h, input, submit } from "../shared/dom.js";
import { rosterEditor } from "../shared/roster-editor.js";
import { oneAtATime } from "../shared/taps.js";

/** @param {(command: InspectionCommand) => Promise<unknown>} send */
export function openingForm(send) {
  const roster = rosterEditor();
  const element = form(
    oneAtATime(async ({ team }) => {
      const rows = await roster.read();
      if (!rows || !(await send({ type: "open", team, rows }))) return;
      element.reset();
      roster.show([]);
    }),
    h("h2", {}, "Inspect a team"),
    input("Team", "team", { required: true, maxlength: 80 }),
    roster.element,
    submit("Start weighing"),
  );
  return element;
}
