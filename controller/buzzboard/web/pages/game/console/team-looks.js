/** Putting a game's teams right: their names, short names, colours and logos. It amends the game's first entry. */
/** @import { GameEntry, NewGame } from "#server" */
/** @import { Game } from "../../shared/types.js" */
import { form, h, input, submit } from "../../shared/dom.js";
import { sameName } from "../../shared/names.js";
import { teamColors } from "../../teams/appearance.js";
import { logoPicker } from "../../teams/logo-picker.js";
import { savedTeams } from "../../teams/saved-teams.js";
import { SIDES } from "../game.js";

/** @param {Game} game @param {GameEntry} start @param {(newGame: Record<string, unknown>) => unknown} amend */
export function teamLooksForm(game, start, amend) {
  const given = /** @type {Pick<NewGame, "home" | "away">} */ (start.command);
  const fields = SIDES.flatMap((side) => [
    h(
      "div",
      "team-entry",
      input(side === "home" ? "Home team" : "Visitors", side, {
        required: true,
        maxlength: 80,
        value: game[side].name,
      }),
      input("Colour", `${side}_colour`, { type: "color", value: teamColors(game, side).team }),
    ),
    input(`Short name, ${side}`, `${side}_short_name`, {
      maxlength: 12,
      value: given[side].short_name,
      placeholder: game[side].short_name,
    }),
    logoPicker(`Logo, ${side}`, `${side}_logo`, game[side].logo),
  ]);
  return form(
    async (values) => {
      const everyone = await savedTeams();
      const [home, away] = SIDES.map((side) => {
        const name = values[side];
        const picked = !sameName(name, game[side].name) && everyone.find((team) => sameName(team.name, name));
        if (picked) {
          const { colour, short_name, logo, roster } = picked;
          return { name, colour, short_name, logo, roster: picked.roster_failed ? [] : roster };
        }
        const [colour, short, logo] = ["colour", "short_name", "logo"].map(
          (field) => values[`${side}_${field}`] || null,
        );
        return { ...given[side], name, colour, short_name: short, logo };
      });
      amend({ type: "new_game", home, away });
    },
    h("p", "quiet", "A team that becomes another saved team takes that one's looks and roster."),
    fields,
    submit("Change them"),
  );
}
