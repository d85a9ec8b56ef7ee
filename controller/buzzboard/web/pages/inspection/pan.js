/** The scale's side of the inspection page: the weight, the verdict, the trace, and the simulated pan. */
/** @import { ScaleAction, ScaleView } from "#server" */
/** @import { Weighed } from "../shared/types.js" */
import { orToast, post } from "../shared/api.js";
import { button, fill, form, h, input, submit } from "../shared/dom.js";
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
    this.simulator = form(
      ({ grams, noise }) => act({ action: "place", grams: Number(grams), noise: !!noise }),
      h(
        "div",
        "row",
        input("Simulated figure, in grams", "grams", {
          type: "number",
          step: 0.001,
          min: 0,
          max: 200,
          value: "3.28",
          required: true,
        }),
        submit("Put on", ""),
        button("Lift", () => act({ action: "place", grams: 0, noise: new FormData(this.simulator).has("noise") })),
        input("Noise", "noise", { type: "checkbox" }),
      ),
    );
    /** @type {Weighed | null} */
    this.held = null;
    this.state = "";
    this.element = h(
      "section",
      "card stack pan",
      this.weight,
      this.verdict,
      this.trace.element,
      h("div", "spread", this.advice, this.zero),
      this.simulator,
    );
    this.showVerdict(null);
  }

  /** @param {ScaleView} scale */
  read(scale) {
    const grams = scale.grams === null ? null : Number(scale.grams);
    if (scale.state !== this.state && scale.state === "settling") this.showVerdict(null);
    if (scale.state !== this.state && scale.state === "needs_zero") play("fail");
    if (scale.state !== this.state && scale.state === "heavier") {
      this.warn("The weight changed after its verdict. Lift that figure, and weigh it again.");
    }
    this.state = scale.state;
    this.trace.add(grams, Number(scale.limit));
    // Under a verdict, the digits stay those of the verdict.
    const shown =
      this.held && (scale.state === "weighed" || grams === null)
        ? this.held.grams
        : grams?.toFixed(2).replace(/^-(0\.00)$/, "$1");
    fill(this.weight, shown ?? "–", h("small", {}, " g"));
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

  /** A team is being inspected, and none of its figures was up. @param {Weighed} weighed */
  unclaimed({ grams }) {
    this.warn(`${grams} g counts for no figure. Choose the figure first, then weigh it.`);
  }

  /** @param {string} words */
  warn(words) {
    play("horn");
    this.showVerdict(null);
    fill(this.verdict, h("span", "bad", words));
  }

  clearVerdict() {
    this.showVerdict(null);
    fill(this.weight, "–", h("small", {}, " g"));
  }

  /** @param {Weighed | null} weighed */
  showVerdict(weighed) {
    this.held = weighed;
    this.verdict.className = `verdict ${weighed?.verdict ?? ""}`;
    if (!weighed) {
      fill(this.verdict, h("span", {}, "No verdict yet"));
      return;
    }
    const margin = Number((Number(weighed.grams) - Number(weighed.limit)).toFixed(3));
    const words = margin ? `${Math.abs(margin)} g ${margin > 0 ? "over" : "under"} the limit` : "at the limit";
    fill(
      this.verdict,
      h("b", {}, weighed.verdict === "pass" ? "✓ PASS" : "✗ FAIL"),
      h(
        "span",
        {},
        `${weighed.figure ? `${weighed.figure}: ` : ""}${weighed.grams} g, ${words}${weighed.source === "typed" ? " (typed)" : ""}`,
        weighed.close &&
          h("em", {}, `Close to the limit: ${weighed.figure ? "tap Re-weigh to try it again" : "worth a re-weigh"}`),
      ),
    );
  }
}
