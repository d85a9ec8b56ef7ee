/** The doctor's card. */
/** @import { Finding } from "#server" */
import { orToast, post } from "../shared/api.js";
import { button, fill, h } from "../shared/dom.js";
import { oneAtATime } from "../shared/taps.js";

const MARKS = { FAIL: ["bad", "✗ Fault"], warn: ["warn", "! Warning"], ok: ["good", "✓ OK"] };
/** @type {Record<string, string>} */
const PARTS = {
  journal: "saved games",
  broker: "link to the scoreboards",
  "hall broker": "link to the hall",
  pins: "relay",
  strict_gpiod: "relay's pin",
};

/** @param {Finding} finding */
function row({ part, level, text, mend }) {
  const [colour, mark] = MARKS[level];
  const heading = h("div", "spread", h("h3", {}, PARTS[part] || part), h("b", colour, mark));
  return h("li", {}, heading, h("p", {}, text[0].toUpperCase() + text.slice(1)), mend && h("p", "quiet", mend));
}

export function doctorCard() {
  const list = h("ul", { "aria-live": "polite" });
  const check = oneAtATime(async () => {
    fill(list, h("li", "quiet", "Checking. This takes a few seconds."));
    const findings = (await orToast(post("/api/settings/doctor", {})))?.findings ?? [];
    const worstFirst = Object.keys(MARKS).flatMap((level) => findings.filter((it) => it.level === level));
    fill(list, worstFirst.map(row));
  });
  return h(
    "section",
    { class: "card stack", id: "doctor" },
    h("h2", {}, "Doctor"),
    h("p", "quiet", "Looks over the relay, the switches, the scale and this computer. It does not run the board."),
    button("Check the table", check),
    list,
  );
}
