/** Follows one table through the broker, for the scoreboard and the overlay. */
/** @import { Board, Game, GameEvent, Json, Sheet } from "../shared/types.js" */
import { h, teamColours } from "../shared/dom.js";
import { faceOf } from "../shared/faces.js";
import { live } from "../shared/live.js";
import { Timers } from "../shared/timers.js";

const BANNER_MS = 3200;

/** @typedef {{game: Game | null, online: boolean, simulated: boolean, boxScore: Sheet[] | null}} Shown */

/** @param {(shown: Shown) => void} draw @param {(board: Board | null) => void} [onBoard] */
export function follow(draw, onBoard) {
  /** @type {Json} */
  const topics = {};
  const timers = new Timers();
  const clockLabel = h("span", "label");
  const banner = h("div", { class: "banner-slot", role: "status" });
  let drawn = "";
  let bannerTimer = 0;

  /** @param {GameEvent} event */
  function announce(event) {
    if (event.type === "undone") banner.replaceChildren();
    const { game } = topics;
    const words = game && faceOf(game).banner(event);
    if (!words) return;
    // A turnover is the other team's good news.
    const side = event.type === "turnover" ? (event.team === "home" ? "away" : "home") : event.team;
    const plain = !side || words === "Flag";
    const text = [h("b", {}, words), side && h("span", "clip", game[side].name)];
    banner.replaceChildren(
      h("div", plain ? "banner primary" : { class: "banner team", vars: teamColours(game, side) }, text),
    );
    clearTimeout(bannerTimer);
    bannerTimer = setTimeout(() => banner.replaceChildren(), BANNER_MS);
  }

  function redraw() {
    const { game = null, status, health, box_score: box, clock } = topics;
    const online = !!status?.online;
    if (status && !online) timers.clear();
    clockLabel.textContent = (online && clock?.label) || "";
    const boxScore = game?.winner && box?.game_id === game.game_id ? box.sheets : null;
    const shown = { game, online, simulated: health?.mode === "simulated", boxScore };
    const signature = JSON.stringify(shown);
    if (signature !== drawn) draw(shown);
    drawn = signature;
  }

  const table = new URLSearchParams(location.search).get("table");
  live(
    `/live/scoreboard${table ? `?table=${encodeURIComponent(table)}` : ""}`,
    (topic, data, at) => {
      timers.take(topic, data, at);
      if (topic === "board") onBoard?.(data);
      if (topic === "events") announce(data);
      else topics[topic] = data;
    },
    { drawn: redraw, lost: () => timers.clear() },
  );
  queueMicrotask(redraw);
  return { timers, banner, clock: h("p", "clock", timers.seconds, clockLabel) };
}
