/** Basketball's console: the two line-ups, and the deck. */
/** @import { Offer } from "../shared/types.js" */
/** @import { FrameOf, Layout } from "../console/main.js" */
import { command, orToast, randomId } from "../shared/api.js";
import { button, fill, h, SIDES, teamColours } from "../shared/dom.js";
import { correctables, countForm, fastBreakForm, homeCourtForm, POSITIONS, pickForm, shotForm } from "./forms.js";
import { openPlayer, troubles } from "./player.js";

/** @implements {Layout} */
export class BasketballLayout {
  /** @param {FrameOf<"basketball">} frame */
  constructor(frame) {
    this.frame = frame;
    this.drafting = false;
    this.usesBoard = false;
    this.turning = 0;
    this.stage = h("div", "court");
    // This button is never rebuilt, so that no tap falls between two drawings of it.
    this.card = button("", () => this.turnCard(), { id: "card", class: "primary", "data-repeats": true });
    this.above = h("div", "controls");
    this.below = h("div", "controls");
    this.controls = h("div", "controls", this.above, this.card, this.below);
  }

  get game() {
    return this.frame.next.game;
  }

  get quick() {
    return performance.now() < this.turning;
  }

  /** @param {string} group */
  offers(group) {
    return this.frame.next.offers.filter((offer) => offer.group === group);
  }

  /** Cards are turned in quick runs, so each tap counts, whatever the game has come to meanwhile. */
  turnCard() {
    this.turning = performance.now() + 1000;
    orToast(command("/api/commands", { type: "card", id: randomId(), if_game_id: this.game.game_id }));
  }

  /** @param {Offer} offer @param {string} [key] */
  offerButton(offer, key) {
    const label = h("span", key ? "clip" : "", offer.label, offer.why_not && h("small", {}, offer.why_not));
    return button(label, () => this.frame.send(offer.command), {
      "data-offer": offer.id,
      "data-key": key,
      class: offer.why_not && "forbidden",
    });
  }

  draw() {
    const { game, frame } = this;
    const tiles = SIDES.flatMap((side) =>
      POSITIONS.map((position) => {
        const player = frame.next.guide[side].players.find((each) => each.position === position);
        if (!player) return null;
        const note = h(
          "small",
          troubles(player) && "bad",
          troubles(player) || `${player.points} pts · ${player.fouls} fouls`,
        );
        const label = [
          h("b", {}, position),
          h("div", {}, player.name !== position && h("p", "clip", player.name), note),
        ];
        return button(label, () => game.winner || openPlayer(frame, side, position, player), {
          "data-player": `${side}-${position}`,
          vars: teamColours(game, side),
        });
      }),
    );
    fill(this.stage, tiles);
    const [card] = this.offers("card");
    this.card.hidden = !card || card.why_not !== null;
    fill(
      this.card,
      card?.label,
      h("small", {}, `dead-ball deck ${game.dead_ball} · discards ${game.discards} · advances ${game.advances}`),
    );
    const picking = game.phase === "rpg_pick";
    const due = game.home_timeout === "now" ? this.offers("more").filter((offer) => offer.id === "timeout_home") : [];
    const moves = [...due, ...this.offers("play")].filter((offer) => !offer.why_not);
    fill(this.above, h("p", "prompt tall", frame.next.guide.prompt));
    fill(
      this.below,
      picking && pickForm(frame),
      !picking &&
        h(
          "div",
          "moves",
          this.offers("ball").map((offer, index) => this.offerButton(offer, "hv"[index])),
          moves.map((offer) => this.offerButton(offer, offer.command.type === "advance" ? "a" : "n")),
        ),
    );
    frame.refresh();
  }

  tools() {
    const { game, frame } = this;
    const list = (/** @type {string} */ group) =>
      h(
        "div",
        "columns",
        this.offers(group).map((offer) => this.offerButton(offer)),
      );
    if (game.winner) return [];
    return [
      {
        label: "Deck",
        key: "d",
        title: "Other draws",
        content: () => h("div", "stack", list("deck"), countForm(frame), pickForm(frame)),
      },
      { label: "Break", key: "b", title: "Fast break", content: () => fastBreakForm(frame, game) },
      { label: "Shot", key: "s", title: "Forced or assisted shot", content: () => shotForm(frame, game) },
      {
        label: "More",
        key: "e",
        title: "Timeouts and home court",
        content: () => h("div", "stack", list("more"), homeCourtForm(frame, game), list("home_court")),
      },
    ];
  }

  correctables() {
    return correctables(this.game);
  }

  menu() {
    return [];
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.key !== " " && event.key !== "c") return false;
    this.turnCard();
    return true;
  }
}
