/** Basketball's console: the two line-ups, and the deck. */
/** @import { FrameOf, Layout } from "../../game/console/main.js" */
/** @import { Offer, Side } from "../../shared/types.js" */
import { SIDES } from "../../game/game.js";
import { randomId } from "../../shared/api.js";
import { button, fill, h } from "../../shared/dom.js";
import { teamColors } from "../../teams/appearance.js";
import { correctables, countForm, fastBreakForm, homeCourtForm, POSITIONS, pickForm, shotForm } from "./forms.js";
import { choosePlayerToCorrect, openPlayer, troubles } from "./player.js";

/** @implements {Layout} */
export class BasketballLayout {
  /** @param {FrameOf<"basketball">} frame */
  constructor(frame) {
    this.frame = frame;
    this.drafting = false;
    this.usesBoard = false;
    this.stage = h("div", "court");
    // This button is never rebuilt, so that no tap falls between two drawings of it.
    this.lead = button("", () => this.turnCard(), { id: "card", "data-repeats": true });
    this.prompt = h("p", "prompt tall fit lines");
    this.moves = h("div", "moves");
    this.controls = h("div", "controls", this.prompt, this.lead, this.moves);
  }

  get game() {
    return this.frame.next.game;
  }

  /** @param {string} group */
  offers(group) {
    return this.frame.next.offers.filter((offer) => offer.group === group);
  }

  /** Cards are turned in quick runs, so each tap counts, whatever the game has come to meanwhile. */
  turnCard() {
    const { frame, game } = this;
    if (frame.amending) frame.send({ type: "card" });
    else frame.sender.send({ type: "card", id: randomId() }, game, { whatever: true });
  }

  /** @param {Offer} offer @param {string} [key] */
  offerButton(offer, key) {
    const label = h("span", key ? "fit lines" : {}, offer.label, offer.why_not && h("small", {}, offer.why_not));
    return button(label, () => this.frame.send(offer.command), {
      "data-offer": offer.id,
      "data-key": key,
      class: offer.why_not && "forbidden",
    });
  }

  begin() {}

  draw() {
    const { game, frame } = this;
    const tiles = SIDES.flatMap((side) =>
      POSITIONS.map((position) => {
        const player = frame.next.guide[side].players.find((each) => each.position === position);
        if (!player) return null;
        const note = h(
          "small",
          troubles(player) ? "fit bad" : "fit",
          troubles(player) || `${player.points} pts · ${player.fouls} foul${player.fouls === 1 ? "" : "s"}`,
        );
        const label = [
          h("b", {}, position),
          h("div", {}, player.name !== position && h("p", "fit", player.name), note),
        ];
        return button(label, () => game.winner || openPlayer(frame, side, position, player), {
          "data-player": `${side}-${position}`,
          vars: teamColors(game, side),
        });
      }),
    );
    fill(this.stage, tiles);
    const [card] = this.offers("card");
    const decks = `dead-ball deck ${game.dead_ball} · discards ${game.discards} · advances ${game.advances}`;
    this.lead.className = card?.why_not ? "forbidden" : "primary";
    fill(this.lead, card?.why_not ? "No card now" : card?.label, h("small", "fit", decks));
    fill(this.prompt, frame.next.guide.prompt);
    this.drawMoves();
  }

  /** Each move has a place of its own, so that none comes to stand under a finger that was tapping another. */
  drawMoves() {
    const { game, frame } = this;
    if (game.phase === "rpg_pick") {
      if (!this.moves.querySelector("form")) fill(this.moves, pickForm(frame));
      return;
    }
    const first = (/** @type {string} */ key, /** @type {string[]} */ ids) => {
      const offer = frame.next.offers.find(({ id, why_not: whyNot }) => ids.includes(id) && !whyNot);
      return offer ? this.offerButton(offer, key) : h("i");
    };
    fill(
      this.moves,
      first("h", ["ball_home"]),
      first("v", ["ball_away"]),
      first("a", ["advance", "assist_advance"]),
      first("n", ["violation", "end_period", ...(game.home_timeout === "now" ? ["timeout_home"] : [])]),
    );
  }

  /** @param {Side} side */
  marks(side) {
    return `· Timeouts ${this.game[side].timeouts_called}`;
  }

  tools() {
    const { frame } = this;
    const list = (/** @type {string} */ group) =>
      h(
        "div",
        "columns",
        this.offers(group).map((offer) => this.offerButton(offer)),
      );
    return [
      {
        label: "Deck",
        key: "d",
        title: "Other draws",
        content: () => h("div", "stack", list("deck"), countForm(frame), pickForm(frame)),
      },
      { label: "Break", key: "b", title: "Fast break", content: () => fastBreakForm(frame, this.game) },
      { label: "Shot", key: "s", title: "Forced or assisted shot", content: () => shotForm(frame, this.game) },
      {
        label: "More",
        key: "e",
        title: "Timeouts and home court",
        content: () => h("div", "stack", list("more"), homeCourtForm(frame, this.game), list("home_court")),
      },
    ];
  }

  correctables() {
    return correctables(this.game);
  }

  menu() {
    return [button("Correct a player", () => choosePlayerToCorrect(this.frame))];
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.key !== " " && event.key !== "c") return false;
    this.turnCard();
    return true;
  }
}
