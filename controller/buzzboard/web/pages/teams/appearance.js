/** How a team is drawn: its colors and its logo. */
/** @import { Game, Side } from "../shared/types.js" */
import { h } from "../shared/dom.js";

export const DEFAULT_COLORS = { home: "#1d4ed8", away: "#c2410c" };
/** A game can arrive by the feed a moment before its logos do, so a failed load is retried after these waits. */
const RETRY_MS = [300, 2000, 10000];

/** It takes no room until it has loaded. @param {{logo?: string | null}} team */
export function logoOf({ logo }) {
  if (!logo) return null;
  const path = `/api/logos/${encodeURIComponent(logo)}`;
  const picture = h("img", { class: "logo", src: path, alt: "", hidden: true });
  const waits = [...RETRY_MS];
  picture.addEventListener("load", () => picture.removeAttribute("hidden"));
  picture.addEventListener("error", () => {
    const wait = waits.shift();
    if (wait) setTimeout(() => picture.setAttribute("src", `${path}?again=${wait}`), wait);
  });
  return picture;
}

/** `colorVars` for one of a game's teams. @param {Game} game @param {Side} side */
export function teamColors(game, side) {
  const color = game[side].colour || "";
  return colorVars(/^#[0-9a-f]{6}$/i.test(color) ? color : DEFAULT_COLORS[side]);
}

/** The CSS variables of the class `team`: a color, and whichever of black and white reads better on it. @param {string} color */
export function colorVars(color) {
  const [red, green, blue] = [1, 3, 5].map((at) => {
    const part = Number.parseInt(color.slice(at, at + 2), 16) / 255;
    return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
  });
  return { team: color, "on-team": 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff" };
}
