/** Basketball's console: the two line-ups, and the deck. */
/** @import { SessionOf } from "../../game/console/session.js" */
/** @import { Offer, Side } from "../../shared/types.js" */
/** @import { Layout } from "../layouts.js" */
import { SIDES } from "../../game/game.js";
import { randomId } from "../../shared/api.js";
import { button, columns, fill, h, stack } from "../../shared/dom.js";
import { plural } from "../../shared/widgets.js";
import { teamColors } from "../../teams/appearance.js";
import { correctionFields, countForm, fastBreakForm, homeCourtForm, POSITIONS, pickForm, shotForm } from "./forms.js";
import { choosePlayerToCorrect, handicapsOf, openPlayer } from "./player.js";

/** @implements {Layout} */
export class BasketballLayout {
  /** @param {SessionOf<"basketball">} session */
  constructor(session) {
    this.session = session;
    this.drafting = false;
    this.usesBoard = false;
    this.stage = h("div", "court");
    // This button is never rebuilt, so that no rapid tap is lost to a redraw.
    this.lead = button("", () => this.turnCard(), { id: "card", "data-repeats": true });
    this.prompt = h("p", "prompt tall fit lines");
    this.moves = h("div", "moves");
    this.controls = h("div", "controls", this.prompt, this.lead, this.moves);
  }

  get game() {
    return this.session.next.game;
  }

  /** @param {string} group */
  offers(group) {
    return this.session.next.offers.filter((offer) => offer.group === group);
  }

  /** Cards are turned rapidly, so each tap gets an id of its own and skips the revision check. */
  turnCard() {
    const { session, game } = this;
    if (session.amending) session.send({ type: "card" });
    else session.sender.send({ type: "card", id: randomId() }, game, { skipRevisionCheck: true });
  }

  /** @param {Offer} offer @param {string} [key] */
  offerButton(offer, key) {
    const label = h("span", key ? "fit lines" : {}, offer.label, offer.why_not && h("small", {}, offer.why_not));
    return button(label, () => this.session.send(offer.command), {
      "data-offer": offer.id,
      "data-key": key,
      class: offer.why_not && "forbidden",
    });
  }

  begin() {}

  draw() {
    const { game, session } = this;
    const tiles = SIDES.flatMap((side) =>
      POSITIONS.map((position) => {
        const player = session.next.guide[side].players.find((each) => each.position === position);
        if (!player) return null;
        const handicaps = handicapsOf(player);
        const tally = `${player.points} pts · ${plural(player.fouls, "foul")}`;
        const note = h("small", handicaps ? "fit bad" : "fit", handicaps || tally);
        const label = [
          h("b", {}, position),
          h("div", {}, player.name !== position && h("p", "fit", player.name), note),
        ];
        return button(label, () => game.winner || openPlayer(session, side, position, player), {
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
    fill(this.prompt, session.next.guide.prompt);
    this.drawMoves();
  }

  /** Each move has a fixed place, so that none appears under a finger that was tapping another. */
  drawMoves() {
    const { game, session } = this;
    if (game.phase === "rpg_pick") {
      if (!this.moves.querySelector("form")) fill(this.moves, pickForm(session));
      return;
    }
    const first = (/** @type {string} */ key, /** @type {string[]} */ ids) => {
      const offer = session.next.offers.find(({ id, why_not: whyNot }) => ids.includes(id) && !whyNot);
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
    const { session } = this;
    const list = (/** @type {string} */ group) => columns(this.offers(group).map((offer) => this.offerButton(offer)));
    const draws = () => stack(list("deck"), countForm(session), pickForm(session));
    const more = () => stack(list("more"), homeCourtForm(session, this.game), list("home_court"));
    return [
      { label: "Deck", key: "d", title: "Other draws", content: draws },
      { label: "Break", key: "b", title: "Fast break", content: () => fastBreakForm(session, this.game) },
      { label: "Shot", key: "s", title: "Forced or assisted shot", content: () => shotForm(session, this.game) },
      { label: "More", key: "e", title: "Timeouts and home court", content: more },
    ];
  }

  correctionFields() {
    return correctionFields(this.game);
  }

  menu() {
    return [button("Correct a player", () => choosePlayerToCorrect(this.session))];
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.key !== " " && event.key !== "c") return false;
    this.turnCard();
    return true;
  }
}
