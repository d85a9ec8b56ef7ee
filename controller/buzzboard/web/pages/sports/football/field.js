/** The drawn field. A place on it is in yards from the left goal line, so from -10 to 110. */
/** @import { GameOf, Side } from "../../shared/types.js" */
import { SIDES } from "../../game/game.js";
import { h } from "../../shared/dom.js";
import { teamColors } from "../../teams/appearance.js";

/** Converts a team's yard line to a place, or back. @param {Side} left @param {Side} team @param {number} yards */
export function convertYardLine(left, team, yards) {
  return team === left ? yards : 100 - yards;
}

/** The yard number painted at a place. @param {number} place */
export function numbered(place) {
  return place <= 0 || place >= 100 ? "End zone" : String(Math.min(place, 100 - place));
}

/**
 * @param {GameOf<"football">} game
 * @param {{left?: Side, from?: number, to?: number, spot?: number | null}} [view] who defends the left end, the
 *   places at the two edges, and a place to mark
 */
export function field(game, { left = game.left_end, from = -10, to = 110, spot = null } = {}) {
  const at = (/** @type {number} */ place) => ({ at: `${(100 * (place - from)) / (to - from)}%` });
  const close = to - from < 60;
  /** @type {HTMLElement[]} */
  const parts = SIDES.map((side) => {
    const vars = { ...at(side === left ? -10 : 100), ...teamColors(game, side) };
    return h("div", { class: "end-zone team", vars }, h("span", "fit", game[side].short_name));
  });
  for (let place = Math.max(0, Math.ceil(from)); place <= Math.min(100, to); place += 1) {
    if (place % 5 === 0 || close) parts.push(h("i", { class: place % 5 ? "hash" : "yard", vars: at(place) }));
    const labeled = place % (close ? 5 : 10) === 0 && place > Math.max(0, from) && place < Math.min(100, to);
    if (labeled) parts.push(h("b", { class: "numeral", vars: at(place) }, numbered(place)));
  }
  if (game.possession && game.ball_on) {
    const line = convertYardLine(left, game.possession, game.ball_on);
    if (game.to_go) {
      parts.push(
        h("i", { class: "to-gain", vars: at(convertYardLine(left, game.possession, game.ball_on + game.to_go)) }),
      );
    }
    const heading = game.possession === left ? "ball" : "ball leftward";
    parts.push(h("i", { class: "scrimmage", vars: at(line) }), h("i", { class: heading, vars: at(line) }));
  }
  if (spot !== null) parts.push(h("b", { class: "spot", vars: at(spot) }, h("span", {}, numbered(spot))));
  const vars = { zone: `${1000 / (to - from)}%` };
  return h("div", { class: "field", role: "img", "aria-label": game.situation, vars }, parts);
}
