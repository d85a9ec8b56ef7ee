/** The form that starts a game. */
/** @import { ListedTeam } from "#server" */
/** @import { Command, Game, Side } from "../../shared/types.js" */
import { command, get, orToast } from "../../shared/api.js";
import { button, fill, form, h, input, select, submit } from "../../shared/dom.js";
import { sameName } from "../../shared/names.js";
import { DEFAULT_COLORS } from "../../teams/appearance.js";
import { logoPicker } from "../../teams/logo-picker.js";
import { teamBox } from "../../teams/saved-teams.js";
import { isFinal, SIDES, scoreLine } from "../game.js";

/**
 * One team's part of the form. A saved team brings its own looks, and one that has none keeps those it is given here.
 * @param {Side} side
 */
function teamFields(side) {
  /** @type {ListedTeam | null} */
  let saved = null;
  let colourIsChosen = false;
  const colourBox = h("input", { type: "color", name: `${side}_colour`, value: DEFAULT_COLORS[side] });
  colourBox.addEventListener("input", () => {
    colourIsChosen = true;
  });
  const nameBox = teamBox(side === "home" ? "Home team" : "Visitors", side, (team) => {
    saved = team;
    if (!colourIsChosen) colourBox.value = team?.colour ?? DEFAULT_COLORS[side];
  });

  /** @param {Record<string, string>} values */
  function sheet(values) {
    const [short, logo] = [values[`${side}_short_name`], values[`${side}_logo`]];
    return { name: values[side], colour: colourBox.value, short_name: short || undefined, logo: logo || undefined };
  }

  /** @param {Record<string, string>} values */
  function remember(values) {
    const { name, colour, short_name: short, logo } = sheet(values);
    const news = {
      colour: colourIsChosen && !saved?.colour ? colour : undefined,
      short_name: saved?.short_name ? undefined : short,
      logo: saved?.logo ? undefined : logo,
    };
    if (Object.values(news).some(Boolean))
      orToast(command("/api/teams", { type: "save_team", name: saved?.name ?? name, ...news }));
  }

  const looks = [
    input(`Short name, ${side}`, `${side}_short_name`, {
      maxlength: 12,
      placeholder: "for where the name has no room",
    }),
    logoPicker(`Logo, ${side}`, `${side}_logo`),
  ];
  return { entry: h("div", "team-entry", nameBox, h("label", {}, "Colour", colourBox)), looks, sheet, remember };
}

/** @param {() => Game | null} onTheTable @param {(newGame: Command) => unknown} send */
export async function newGameForm(onTheTable, send) {
  const choices = await orToast(get("/api/rulesets"));
  if (!choices) return null;
  const teams = SIDES.map(teamFields);
  const named = (/** @type {string} */ name) => [name, name[0].toUpperCase() + name.slice(1)];
  const question = h("div", { class: "stack", role: "alert" });

  /** A game that is not over is put away only once the coach has been asked about that very game. @param {Record<string, string>} values @param {string} [agreedTo] */
  function start(values, agreedTo) {
    const game = onTheTable();
    const [home, away] = teams.map((team) => team.sheet(values));
    if (sameName(home.name, away.name)) {
      fill(question, h("p", "bad", `Both teams are called ${home.name}, so nobody could tell them apart. Rename one.`));
    } else if (game && !isFinal(game) && game.game_id !== agreedTo) {
      fill(
        question,
        h("p", "bad", `The game on the table is not over: ${scoreLine(game)}. It would stay under Past games.`),
        button("Put it away, and start", () => start(values, game.game_id), "primary"),
      );
    } else {
      send({ type: "new_game", sport: values.sport, ruleset: values.ruleset, clocks: !!values.clocks, home, away });
      for (const team of teams) team.remember(values);
    }
    question.scrollIntoView({ block: "nearest" });
  }

  const element = form(
    (values) => start(values),
    teams.map((team) => team.entry),
    h(
      "details",
      {},
      h("summary", {}, "Short names and logos"),
      h(
        "div",
        "stack",
        teams.flatMap((team) => team.looks),
      ),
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
    input("Limit the time to set up and to throw", "clocks", { type: "checkbox" }),
    submit("Start the game"),
    question,
  );
  element.addEventListener("input", () => fill(question));
  return element;
}
