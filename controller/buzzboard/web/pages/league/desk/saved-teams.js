/** Entering the table's saved teams: all of them, or those that stay ticked. */
/** @import { ListedTeam, NewTeam, TournamentView } from "#server" */
/** @import { Actions } from "./main.js" */
import { button, form, h, input, submit, toast } from "../../shared/dom.js";
import { sameName } from "../../shared/names.js";
import { savedTeams } from "../../teams/saved-teams.js";

/** Its roster stays with the table, which gives it to each game. @param {ListedTeam} team @returns {NewTeam} */
export function asEntered({ name, short_name, coach, colour, logo }) {
  return { name, short_name, coach, colour, logo, saved: true };
}

/** @param {ListedTeam[]} teams */
export function savedTeamPicker(teams) {
  const labels = teams.map((team) => input(team.name, "", { type: "checkbox", checked: true }));
  const boxes = labels.map((label) => /** @type {HTMLInputElement} */ (label.firstElementChild));
  const tick = (/** @type {boolean} */ checked) => () => {
    for (const box of boxes) box.checked = checked;
  };
  const heading = h(
    "div",
    "spread",
    h("h3", "grow", "Saved teams"),
    button("All", tick(true), "plain"),
    button("None", tick(false), "plain"),
  );
  return {
    element: teams.length > 0 && h("div", "stack", heading, h("div", "columns saved-teams", labels)),
    chosen: () => teams.filter((_, index) => boxes[index].checked).map(asEntered),
  };
}

/** @param {Actions} desk @param {TournamentView} tournament */
export async function addSavedTeams({ ask }, { teams }) {
  const names = teams.flatMap((team) => [team.name, ...team.former_names]);
  const others = (await savedTeams()).filter((saved) => !names.some((name) => sameName(name, saved.name)));
  if (others.length === 0) return toast("There is no saved team here that is not entered.");
  const { element, chosen } = savedTeamPicker(others);
  ask("Add saved teams", (close) =>
    form(
      () => (chosen().length > 0 ? close({ type: "add_teams", teams: chosen() }) : toast("Tick at least one team.")),
      element,
      submit("Add"),
    ),
  );
}
