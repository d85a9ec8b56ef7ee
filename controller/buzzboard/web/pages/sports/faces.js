/** How each sport looks on a scoreboard. */
/** @import { Face, Game, Sport } from "../shared/types.js" */
import { h } from "../shared/dom.js";
import { face as basketball } from "./basketball/face.js";
import { face as football } from "./football/face.js";

/** @type {{[S in Sport]: Face<S>}} */
const FACES = { football, basketball };

/** For a sport that a newer table plays. @type {Face<Sport>} */
const BARE = {
  clock: () => ({ value: "", label: "" }),
  situation: (game) => ({ headline: game.situation, detail: "" }),
  marks: () => null,
  strip: () => h("div"),
  banner: () => null,
  chart: () => null,
};

/** The face is for this game, and for no game of another sport. @param {Game} game */
export function faceOf(game) {
  return Object.keys(FACES).includes(game.sport) ? /** @type {Face<Sport>} */ (FACES[game.sport]) : BARE;
}
