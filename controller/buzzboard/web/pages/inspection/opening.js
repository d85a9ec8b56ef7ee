/** Opening an inspection: the team's name, and its roster. */
/** @import { InspectionCommand, ListedTeam } from "#server" */
import { get, orToast } from "../shared/api.js";
import { form, h, submit } from "../shared/dom.js";
import { rosterEditor } from "../shared/roster-editor.js";
import { teamBox } from "../shared/saved-teams.js";
import { oneAtATime } from "../shared/taps.js";

/** @param {(command: InspectionCommand) => Promise<unknown>} send */
export function openingForm(send) {
  const roster = rosterEditor();
  /** The saved roster that is in the editor, so that one which was typed is never replaced. */
  let taken = "[]";

  /** @param {ListedTeam | null} team */
  async function takeRoster(team) {
    const rows = (team && (await orToast(get("/api/team", { name: team.name })))?.rows) || [];
    const now = JSON.stringify(await roster.read());
    if (now !== taken && now !== "[]") return;
    roster.show(rows);
    taken = JSON.stringify(await roster.read());
  }

  const element = form(
    oneAtATime(async ({ team }) => {
      const rows = await roster.read();
      if (!rows || !(await send({ type: "open", team, rows }))) return;
      element.reset();
      roster.show([]);
    }),
    h("h2", {}, "Inspect a team"),
    teamBox("Team", "team", takeRoster),
    roster.element,
    submit("Start weighing"),
  );
  return element;
}
