/** Opening an inspection: the team's name, and its roster. */
/** @import { InspectionCommand, ListedTeam, Row } from "#server" */
import { get, orToast } from "../shared/api.js";
import { fill, form, h, select, submit, toast } from "../shared/dom.js";
import { rosterEditor } from "../shared/roster-editor.js";
import { teamBox } from "../shared/saved-teams.js";
import { oneAtATime } from "../shared/taps.js";

/** @param {(command: InspectionCommand) => Promise<unknown>} send */
export function openingForm(send) {
  const roster = rosterEditor();
  /** The editor as it was before anything was typed in it. What was typed is never replaced. */
  let untouched = roster.written();

  /** @param {Row[]} rows */
  function show(rows) {
    roster.show(rows);
    untouched = roster.written();
  }

  /** @param {ListedTeam | null} team */
  async function takeRoster(team) {
    const rows = (team && (await orToast(get("/api/team", { name: team.name })))?.rows) || [];
    if ([untouched, "[]"].includes(roster.written())) show(rows);
    else if (rows.length > 0)
      toast("The saved roster was not loaded, since you have typed one. Clear it and pick the team again.");
  }

  const rules = h("div");
  let offered = "";

  /** The rules that were picked stay, for the next team of the same class. @param {string[]} names the usual first */
  function offerRules(names) {
    if (offered === JSON.stringify(names)) return;
    const before = rules.querySelector("select");
    const picked = before?.selectedIndex ? before.value : undefined;
    const choices = names.map((name) => [name]);
    offered = JSON.stringify(names);
    fill(rules, names.length > 1 && select("Weigh by these rules", "ruleset", choices, picked));
  }

  addEventListener("beforeunload", (event) => roster.written() !== untouched && event.preventDefault());
  const element = form(
    oneAtATime(async ({ team, ruleset }) => {
      const rows = await roster.read();
      if (!rows || !(await send({ type: "open", team, rows, ruleset }))) return;
      for (const option of rules.querySelectorAll("option")) option.defaultSelected = option.selected;
      element.reset();
      show([]);
    }),
    h("h2", {}, "Inspect a team"),
    teamBox("Team", "team", takeRoster),
    rules,
    roster.element,
    submit("Start weighing"),
  );
  return { element, offerRules };
}
