/** Follows one table through the broker, for the scoreboard and the overlay. */
/** @import { Board, Game, GameEvent, Sheet } from "../shared/types.js" */
import { Countdowns, minutesAndSeconds } from "../game/clocks.js";
import { isFinal, otherSide } from "../game/game.js";
import { fill, h } from "../shared/dom.js";
import { setKnownTeams } from "../shared/fit.js";
import { live } from "../shared/live.js";
import { redrawIfChanged } from "../shared/redraw.js";
import { displayFor } from "../sports/displays.js";
import { teamColors } from "../teams/appearance.js";

const BANNER_MS = 3200;

/** @typedef {{game: Game | null, online: boolean, simulated: boolean, boxScore: Sheet[] | null}} ScoreboardView */

/** @param {GameEvent} event */
function clockBanner(event) {
  if (event.type === "game_clock_warning") return `${minutesAndSeconds(event.seconds_left)} left`;
  return event.type === "game_clock_expired" ? "Time is up" : null;
}

/** @param {(view: ScoreboardView) => void} draw @param {{onBoard?: (board: Board | null) => void, onEvent?: (event: GameEvent) => void}} [listeners] */
export function followTable(draw, { onBoard = () => {}, onEvent = () => {} } = {}) {
  /** @type {{game?: Game | null, online?: boolean, simulated?: boolean, box?: {game_id: string, sheets: Sheet[]} | null}} */
  const latest = {};
  const update = (/** @type {typeof latest} */ values) => Object.assign(latest, values);
  const timers = new Countdowns();
  const clockLabel = h("span", "label");
  const banner = h("div", { class: "banner-slot", role: "status" });
  let [bannerTimer, limitLabel] = [0, ""];

  /** @param {GameEvent} event */
  function announce(event) {
    onEvent(event);
    if (event.type === "undone") fill(banner);
    const { game } = latest;
    const wording = game && (clockBanner(event) || displayFor(game).banner(event));
    if (!game || !wording || event.again) return;
    // The event names the team that lost the ball, but the banner is for the team that gained it.
    const side = event.type === "turnover" ? otherSide(event.team) : event.team;
    const plain = !side || wording === "Flag";
    const name = side && game[side].name;
    const whose = event.type === "turnover" ? `${name} ball` : name && wording === "Flag" ? `on ${name}` : name;
    const text = [h("b", {}, wording), whose && h("span", "fit", whose)];
    fill(banner, h("div", plain ? "banner primary" : { class: "banner team", vars: teamColors(game, side) }, text));
    clearTimeout(bannerTimer);
    bannerTimer = setTimeout(() => fill(banner), BANNER_MS);
  }

  function redraw() {
    const { game = null, online = false, simulated = false, box } = latest;
    if (latest.online === false) timers.clear();
    timers.game.freeze(!online);
    clockLabel.textContent = online ? limitLabel : "";
    const boxScore = game && isFinal(game) && box && box.game_id === game.game_id ? box.sheets : null;
    const view = { game, online, simulated, boxScore };
    setKnownTeams(game ? [game.home, game.away] : []);
    redrawIfChanged(draw, view, () => draw(view));
  }

  const table = new URLSearchParams(location.search).get("table");
  live(
    "/live/scoreboard",
    {
      game: (game) => update({ game }),
      box_score: (box) => update({ box }),
      status: (status) => update({ online: status ? status.online : undefined }),
      health: (health) => update({ simulated: !!health && health.mode === "simulated" }),
      events: announce,
      board(board, at) {
        timers.setBoard(board, at);
        onBoard(board);
      },
      clock(clock, at) {
        timers.setClock(clock, at);
        limitLabel = (clock && clock.label) || "";
      },
    },
    { query: table ? `?table=${encodeURIComponent(table)}` : "", onBatch: redraw, onLost: () => timers.clear() },
  );
  queueMicrotask(redraw);
  return { timers, banner, clock: h("p", "clock", timers.seconds, clockLabel) };
}
