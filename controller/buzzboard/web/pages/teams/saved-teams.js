/** Picking a saved team by its name, in any form. */
/** @import { ListedTeam } from "#server" */
import { get, randomId } from "../shared/api.js";
import { controlIn, fillDatalist, h, input } from "../shared/dom.js";
import { sameName } from "../shared/names.js";

/** Empty on an arena, which saves no teams. @returns {Promise<ListedTeam[]>} */
export function savedTeams() {
  return get("/api/teams").then(
    ({ teams }) => teams,
    () => [],
  );
}

/**
 * An input for a team's name that suggests the saved teams.
 * @param {string} label @param {string} name
 * @param {(team: ListedTeam | null) => unknown} picked called when the name becomes a saved team's, or stops being one
 * @param {() => string[]} [more] other names to offer
 */
export function teamNameInput(label, name, picked, more = () => []) {
  const list = h("datalist", { id: `teams-${randomId()}` });
  const element = input(label, name, { required: true, maxlength: 80, list: list.id });
  const box = controlIn(element);
  /** @type {ListedTeam[]} */
  let teams = [];
  /** @type {string | undefined} */
  let current;

  function match() {
    const team = teams.find((each) => sameName(each.name, box.value)) ?? null;
    if (team?.name === current) return;
    current = team?.name;
    picked(team);
  }

  async function load() {
    teams = await savedTeams();
    fillDatalist(list, [...teams.map((team) => team.name), ...more()]);
    match();
  }

  box.addEventListener("input", match);
  box.addEventListener("focus", load);
  addEventListener("reset", ({ target }) => {
    if (target === box.form) current = undefined;
  });
  load();
  return h("div", "grow", element, list);
}
