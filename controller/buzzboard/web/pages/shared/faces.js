/** How each sport looks on a scoreboard. */
/** @import { Face, Game } from "./types.js" */
import { face as basketball } from "../basketball/face.js";
import { face as football } from "../football/face.js";
import { h } from "./dom.js";

/** @type {Record<string, Face>} */
const FACES = { football, basketball };

/** For a sport that a newer table plays. @type {Face} */
const BARE = {
  clock: () => ({ value: "", label: "" }),
  situation: (game) => ({ headline: game.situation, detail: "" }),
  marks: () => null,
  strip: () => h("div"),
  banner: () => null,
  chart: () => null,
};

/** @param {Game} game */
export function faceOf(game) {
  return Object.hasOwn(FACES, game.sport) ? FACES[game.sport] : BARE;
}
