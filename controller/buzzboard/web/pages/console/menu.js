/** The console's menu, and what it shows between games. */
/** @import { Desk } from "./main.js" */
import { button, form, h, input, SIDES, submit } from "../shared/dom.js";
import { pairingOffer } from "../shared/pairing.js";
import { muted, toggleMute } from "../shared/sound.js";
import { correctionForm } from "./correction.js";
import { newGameForm } from "./new-game.js";

const KEYS = [
  "Space: hold to run. T: the timed run. Esc: STOP, and back.",
  "1 to 9: a result. Arrows: move the spot, by 5 with Shift. Enter: enter it.",
  "U: undo. P: flag. O: timeout. E: more. L: limits. F: flip. M: menu. Tab reaches the rest.",
];

/** @param {Desk} desk */
async function openNewGame(desk) {
  desk.openPanel("New game", await newGameForm((command) => desk.send(command, null)));
}

/** @param {Desk} desk */
export function openMenu(desk) {
  const { game, offers } = desk.next;
  const { layout } = desk;
  const link = (/** @type {string} */ label, /** @type {string} */ href) => h("a", { class: "button", href }, label);
  const items = h(
    "div",
    "columns",
    game &&
      layout && [
        button("Correct the game", () =>
          desk.openPanel(
            "Correct the game",
            correctionForm(layout.correctables(game), (command) => desk.send(command, game)),
          ),
        ),
        ...layout.menu(),
        ...offers
          .filter((offer) => offer.group === "game")
          .map((offer) => button(offer.label, () => desk.send(offer.command), { class: offer.why_not && "forbidden" })),
        link("Box score", `/games?game=${game.game_id}`),
        button("Put away, to practise", () => desk.send({ type: "put_away" })),
      ],
    button("New game", () => openNewGame(desk)),
    link("Past games", "/games"),
    button(muted() ? "Turn sounds on" : "Mute sounds", () => {
      toggleMute();
      openMenu(desk);
    }),
    button("Pair a phone", async () => desk.openPanel("Pair a phone", await pairingOffer())),
    link("Home", "/"),
  );
  desk.openPanel(
    "Menu",
    h(
      "div",
      "stack",
      items,
      h(
        "section",
        "limits keys",
        h("h3", {}, "Keys"),
        h(
          "ul",
          {},
          KEYS.map((line) => h("li", {}, line)),
        ),
      ),
    ),
  );
}

/** With no game, or after the final. @param {Desk} desk */
export function betweenGames(desk) {
  const { game } = desk.next;
  const practice = form(
    ({ seconds }) => desk.switches.practise(Number(seconds)),
    h(
      "div",
      "row",
      input("Practice run, in seconds", "seconds", { type: "number", min: 0.1, step: 0.1, value: 4, required: true }),
      submit("Run", ""),
    ),
  );
  return h(
    "div",
    "controls between",
    h("p", "prompt quiet", game?.last_play ?? "No game is on. The switches give practice runs."),
    button("New game", () => openNewGame(desk), desk.assignment ? "" : "primary"),
    h(
      "a",
      { class: "button", href: game ? `/games?game=${game.game_id}` : "/games" },
      game ? "Box score" : "Past games",
    ),
    practice,
  );
}

/** The arena's offer, unless it is the game on the table. @param {Desk} desk */
export function offeredMatch(desk) {
  const { game } = desk.next;
  if (!desk.assignment || desk.layout?.drafting) return null;
  const { label, ...match } = desk.assignment;
  if (game && game.match_id === match.match_id && SIDES.every((side) => game[side].name === match[side].name))
    return null;
  const start = () => desk.send({ type: "new_game", ...match });
  const confirm = () =>
    desk.openPanel(
      "Start this match?",
      h(
        "div",
        "stack",
        h("p", {}, "The game on the table is not over. It stays under Past games."),
        button("Start the match", start, "primary"),
      ),
    );
  const words = h("span", "clip", h("small", {}, `Start: ${label}`), `${match.home.name} v ${match.away.name}`);
  return button(words, game && !game.winner ? confirm : start, { class: "primary", id: "assignment" });
}
