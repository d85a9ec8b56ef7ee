/** The form that starts a game. */
/** @import { Command } from "../shared/types.js" */
import { get, orToast } from "../shared/api.js";
import { form, h, input, SIDES, select, submit, USUAL_COLOURS } from "../shared/dom.js";

/** @param {(command: Command) => unknown} send */
export async function newGameForm(send) {
  const choices = await orToast(get("/api/rulesets"));
  if (!choices) return null;
  const teams = SIDES.map((side) =>
    h(
      "div",
      "team-entry",
      input(side === "home" ? "Home team" : "Visitors", side, { required: true, maxlength: 80, list: "teams" }),
      input("Colour", `${side}_colour`, { type: "color", value: USUAL_COLOURS[side] }),
    ),
  );
  const named = (/** @type {string} */ name) => [name, name[0].toUpperCase() + name.slice(1)];
  return form(
    (values) => {
      const [home, away] = SIDES.map((side) => ({ name: values[side], colour: values[`${side}_colour`] }));
      send({ type: "new_game", sport: values.sport, ruleset: values.ruleset, clocks: !!values.clocks, home, away });
    },
    teams,
    h(
      "datalist",
      { id: "teams" },
      (choices.teams ?? []).map((name) => h("option", { value: name })),
    ),
    h(
      "div",
      "row",
      select("Sport", "sport", choices.sports.map(named)),
      select(
        "Rules",
        "ruleset",
        choices.rulesets.map((name) => [name]),
      ),
    ),
    input("Play on the clock", "clocks", { type: "checkbox" }),
    submit("Start the game"),
  );
}
