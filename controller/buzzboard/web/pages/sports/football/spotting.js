/** Setting a spot by touch: the whole field above, and a close-up of the yards around the ball below. */
/** @import { GameOf, Side } from "../../shared/types.js" */
import { fill, h } from "../../shared/dom.js";
import { field } from "./field.js";

export class Spotting {
  /** @param {(place: number) => void} pick */
  constructor(pick) {
    this.from = -10;
    this.span = 30;
    this.fullField = h("div", "full-field");
    this.close = h("div", "close");
    this.element = h("div", "fields", this.fullField, this.close);
    for (const part of [this.fullField, this.close]) {
      const point = (/** @type {PointerEvent} */ event) => {
        const box = part.getBoundingClientRect();
        const [from, span] = part === this.fullField ? [-10, 120] : [this.from, this.span];
        const share = Math.max(0, Math.min(1, (event.clientX - box.left) / box.width));
        pick(Math.round(from + span * share));
      };
      part.addEventListener("pointerdown", (event) => {
        part.setPointerCapture(event.pointerId);
        point(event);
      });
      part.addEventListener("pointermove", (event) => part.hasPointerCapture(event.pointerId) && point(event));
    }
  }

  /** Centers the close-up on a place. @param {number} place */
  center(place) {
    this.span = innerWidth > 820 ? 44 : 30;
    this.from = Math.max(-10, Math.min(110 - this.span, Math.round(place - this.span / 2)));
  }

  /** Keeps the same yards in the close-up when the field is flipped. */
  mirror() {
    this.from = 100 - this.from - this.span;
  }

  /** @param {GameOf<"football">} game @param {Side} left @param {number | null} spot */
  draw(game, left, spot) {
    if (spot !== null && (spot < this.from || spot > this.from + this.span)) this.center(spot);
    const vars = { at: `${(this.from + 10) / 1.2}%`, length: `${this.span / 1.2}%` };
    fill(this.fullField, field(game, { left, spot }), h("i", { class: "window", vars }));
    fill(this.close, field(game, { left, spot, from: this.from, to: this.from + this.span }));
    Object.assign(this.close.dataset, { from: this.from, span: this.span, left });
  }
}
