/** The scale's side of the inspection page: the weight, the verdict, the trace, and the simulated pan. */
/** @import { ScaleAction, ScaleView } from "#server" */
/** @import { Weighed } from "../shared/types.js" */
import { orToast, post } from "../shared/api.js";
import { button, checkbox, controlIn, fill, form, h, input, row, spread, submit } from "../shared/dom.js";
import { play } from "../shared/sound.js";
import { Trace } from "./trace.js";

/** @param {ScaleAction} action */
function act(action) {
  return orToast(post("/api/scale", action));
}

export class Pan {
  constructor() {
    this.trace = new Trace();
    this.weight = h("p", { class: "weight", id: "weight" });
    this.verdict = h("p", { class: "verdict", id: "verdict", role: "status" });
    this.advice = h("p", { class: "quiet grow", id: "advice" });
    this.zero = button("Zero", () => act({ action: "zero" }), "plain");
    const range = { type: "number", step: 0.001, min: 0, max: 200, value: "3.28", required: true };
    const noise = checkbox("Noise", "noise");
    const place = (/** @type {number} */ grams) => act({ action: "place", grams, noise: controlIn(noise).checked });
    const lift = button("Lift", () => place(0));
    const controls = row(input("Simulated figure, in grams", "grams", range), submit("Put on", ""), lift, noise);
    this.simulator = form(({ grams }) => place(Number(grams)), controls);
    /** @type {Weighed | null} */
    this.lastVerdict = null;
    this.state = "";
    const footer = spread(this.advice, this.zero);
    this.element = h(
      "section",
      "card stack pan",
      this.weight,
      this.verdict,
      this.trace.element,
      footer,
      this.simulator,
    );
    this.showVerdict(null);
  }

  /** @param {ScaleView} scale */
  read(scale) {
    const grams = scale.grams === null ? null : Number(scale.grams);
    const entered = scale.state !== this.state && scale.state;
    if (entered === "settling") this.showVerdict(null);
    if (entered === "needs_zero") play("fail");
    if (entered === "heavier") this.warn("The weight changed after its verdict. Lift that figure, and weigh it again.");
    this.state = scale.state;
    this.trace.add(grams, Number(scale.limit));
    // While a verdict is on screen, show its weight in place of the live reading.
    const displayed =
      this.lastVerdict && (scale.state === "weighed" || grams === null)
        ? this.lastVerdict.grams
        : grams?.toFixed(2).replace(/^-(0\.00)$/, "$1");
    fill(this.weight, displayed ?? "–", h("small", {}, " g"));
    fill(this.advice, scale.message);
    this.advice.classList.toggle("bad", !["ready", "settling", "weighed", "busy", "none"].includes(scale.state));
    this.element.classList.toggle("no-scale", !scale.connected);
    this.zero.hidden = !scale.connected;
    this.simulator.hidden = !scale.simulated;
  }

  /** @param {Weighed} weighed */
  weighed(weighed) {
    play(weighed.verdict);
    if (weighed.close) play("close");
    this.showVerdict(weighed);
    fill(this.weight, weighed.grams, h("small", {}, " g"));
  }

  /** For a weight taken during an inspection with no figure selected. @param {Weighed} weighed */
  unclaimed({ grams }) {
    this.warn(`${grams} g counts for no figure. Choose the figure first, then weigh it.`);
  }

  /** @param {string} text */
  warn(text) {
    play("horn");
    this.showVerdict(null);
    fill(this.verdict, h("span", "bad", text));
  }

  clearVerdict() {
    this.showVerdict(null);
    fill(this.weight, "–", h("small", {}, " g"));
  }

  /** @param {Weighed | null} weighed */
  showVerdict(weighed) {
    this.lastVerdict = weighed;
    this.verdict.className = `verdict ${weighed?.verdict ?? ""}`;
    if (!weighed) return fill(this.verdict, h("span", {}, "No verdict yet"));
    const margin = Number((Number(weighed.grams) - Number(weighed.limit)).toFixed(3));
    const text = margin ? `${Math.abs(margin)} g ${margin > 0 ? "over" : "under"} the limit` : "at the limit";
    const { figure, grams, source, close, verdict } = weighed;
    const summary = `${figure ? `${figure}: ` : ""}${grams} g, ${text}${source === "typed" ? " (typed)" : ""}`;
    const advice = `Close to the limit: ${figure ? "tap Re-weigh to try it again" : "worth a re-weigh"}`;
    const heading = h("b", {}, verdict === "pass" ? "✓ PASS" : "✗ FAIL");
    fill(this.verdict, heading, h("span", {}, summary, close && h("em", {}, advice)));
  }
}
