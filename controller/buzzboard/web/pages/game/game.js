/** Small questions about a game of any sport. */
/** @import { Game, Side } from "../shared/types.js" */

/** @type {Side[]} */
export const SIDES = ["home", "away"];

/** @param {Side | null | undefined} side @returns {Side} */
export function otherSide(side) {
  return side === "home" ? "away" : "home";
}

/** @param {Game} game */
export function scoreLine({ home, away }) {
  return `${home.name} ${home.score}, ${away.name} ${away.score}`;
}

/** Use this in place of `game.winner`, which a tie does not have. @param {{phase: string} | null | undefined} game */
export function isFinal(game) {
  return !!game && game.phase === "final";
}
