/** A result being entered: its spot, its fumble and its figures, with the table's preview of the outcome. */
/** @import { Game, Json, Offer } from "../shared/types.js" */
/** @import { Frame } from "../console/main.js" */
import { ApiError, post } from "../shared/api.js";
import { button, fill, h, input, SIDES, select } from "../shared/dom.js";
import { figureRows, rememberFigures } from "./figures.js";

const COINS = [
  ["flip", "Flip for us"],
  ["heads", "Heads"],
  ["tails", "Tails"],
];

export class Draft {
  /** @param {Frame} frame @param {Game} game @param {Offer} offer @param {{nudge: (by: number) => void, close: () => void}} owner */
  constructor(frame, game, offer, { nudge, close }) {
    this.frame = frame;
    this.game = game;
    this.offer = offer;
    this.close = close;
    /** @type {Json} */
    this.command = { ...offer.command, spot: offer.detail.start };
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
    ends.addEventListener("change", () => this.set({ left_end: ends.querySelector("select")?.value }));
    const possible = !offer.why_not || offer.overridable;
    const figures = possible
      ? figureRows(game, frame.next.guide.rosters, offer.detail.figures ?? {}, this.command, () => this.set({}))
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

  /** @param {Json} fields */
  set(fields) {
    const { command } = this;
    Object.assign(command, fields);
    const whole = Math.floor(command.spot);
    const toggle = (/** @type {string} */ label, /** @type {boolean} */ on, /** @type {Json} */ change) =>
      button(label, () => this.set(change), { "aria-pressed": String(on) });
    fill(
      this.fumble,
      toggle("Fumble", !!command.fumble, { fumble: command.fumble ? undefined : "flip", spot: whole }),
      command.fumble && COINS.map(([coin, label]) => toggle(label, command.fumble === coin, { fumble: coin })),
      // Only a lost fumble is spotted differently for part of a yard.
      command.fumble && toggle("+½ yd", command.spot > whole, { spot: command.spot > whole ? whole : whole + 0.5 }),
    );
    this.ask();
  }

  async ask() {
    const asked = ++this.asked;
    const flip = this.command.fumble === "flip";
    /** @type {string[]} */
    let lines;
    let refused = false;
    try {
      const answer = await post("/api/preview", { ...this.command, fumble: flip ? undefined : this.command.fumble });
      lines = [answer.headline, flip ? "The coin decides who has the ball." : answer.game.situation];
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      [lines, refused] = [[error.message], true];
    }
    if (asked === this.asked)
      fill(this.preview, h("b", refused ? "bad" : "", lines[0]), lines[1] && h("span", "quiet", lines[1]));
  }

  async enter() {
    rememberFigures(this.game, this.offer.detail.figures ?? {}, this.command);
    if (await this.frame.send(this.command, this.game)) this.close();
  }
}
