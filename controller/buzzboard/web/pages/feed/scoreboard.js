/** The scoreboard, for a television across a hall. */
/** @import { Game, GameEvent, Side } from "../shared/types.js" */
import { isFinal } from "../game/game.js";
import { BoardAlarm } from "../relay/alarm.js";
import { fill, h } from "../shared/dom.js";
import { play } from "../shared/sound.js";
import { faceOf } from "../sports/faces.js";
import { logoOf, teamColors } from "../teams/appearance.js";
import { boxScore } from "./box-score.js";
import { follow } from "./follow.js";

/** @type {Partial<Record<GameEvent["type"], string>>} */
const SOUNDS = { game_clock_warning: "warning", game_clock_expired: "horn" };

const board = h("main", "board");
const alarm = new BoardAlarm();
const tags = h("p", "tags");

/** @param {Game} game @param {Side} side */
function teamPanel(game, side) {
  const { name, score } = game[side];
  const vars = teamColors(game, side);
  const verdict = game.winner ? game.winner === side && "Winner" : "Tie";
  const mark = isFinal(game)
    ? verdict
    : game.possession === side && h("i", { class: "has-ball", role: "img", "aria-label": "has the ball" });
  return h(
    "section",
    { class: `side team ${side}`, vars },
    h("h2", {}, h("span", { class: "fit lines", "data-least": 0.5 }, name)),
    h("div", "points", logoOf(game[side]), h("b", { class: "score fit", id: `${side}-score` }, score)),
    h("p", "marks", isFinal(game) ? h("span") : faceOf(game).marks(game, side), mark),
  );
}

/** @param {Game} game */
function inPlay(game) {
  const face = faceOf(game);
  const { headline, detail } = face.situation(game);
  return [
    h("div", "situation", h("h1", { id: "situation" }, headline), h("p", "fit", detail), clock, banner),
    h("div", "strip", face.strip(game), timers.meter),
  ];
}

const { timers, banner, clock } = follow(
  ({ game, online, simulated, boxScore: sheets }) => {
    fill(tags, !online && h("span", "tag offline", "Table offline"), simulated && h("span", "tag", "Simulated"));
    board.dataset.sport = game ? game.sport : "";
    board.className = `board${sheets ? " over" : ""}${game ? "" : " idle"}`;
    if (!game) {
      fill(
        board,
        h("img", { src: "/pages/icon.svg", alt: "" }),
        h("h1", {}, "Buzzboard"),
        h("p", "quiet", "Waiting for a game"),
        tags,
      );
      return;
    }
    const remaining = faceOf(game).clock(game);
    const { value, label, ticks } = remaining;
    const period = isFinal(game) ? "Final" : game.period;
    const left =
      value &&
      h(
        "p",
        { class: "left", vars: { digits: Math.max(ticks ? 5 : 2, value.length) } },
        h("b", {}, timers.game.inPlaceOf(remaining)),
        h("span", "label", ticks ? null : label),
      );
    fill(
      board,
      h(
        "div",
        ticks ? "teams timed" : "teams",
        teamPanel(game, "home"),
        h("div", "middle", h("b", period.length > 5 ? "period long" : "period", period), left),
        teamPanel(game, "away"),
      ),
      sheets ? boxScore(sheets) : inPlay(game),
      h("footer", {}, h("p", "last-play fit lines", game.last_play), tags),
    );
  },
  {
    onBoard: (state) => alarm.show(state),
    onEvent: ({ type }) => {
      const sound = SOUNDS[type];
      if (sound) play(sound);
    },
  },
);
document.body.append(board);
