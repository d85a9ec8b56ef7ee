/** A result being entered: its spot, its fumble and its figures, with the table's preview of the outcome. */
/** @import { Coin, Pass, Toss } from "#server" */
/** @import { Command, GameOf, Offer } from "../shared/types.js" */
/** @import { FrameOf } from "../console/main.js" */
/** @import { Numbers } from "./figures.js" */
import { ApiError, post } from "../shared/api.js";
import { button, fill, h, input, oneOf, SIDES, select } from "../shared/dom.js";
import { figureRows, rememberFigures } from "./figures.js";

/**
 * What a coach may add to an offer's command. A fumble of "flip" asks the table to toss the coin.
 * @typedef {Numbers & Pick<Pass, "spot" | "override"> & Pick<Toss, "left_end"> & {fumble?: Pass["fumble"] | "flip"}} Entered
 */

/** @type {[Coin | "flip", string][]} */
const COINS = [
  ["flip", "Flip for us"],
  ["heads", "Heads"],
  ["tails", "Tails"],
];

export class Draft {
  /** @param {FrameOf<"football">} frame @param {GameOf<"football">} game @param {Offer} offer @param {{nudge: (by: number) => void, close: () => void}} owner */
  constructor(frame, game, offer, { nudge, close }) {
    this.frame = frame;
    this.game = game;
    this.offer = offer;
    this.close = close;
    /** @type {Entered} */
    this.entered = { spot: offer.detail.start };
    this.asked = 0;
    this.preview = h("p", { class: "preview", role: "status" }, offer.why_not ?? offer.label);
    this.fumble = h("div", "segments");
    const arrow = (/** @type {number} */ by, /** @type {string} */ way, /** @type {string} */ sign) =>
      offer.needs === "spot" && button(sign, () => nudge(by), { "aria-label": `One yard ${way}`, class: "nudge" });
    const reason = input("Referee's reason to allow it", "override", {
      maxlength: 300,
      oninput: (/** @type {{target: HTMLInputElement}} */ event) =>
        this.set({ override: event.target.value.trim() || undefined }),
    });
    const ends = select(
      "Defends the scoreboard's left end",
      "left_end",
      SIDES.map((side) => [side, game[side].name]),
    );
    ends.addEventListener("change", () => this.set({ left_end: oneOf(SIDES, ends.querySelector("select")?.value) }));
    const possible = !offer.why_not || offer.overridable;
    const figures = possible
      ? figureRows(game, frame.next.guide.rosters, offer.detail.figures ?? {}, this.entered, () => this.set({}))
      : [];
    this.element = h(
      "div",
      "draft",
      h("div", "nudges", arrow(-1, "left", "◀"), this.preview, arrow(1, "right", "▶")),
      offer.overridable && reason,
      figures,
      offer.detail.fumble && this.fumble,
      offer.detail.ends && ends,
      h(
        "div",
        "confirm",
        button("Back", close, "plain"),
        possible &&
          button(h("span", "clip", `Enter: ${offer.label}`), () => this.enter(), { class: "primary", id: "enter" }),
      ),
    );
    this.set({});
  }

  /** The offer's command, completed. The table says whether it suits the play. @param {Entered} entered */
  command(entered) {
    return /** @type {Command} */ ({ ...this.offer.command, ...entered });
  }

  /** @param {Entered} fields */
  set(fields) {
    const { entered } = this;
    Object.assign(entered, fields);
    const spot = entered.spot ?? 0;
    const whole = Math.floor(spot);
    const toggle = (/** @type {string} */ label, /** @type {boolean} */ on, /** @type {Entered} */ change) =>
      button(label, () => this.set(change), { "aria-pressed": String(on) });
    fill(
      this.fumble,
      toggle("Fumble", !!entered.fumble, { fumble: entered.fumble ? undefined : "flip", spot: whole }),
      entered.fumble && COINS.map(([coin, label]) => toggle(label, entered.fumble === coin, { fumble: coin })),
      // Only a lost fumble is spotted differently for part of a yard.
      entered.fumble && toggle("+½ yd", spot > whole, { spot: spot > whole ? whole : whole + 0.5 }),
    );
    this.ask();
  }

  async ask() {
    const asked = ++this.asked;
    const flip = this.entered.fumble === "flip";
    /** @type {string[]} */
    let lines;
    let refused = false;
    try {
      const answer = await post(
        "/api/preview",
        this.command(flip ? { ...this.entered, fumble: undefined } : this.entered),
      );
      lines = [answer.headline, flip ? "The coin decides who has the ball." : answer.game.situation];
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      [lines, refused] = [[error.message], true];
    }
    if (asked === this.asked)
      fill(this.preview, h("b", refused ? "bad" : "", lines[0]), lines[1] && h("span", "quiet", lines[1]));
  }

  async enter() {
    rememberFigures(this.game, this.offer.detail.figures ?? {}, this.entered);
    if (await this.frame.send(this.command(this.entered), this.game)) this.close();
  }
}
