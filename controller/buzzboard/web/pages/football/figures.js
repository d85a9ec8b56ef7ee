/** Optional jersey numbers: one tap for a figure on the roster, or for one that was typed earlier in the game. */
/** @import { Figures } from "#server" */
/** @import { Game, NextOf, Side } from "../shared/types.js" */
import { button, h, kept } from "../shared/dom.js";

/**
 * @typedef {keyof Figures} Role
 * @typedef {Partial<Record<Role, string | null>>} Numbers
 */

/** @type {Record<Role, string>} */
const ROLES = { player: "Figure", passer: "Passer", defender: "Defender" };

/** The positions that come first in each row. @type {Record<Role, RegExp>} */
const LIKELY = { player: /^(RB|WR|TE|KR)/, passer: /^QB/, defender: /^(DL|LB|DB|DEF)/ };

/** @param {Figures} roles */
function listed(roles) {
  return /** @type {[Role, Side][]} */ (Object.entries(roles));
}

/** @param {Game} game @returns {Record<Side, string[]>} */
function typed(game) {
  const saved = JSON.parse(kept.get("figures") || "{}");
  return saved.game_id === game.game_id ? saved : { home: [], away: [] };
}

/** Put the numbers of a play first in their rows next time. @param {Game} game @param {Figures} roles @param {Numbers} command */
export function rememberFigures(game, roles, command) {
  const numbers = typed(game);
  for (const [role, side] of listed(roles)) {
    if (command[role]) numbers[side] = [...new Set([command[role], ...numbers[side]])];
  }
  kept.set("figures", JSON.stringify({ ...numbers, game_id: game.game_id }));
}

/**
 * @param {Game} game
 * @param {NextOf<"football">["guide"]["rosters"]} rosters
 * @param {Figures} roles
 * @param {Numbers} command takes the numbers
 * @param {() => void} changed
 */
export function figureRows(game, rosters, roles, command, changed) {
  return listed(roles).map(([role, side]) => {
    const likely = (/** @type {string | null | undefined} */ position) => Number(LIKELY[role].test(position ?? ""));
    const roster = [...rosters[side]].sort((a, b) => likely(b.position) - likely(a.position));
    const names = new Map(roster.map(({ number, name }) => [number, name]));
    const label = `${ROLES[role]}, ${game[side].name}`;
    const box = h("input", { inputmode: "numeric", maxlength: 3, placeholder: "#", "aria-label": label, name: role });
    const chips = [...new Set([...typed(game)[side], ...names.keys()])].map((number) =>
      button(number, () => choose(command[role] === number ? "" : number), { title: names.get(number) }),
    );
    const choose = (/** @type {string} */ number) => {
      box.value = number;
      command[role] = number || undefined;
      for (const chip of chips) chip.setAttribute("aria-pressed", String(chip.textContent === number));
      changed();
    };
    box.addEventListener("input", () => choose(box.value.replace(/\D/g, "")));
    return h("div", "figures", h("span", "quiet", ROLES[role]), box, h("div", "chips", chips));
  });
}
