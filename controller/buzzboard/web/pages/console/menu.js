/** The console's menu, and what it shows between games. */
/** @import { Frame } from "./main.js" */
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

/** @param {Frame} frame */
async function openNewGame(frame) {
  frame.openPanel("New game", await newGameForm((command) => frame.send(command, null)));
}

/** @param {Frame} frame */
export function openMenu(frame) {
  const { game, offers } = frame.next;
  const { layout } = frame;
  const link = (/** @type {string} */ label, /** @type {string} */ href) => h("a", { class: "button", href }, label);
  const items = h(
    "div",
    "columns",
    game &&
      layout && [
        button("Correct the game", () =>
          frame.openPanel(
            "Correct the game",
            correctionForm(layout.correctables(), (command) => frame.send(command, game)),
          ),
        ),
        ...layout.menu(),
        ...offers
          .filter((offer) => offer.group === "game")
          .map((offer) =>
            button(offer.label, () => frame.send(offer.command), { class: offer.why_not && "forbidden" }),
          ),
        link("Box score", `/games?game=${game.game_id}`),
        button("Put away, to practise", () => frame.send({ type: "put_away" })),
      ],
    button("New game", () => openNewGame(frame)),
    link("Past games", "/games"),
    button(muted() ? "Turn sounds on" : "Mute sounds", () => {
      toggleMute();
      openMenu(frame);
    }),
    button("Pair a phone", async () => frame.openPanel("Pair a phone", await pairingOffer())),
    link("Home", "/"),
  );
  frame.openPanel(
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

/** With no game, or after the final. @param {Frame} frame */
export function betweenGames(frame) {
  const { game } = frame.next;
  const practice = form(
    ({ seconds }) => frame.switches.practise(Number(seconds)),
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
    button("New game", () => openNewGame(frame), frame.assignment ? "" : "primary"),
    h(
      "a",
      { class: "button", href: game ? `/games?game=${game.game_id}` : "/games" },
      game ? "Box score" : "Past games",
    ),
    practice,
  );
}

/** The arena's offer, unless it is the game on the table. @param {Frame} frame */
export function offeredMatch(frame) {
  const { game } = frame.next;
  if (!frame.assignment || frame.layout?.drafting) return null;
  const { label, ...match } = frame.assignment;
  if (game && game.match_id === match.match_id && SIDES.every((side) => game[side].name === match[side].name))
    return null;
  const start = () => frame.send({ type: "new_game", ...match });
  const confirm = () =>
    frame.openPanel(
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
