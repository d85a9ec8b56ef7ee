/** Football's console: the field, and the moves that the table offers. It holds no rules. */
/** @import { Offer, Side } from "../shared/types.js" */
/** @import { FrameOf, Layout } from "../console/main.js" */
import { button, fill, h, kept, SIDES } from "../shared/dom.js";
import { correctables } from "./corrections.js";
import { Draft } from "./draft.js";
import { across } from "./field.js";
import { Spotting } from "./spotting.js";

/** @implements {Layout} */
export class FootballLayout {
  /** @param {FrameOf<"football">} frame */
  constructor(frame) {
    this.frame = frame;
    /** @type {Draft | null} */
    this.draft = null;
    this.spotting = new Spotting((place) => this.pick(place));
    this.stage = this.spotting.element;
    this.controls = h("div", "controls");
    this.usesBoard = true;
  }

  get game() {
    return this.frame.next.game;
  }

  /** Who defends the left end, as this device lies. @returns {Side} */
  get left() {
    return (this.game.left_end === "home") === (kept.get("flipped") === "") ? "home" : "away";
  }

  get drafting() {
    return this.draft !== null;
  }

  /** @param {string} group */
  offers(group) {
    return this.frame.next.offers.filter((offer) => offer.group === group);
  }

  draw() {
    const { game } = this;
    const receiver = game.possession === "home" ? "away" : "home";
    const [team, yards] = game.ball_on
      ? [game.possession, game.ball_on + 5]
      : game.phase === "kickoff"
        ? [receiver, 20]
        : [game.possession, 95];
    this.draft = null;
    this.spotting.centre(game.possession && team ? across(this.left, /** @type {Side} */ (team), yards) : 50);
    this.spotting.draw(game, this.left, null);
    const results = this.offers("result");
    const allowed = results.filter((offer) => !offer.why_not);
    const steps = this.offers("step").filter((offer) => !offer.why_not || offer.overridable);
    // When the usual play is forbidden, the reason matters more than the prompt.
    const reason = results[0]?.why_not;
    fill(
      this.controls,
      h("p", reason ? "prompt bad" : "prompt quiet", reason ?? this.frame.next.guide.prompt),
      h(
        "div",
        `results of-${allowed.length}`,
        allowed.map((offer, index) => this.offerButton(offer, index + 1)),
      ),
      steps.length > 0 &&
        h(
          "div",
          "chips steps",
          steps.filter((offer) => !offer.why_not).map((offer) => this.offerButton(offer)),
        ),
    );
    this.frame.refresh();
  }

  /** @param {Offer} offer @param {number} [key] */
  offerButton(offer, key) {
    const label = [
      key && h("kbd", {}, key),
      h("span", {}, offer.label, offer.why_not && h("small", {}, offer.why_not)),
    ];
    return button(label, () => this.choose(offer), {
      "data-offer": offer.id,
      "data-key": key,
      class: offer.why_not && "forbidden",
    });
  }

  /** @param {Offer} offer */
  choose(offer) {
    this.frame.closePanel();
    if (offer.group === "step" && !offer.why_not && !offer.detail.figures) {
      this.frame.send(offer.command);
      return;
    }
    const owner = { nudge: (/** @type {number} */ by) => this.nudge(by), close: () => this.draw() };
    this.draft = new Draft(this.frame, this.game, offer, owner);
    fill(this.controls, this.draft.element);
    this.spotting.draw(this.game, this.left, this.place);
    this.frame.refresh();
  }

  /** Where the draft's spot is on this device's field. */
  get place() {
    const [team, spot] = [this.draft?.offer.detail.team, this.draft?.entered.spot];
    return this.draft?.offer.needs === "spot" && team && typeof spot === "number"
      ? across(this.left, team, spot)
      : null;
  }

  /** A touch on the field. With nothing chosen it begins the usual play. @param {number} place */
  pick(place) {
    const usual = this.offers("result").find((offer) => offer.needs === "spot" && !offer.why_not);
    if (!this.draft && usual) this.choose(usual);
    const team = this.draft?.offer.detail.team;
    if (!this.draft || !team || this.place === null || place === this.place) return;
    this.draft.set({ spot: across(this.left, team, Math.max(-10, Math.min(110, place))) });
    this.spotting.draw(this.game, this.left, this.place);
  }

  /** @param {number} by */
  nudge(by) {
    if (this.place !== null) this.pick(this.place + by);
  }

  flip() {
    kept.set("flipped", kept.get("flipped") ? "" : "yes");
    this.frame.closePanel();
    this.draw();
  }

  tools() {
    const list = (/** @type {Offer[]} */ offers) =>
      h(
        "div",
        "columns",
        offers.map((offer) => this.offerButton(offer)),
      );
    const byTeam = (/** @type {string} */ group) =>
      h(
        "div",
        "columns",
        SIDES.map((side) => {
          const offers = this.offers(group).filter((offer) => "team" in offer.command && offer.command.team === side);
          return h(
            "div",
            "stack",
            h("h3", "clip", this.game[side].name),
            offers.map((offer) => this.offerButton(offer)),
          );
        }),
      );
    const forbidden = ["result", "step"].flatMap((group) => this.offers(group)).filter((offer) => offer.why_not);
    const more = [...this.offers("more"), ...forbidden].sort((a, b) => Number(!!a.why_not) - Number(!!b.why_not));
    const limits = Object.entries(this.frame.next.guide.limits).map(([title, lines]) =>
      h(
        "section",
        "limits",
        h("h3", {}, title),
        h(
          "ul",
          {},
          lines.map((line) => h("li", {}, line)),
        ),
      ),
    );
    if (limits.length === 0) return [];
    return [
      { label: "Flag", key: "p", title: "Who fouled?", content: () => byTeam("penalty") },
      { label: "Timeout", key: "o", title: "Timeout", content: () => byTeam("timeout") },
      { label: "More", key: "e", title: "Other results", content: () => list(more) },
      { label: "Limits", key: "l", title: "Limits for this step", content: () => h("div", "stack", limits) },
    ];
  }

  correctables() {
    return correctables(this.game);
  }

  menu() {
    return [button("Flip the field", () => this.flip())];
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) this.nudge(event.shiftKey ? 5 * by : by);
    else if (event.key === "Enter" && this.draft) this.draft.enter();
    else if (event.key === "Escape" && this.draft) this.draw();
    else if (event.key === "f") this.flip();
    else return false;
    return true;
  }
}
