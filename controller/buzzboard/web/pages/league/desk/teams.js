/** The desk's teams: entering them, their inspections, and their seeds. */
/** @import { ListedTeam, TeamView, TournamentView } from "#server" */
/** @import { Actions } from "./main.js" */
import { ApiError, post } from "../../shared/api.js";
import { button, fill, form, h, input, submit } from "../../shared/dom.js";
import { noteLines, takeFile, whyUnread } from "../../teams/list-files.js";
import { teamBox } from "../../teams/saved-teams.js";
import { addSavedTeams, asEntered } from "./saved-teams.js";
import { askForDivisions } from "./season.js";

/** @type {Record<string, string>} */
const INSPECTIONS = {
  passed: "✓ passed",
  failed: "✗ failed",
  open: "being inspected",
  other_rules: "passed under other rules: resume its inspection",
};
/** @type {Record<string, string>} */
const EARLIER = { open: "unfinished", other_rules: "passed under other rules" };

/** What the desk takes from a team's own file. @param {Blob} file */
async function readTeamFile(file) {
  try {
    const { name, short_name, coach, colour } = JSON.parse(await file.text()).team;
    const message = "Its roster and logo are passed over here. Import the file on a table's Teams page for those.";
    return { teams: [{ name, short_name, coach, colour }], notes: [{ code: "team_file", message, passed_over: true }] };
  } catch {
    throw new ApiError("malformed", "That is not a team's file.", 0);
  }
}

/** @param {Actions} desk @param {() => string[]} inspected the teams that have been inspected, and are not entered */
export function entryForm({ send }, inspected) {
  /** @type {ListedTeam | null} */
  let saved = null;
  const [shortBox, coachBox] = [
    input("Short name", "short_name", { maxlength: 12, placeholder: "optional" }),
    input("Coach", "coach", { maxlength: 80 }),
  ];
  const divisionBox = input("Division", "division", {
    maxlength: 80,
    placeholder: "optional",
    list: "known-divisions",
  });
  const divisions = h("datalist", { id: "known-divisions" });
  const isSeason = () => !divisionBox.hidden;
  const picked = (/** @type {ListedTeam | null} */ team) => {
    for (const [label, field] of /** @type {const} */ ([
      [shortBox, "short_name"],
      [coachBox, "coach"],
    ])) {
      const box = /** @type {HTMLInputElement} */ (label.lastElementChild);
      if (box.value === (saved?.[field] ?? "")) box.value = team?.[field] ?? "";
    }
    saved = team;
  };
  const trouble = h("p", { class: "bad", role: "alert" });
  const account = h("div", { role: "status", id: "imported" });
  const importFile = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    if (!file) return;
    fill(trouble);
    fill(account);
    try {
      const copy = await takeFile(target, file);
      const { teams, notes } = await (file.name.endsWith(".json") ? readTeamFile(copy) : post("/api/teams/read", copy));
      fill(account, noteLines(notes));
      if (!(await send({ type: "add_teams", teams }))) fill(trouble, "The list was read, but not entered.");
    } catch (error) {
      fill(trouble, `Nothing was imported. ${whyUnread(error)}`);
    }
  };
  const element = form(
    async ({ name, short_name: short, coach, division }) => {
      const typed = { name, short_name: short || null, coach: coach || null, colour: saved?.colour };
      const team = isSeason() ? { ...(saved && asEntered(saved)), ...typed, division: division || null } : typed;
      if (!(await send({ type: "add_teams", teams: [team] }))) return;
      element.reset();
      saved = null;
    },
    h("div", "row", teamBox("Team", "name", picked, inspected), shortBox, coachBox, divisionBox, submit("Add", "")),
    input("Or import a list with a Team column: CSV, TSV or xlsx. Or a team's file", "file", {
      type: "file",
      onchange: importFile,
    }),
    divisions,
    trouble,
    account,
  );
  const follow = (/** @type {TournamentView} */ { format, teams }) => {
    divisionBox.hidden = format !== "season";
    const names = new Set(teams.flatMap((team) => team.division ?? []));
    divisions.replaceChildren(...[...names].map((value) => h("option", { value })));
  };
  return { element, follow };
}

/** @param {Actions} desk @param {TournamentView} tournament */
export function teamRows(desk, tournament) {
  const { send, ask } = desk;
  const { stage, seeds, inspects } = tournament;
  const isSeason = tournament.format === "season";
  const rank = (/** @type {TeamView} */ team) => (stage === "check_in" ? 0 : seeds.indexOf(team.name) + 1 || 999);
  // A season's seeds mean little until its games are played.
  const canBeSeeded = stage === "seeding" && !(isSeason && tournament.matches.some((match) => !match.result));
  const moveUp = (/** @type {number} */ at) =>
    send({ type: "set_seeds", teams: [...seeds.slice(0, at - 1), seeds[at], seeds[at - 1], ...seeds.slice(at + 1)] });
  const rows = [...tournament.teams]
    .sort((a, b) => rank(a) - rank(b))
    .map((team) => {
      const { name, waiver, withdrawn, inspection } = team;
      const cleared = !inspects || inspection === "passed" || waiver;
      const before = team.inspections.slice(0, -1).map((it) => `${EARLIER[it.status] ?? it.status} at ${it.table}`);
      const history = before.length > 0 ? ` (earlier: ${before.join(", ")})` : "";
      const status = withdrawn
        ? "withdrawn"
        : waiver && inspection !== "passed"
          ? `waived: ${waiver}`
          : (INSPECTIONS[inspection ?? ""] ?? "not inspected") + history;
      const waive = () =>
        ask(`Let ${name} play without passing inspection`, (close) =>
          form(
            ({ reason }) => close({ type: "waive", team: name, reason }),
            input("Reason", "reason", { required: true, maxlength: 300 }),
            submit("Waive"),
          ),
        );
      const withdraw = () =>
        ask(`Withdraw ${name}?`, (close) =>
          h(
            "div",
            "stack",
            h("p", {}, "Its remaining games are forfeited."),
            button("Withdraw", () => close({ type: "withdraw", team: name }), "primary"),
          ),
        );
      const rename = () =>
        ask(`Rename ${name}`, (close) =>
          form(
            (typed) => close({ type: "rename_team", team: name, name: typed.name }),
            input("New name", "name", { required: true, maxlength: 80, value: name }),
            submit("Rename"),
          ),
        );
      const action = (/** @type {string} */ label, /** @type {() => unknown} */ act, classes = "plain") =>
        button(label, act, { class: classes, "data-means": `${label} ${name}` });
      return h(
        "div",
        { class: "line", "data-team": name },
        h(
          "div",
          "grow",
          h(
            "p",
            {},
            h("b", {}, stage !== "check_in" && seeds.includes(name) && `${rank(team)}. `, name),
            " ",
            h("span", "quiet", [team.division, team.coach].filter(Boolean).join(" · ")),
          ),
          (inspects || withdrawn) && h("p", cleared && !withdrawn ? "good" : "bad", status),
        ),
        h(
          "div",
          "actions",
          withdrawn
            ? action("Reinstate", () => send({ type: "reinstate", team: name }))
            : [
                !cleared && action("Waive", waive, ""),
                canBeSeeded &&
                  rank(team) > 1 &&
                  button("↑", () => moveUp(rank(team) - 1), { "aria-label": `Seed ${name} higher`, class: "plain" }),
                button("✎", rename, { "aria-label": `Rename ${name}`, title: "Rename", class: "plain" }),
                stage === "check_in"
                  ? action("Remove", () => send({ type: "remove_team", team: name }))
                  : action("Withdraw", withdraw),
              ],
        ),
      );
    });
  return [
    h("h2", {}, `${rows.length} teams`),
    isSeason &&
      stage !== "bracket" &&
      h(
        "div",
        "row",
        button("Add saved teams", () => addSavedTeams(desk, tournament)),
        rows.length > 1 && button("Divisions", () => askForDivisions(desk, tournament)),
      ),
    stage === "seeding" &&
      tournament.seeds_by_hand &&
      h(
        "div",
        "stack",
        h("p", "bad", "Every seed is now set by hand, and results no longer move them."),
        button("Seed by the standings again", () => send({ type: "set_seeds", teams: [] })),
      ),
    h("div", {}, rows),
  ];
}
