/** The console's menu, and what it shows between games. */
/** @import { Command } from "../../shared/types.js" */
/** @import { Frame } from "./main.js" */
import { get } from "../../shared/api.js";
import { button, form, h, input, submit } from "../../shared/dom.js";
import { sameName } from "../../shared/names.js";
import { pairingOffer } from "../../shared/pairing.js";
import { muted, toggleMute } from "../../shared/sound.js";
import { SLEEP_ADVICE } from "../../shared/wake-lock.js";
import { isFinal, SIDES } from "../game.js";
import { correctionForm } from "./correction.js";
import { openRecentPlays, openTeamLooks } from "./history.js";
import { KEYS } from "./keys.js";
import { newGameForm } from "./new-game.js";
import { nextGames, offerSeasonGameIn, openSeasonGames } from "./season.js";
import { speaking, toggleSpeech } from "./voice.js";

/** @param {Frame} frame */
async function openNewGame(frame) {
  const start = (/** @type {Command} */ command) => frame.send(command);
  const newGame = await newGameForm(() => frame.present.game, start);
  if (newGame && frame.desk.contact.season) offerSeasonGameIn(frame, newGame);
  frame.panel.open("New game", newGame);
}

/** @param {Frame} frame */
export function openCorrection(frame) {
  const gameId = frame.present.game?.game_id;
  const fields = () => frame.layout?.correctables() ?? [];
  const { element, refresh, takeUp } = correctionForm(fields, (command) => frame.send(command));
  takeUp(frame.amending?.entry.command ?? {});
  const onNewPlay = () => (frame.present.game?.game_id === gameId ? refresh() : frame.panel.close());
  frame.panel.open("Correct the game", element, { onNewPlay });
}

/** @param {string} title @param {string[]} lines @param {string} [classes] */
function notes(title, lines, classes = "") {
  return h(
    "section",
    `limits ${classes}`,
    h("h3", {}, title),
    h(
      "ul",
      {},
      lines.map((line) => h("li", {}, line)),
    ),
  );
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
        button("Recent plays", () => openRecentPlays(frame)),
        button("Correct the game", () => openCorrection(frame)),
        button("Names and logos", () => openTeamLooks(frame)),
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
    frame.desk.contact.season && button("Season games", () => openSeasonGames(frame)),
    link("Teams", "/teams"),
    link("Past games", "/games"),
    button(muted() ? "Turn sounds on" : "Mute sounds", () => {
      toggleMute();
      openMenu(frame);
    }),
    button(speaking() ? "Stop speaking" : "Speak each play", () => {
      toggleSpeech();
      openMenu(frame);
    }),
    button("Pair a phone", async () => frame.panel.open("Pair a phone", await pairingOffer())),
    link("Settings", "/settings"),
    link("Home", "/"),
  );
  const sleep = Object.entries(SLEEP_ADVICE).map(([phone, where]) => `${phone}: ${where}.`);
  frame.panel.open(
    "Menu",
    h(
      "div",
      "stack",
      items,
      frame.awake.willSleep && notes("To keep the screen on", sleep),
      notes("Keys", KEYS, "keys"),
    ),
  );
}

/** For an empty table that has its own desk, and nothing on it. */
function seasonLink() {
  const link = h("a", { class: "button", id: "start-season", href: "/desk?season", hidden: true }, "Start a season");
  get("/api/tournaments").then(
    ({ tournaments }) => link.toggleAttribute("hidden", tournaments.length > 0),
    () => {}, // In a hall, the desk is elsewhere.
  );
  return link;
}

/** With no game, or after the final. @param {Frame} frame @param {string} gameId */
export function betweenGames(frame, gameId) {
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
    { class: "controls between", "data-game": gameId },
    !game && h("p", "prompt quiet", "No game is on, so the board is free for practice runs."),
    button("New game", () => openNewGame(frame), "primary"),
    h(
      "a",
      { class: "button", href: game ? `/games?game=${game.game_id}` : "/games" },
      game ? "Box score" : "Past games",
    ),
    !game && seasonLink(),
    (!game || isFinal(game)) && practice, // A voided game may be unfinished, and then the table refuses a practice run.
  );
}

/** The arena's offer, unless it is the game on the table. @param {Frame} frame */
export function offeredMatch(frame) {
  const { game } = frame.next;
  const { season } = frame.desk.contact;
  if (frame.amending) return null;
  if (season?.to_draw || season?.teams.length) return nextGames(frame, season);
  if (!frame.assignment) return null;
  const { label, ...match } = frame.assignment;
  if (game && game.match_id === match.match_id && SIDES.every((side) => game[side].name === match[side].name))
    return null;
  const start = () => frame.send({ type: "new_game", ...match });
  const confirm = () =>
    frame.panel.open(
      "Start this match?",
      h(
        "div",
        "stack",
        h("p", {}, "The game on the table is not over. It stays under Past games."),
        button("Start the match", start, "primary"),
      ),
      { forThisPlay: true },
    );
  const justPlayed =
    !!game &&
    isFinal(game) &&
    !game.match_id &&
    SIDES.every((side) => [game.home, game.away].some(({ name }) => sameName(name, match[side].name)));
  const heading = justPlayed ? "This final goes to the desk. If it was a friendly, start:" : `Start: ${label}`;
  const words = h("span", {}, h("small", {}, heading), `${match.home.name} v ${match.away.name}`);
  const isLive = game && !isFinal(game) && !frame.desk.isVoid(game);
  return button(words, isLive ? confirm : start, { class: justPlayed ? "plain" : "primary", id: "assignment" });
}
