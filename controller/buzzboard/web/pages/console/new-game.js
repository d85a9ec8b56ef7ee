/** The form that starts a game. */
/** @import { Command, Game } from "../shared/types.js" */
import { get, orToast } from "../shared/api.js";
import { button, fill, form, h, input, SIDES, scoreLine, select, submit, USUAL_COLOURS } from "../shared/dom.js";
import { logoPicker } from "../shared/logo-picker.js";

/** @param {string} name */
function sameWay(name) {
  return name.toLowerCase().replace(/\s+/g, " ");
}

/** @param {() => Game | null} onTheTable @param {(command: Command) => unknown} send */
export async function newGameForm(onTheTable, send) {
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
  const looks = SIDES.flatMap((side) => [
    input(`Short name, ${side}`, `${side}_short_name`, {
      maxlength: 12,
      placeholder: "for where the name has no room",
    }),
    logoPicker(`Logo, ${side}`, `${side}_logo`),
  ]);
  const named = (/** @type {string} */ name) => [name, name[0].toUpperCase() + name.slice(1)];
  const question = h("div", { class: "stack", role: "alert" });

  /** A game that is not over is put away only once the coach has been asked about that very game. @param {Record<string, string>} values @param {string} [agreedTo] */
  function start(values, agreedTo) {
    const game = onTheTable();
    const [home, away] = SIDES.map((side) => ({
      name: values[side],
      colour: values[`${side}_colour`],
      short_name: values[`${side}_short_name`] || undefined,
      logo: values[`${side}_logo`] || undefined,
    }));
    if (sameWay(home.name) === sameWay(away.name)) {
      fill(question, h("p", "bad", `Both teams are called ${home.name}, so nobody could tell them apart. Rename one.`));
    } else if (game && !game.winner && game.game_id !== agreedTo) {
      fill(
        question,
        h("p", "bad", `The game on the table is not over: ${scoreLine(game)}. It would stay under Past games.`),
        button("Put it away, and start", () => start(values, game.game_id), "primary"),
      );
    } else {
      send({ type: "new_game", sport: values.sport, ruleset: values.ruleset, clocks: !!values.clocks, home, away });
    }
    question.scrollIntoView({ block: "nearest" });
  }

  const element = form(
    (values) => start(values),
    teams,
    h("details", {}, h("summary", {}, "Short names and logos"), h("div", "stack", looks)),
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
    question,
  );
  element.addEventListener("input", () => fill(question));
  return element;
}
