/** Putting a game's teams right: their names, short names, colours and logos. It amends the game's first entry. */
/** @import { GameEntry, NewGame } from "#server" */
/** @import { Game } from "../shared/types.js" */
import { form, h, input, SIDES, submit, teamColours } from "../shared/dom.js";
import { logoPicker } from "../shared/logo-picker.js";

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
      input("Colour", `${side}_colour`, { type: "color", value: teamColours(game, side).team }),
    ),
    input(`Short name, ${side}`, `${side}_short_name`, {
      maxlength: 12,
      value: given[side].short_name,
      placeholder: game[side].short_name,
    }),
    logoPicker(`Logo, ${side}`, `${side}_logo`, game[side].logo),
  ]);
  return form(
    (values) => {
      const [home, away] = SIDES.map((side) => ({
        ...given[side],
        name: values[side],
        colour: values[`${side}_colour`],
        short_name: values[`${side}_short_name`] || null,
        logo: values[`${side}_logo`] || null,
      }));
      amend({ type: "new_game", home, away });
    },
    fields,
    submit("Change them"),
  );
}
