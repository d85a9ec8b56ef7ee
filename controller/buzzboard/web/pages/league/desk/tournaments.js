/** Starting a season or a tournament, changing its name or rules, and reopening a past one. */
/** @import { TournamentView } from "#server" */
/** @import { Actions } from "./main.js" */
import { command, get, orToast } from "../../shared/api.js";
import { openDialog } from "../../shared/dialog.js";
import { button, checkbox, form, h, input, row, select, spread, submit } from "../../shared/dom.js";
import { sameName } from "../../shared/names.js";
import { oneAtATime } from "../../shared/taps.js";
import { linkButton } from "../../shared/widgets.js";
import { savedTeams } from "../../teams/saved-teams.js";
import { listTournaments, tournamentLine } from "../tournaments.js";
import { renameButton, savedTeamPicker } from "./teams.js";

/** @param {string[]} rulesets @param {string} [chosen] */
function rulesChoice(rulesets, chosen) {
  return row(select("Rules", "ruleset", rulesets, chosen), linkButton("Edit", "/rules", "plain"));
}

/** @param {TournamentView | null} open */
function canBeReopenedNote(open) {
  return open && h("p", "quiet", `${open.name} is kept as it is, and can be reopened.`);
}

/** @param {Actions} desk @param {string[]} rulesets @param {TournamentView | null} open */
export function startTournament({ ask }, rulesets, open) {
  ask("New tournament", (close) =>
    form(
      ({ name, ruleset, keep }) => close({ type: "new_tournament", name, ruleset, keep_inspections: !!keep }),
      input("Name", "name", { required: true, maxlength: 80 }),
      rulesChoice(rulesets),
      open && checkbox("Keep the inspections made so far", "keep"),
      canBeReopenedNote(open),
      submit("Start"),
    ),
  );
}

/**
 * Starts a season and enters its teams. The last season's rules and divisions are offered as defaults.
 * @param {Actions} desk @param {string[]} rulesets @param {TournamentView | null} open
 */
export async function startSeason({ send }, rulesets, open) {
  const [saved, tournaments] = await Promise.all([savedTeams(), listTournaments()]);
  if (!tournaments) return;
  const seasons = tournaments.filter((it) => it.format === "season" && it.teams > 0);
  const last = seasons[0] && (await orToast(get("/api/tournament", { tournament: seasons[0].id })))?.tournament;
  const divided = last?.teams.filter((team) => team.division) ?? [];
  const divisionOf = (/** @type {string} */ name) => divided.find((team) => sameName(team.name, name))?.division;
  const picker = savedTeamPicker(saved);
  const teamsInput = h("textarea", { name: "typed", rows: saved.length > 0 ? 2 : 5 });

  /** @param {string} typed */
  function teamsFrom(typed) {
    const teams = picker.chosen();
    for (const name of typed.split("\n").map((line) => line.trim()))
      if (name && !teams.some((team) => sameName(team.name, name))) teams.push({ name });
    return teams;
  }

  openDialog("New season", (close) => {
    /** The new season's id. If its teams are refused, a retry only enters the teams. @type {string | undefined} */
    let begun;
    const start = oneAtATime(async (/** @type {Record<string, string>} */ chosen) => {
      const { name, ruleset, inspect, typed, divide } = chosen;
      const teams = teamsFrom(typed).map((team) => (divide ? { ...team, division: divisionOf(team.name) } : team));
      begun ??= (await send({ type: "new_tournament", format: "season", name, ruleset, inspection: !!inspect }))
        ?.tournament?.id;
      if (!begun) return;
      const enter = () => orToast(command("/api/tournament", { type: "add_teams", teams, if_tournament_id: begun }));
      if (teams.length === 0 || (await enter())) close();
    });
    return form(
      start,
      input("Name", "name", { required: true, maxlength: 80, value: `Season ${seasons.length + 1}` }),
      rulesChoice(rulesets, last?.ruleset),
      picker.element,
      h("label", {}, saved.length > 0 ? "Other teams, one on each line" : "Teams, one on each line", teamsInput),
      divided.length > 0 && checkbox(`Keep the divisions of ${last?.name}`, "divide", true),
      checkbox("Teams must pass inspection", "inspect"),
      canBeReopenedNote(open),
      submit("Start"),
    );
  });
}

/** @param {Actions} desk @param {TournamentView} open */
export function renameTournamentButton(desk, { id, name, format }) {
  return renameButton(desk, `Rename the ${format}`, name, (name) => ({ type: "rename", name, if_tournament_id: id }));
}

/**
 * The rules can be changed only until the games are drawn.
 * @param {Actions} desk @param {string[]} rulesets @param {TournamentView} open
 */
export function rulesLine({ ask }, rulesets, { id, ruleset }) {
  const change = () =>
    ask("Change the rules", (close) =>
      form(
        (chosen) => close({ type: "choose_rules", ruleset: chosen.ruleset, if_tournament_id: id }),
        rulesChoice(rulesets, ruleset),
        h("p", "quiet", "They are taken as they are now. After an edit on the Rules page, choose them here again."),
        submit("Use these rules"),
      ),
    );
  const text = h("p", "quiet", `The rules are ${ruleset}.`);
  return spread(text, button("Change", change, { "aria-label": "Change the rules", class: "plain" }));
}

/** @param {Actions} desk */
export async function openPastTournaments({ ask }) {
  const tournaments = await listTournaments();
  if (!tournaments) return;
  ask("Seasons and tournaments", (close) => {
    const lines = tournaments.map((it) => {
      const reopen = () => close({ type: "reopen", tournament_id: it.id });
      return tournamentLine(it, !it.open && button("Reopen", reopen, { "data-means": `Reopen ${it.id}` }));
    });
    return h("div", {}, lines);
  });
}
