/** Basketball on a scoreboard. */
/** @import { GameEvent, SportDisplay } from "../../shared/types.js" */
import { h } from "../../shared/dom.js";
import { plural } from "../../shared/widgets.js";

/** @type {Partial<Record<GameEvent["type"], string>>} */
const BANNERS = { fast_break: "Fast break", violation: "24 seconds", timeout: "Timeout", overtime: "Overtime" };

/** @type {SportDisplay<"basketball">} */
export const display = {
  clock: (game) => (game.winner ? { value: "", label: "" } : { value: game.clock, label: "left" }),

  situation(game) {
    const headline = game.winner ? "Final" : plural(game.cards_left, "card");
    const notes = [game.late_window && "Late window", game.possession && `${game[game.possession].name} ball`];
    return { headline, detail: notes.filter(Boolean).join(" · ") };
  },

  marks: (game, side) => h("span", "fouls", `Fouls ${game[side].fouls}`),

  strip(game) {
    const at = (/** @type {number} */ cards) => ({ at: `${(100 * cards) / (game.cards + game.cards_left)}%` });
    const marks = game.time_cards.map((cards) => h("i", { vars: at(cards) }));
    const text = `Dead-ball deck ${game.dead_ball} · Home court ${game.home_court}`;
    return h("div", { class: "deck", vars: at(game.cards) }, marks, h("b", {}, text));
  },

  banner: (event) => ("points" in event && event.points === 3 ? "Three!" : BANNERS[event.type] || null),
  chart: () => null,
};
