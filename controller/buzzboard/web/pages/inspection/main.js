/** The inspection page: the scale on one side, and the team on the other. */
/** @import { Inspection, InspectionCommand, Station } from "#server" */
import { command, orToast } from "../shared/api.js";
import { button, fill, form, h, input, masthead, submit, toast } from "../shared/dom.js";
import { live } from "../shared/live.js";
import { pairingForm } from "../shared/pairing.js";
import { muted, play, toggleMute } from "../shared/sound.js";
import { oneAtATime, redrawing } from "../shared/taps.js";
import { openingForm } from "./opening.js";
import { Pan } from "./pan.js";
import { listPast } from "./past.js";
import { Roster } from "./roster.js";

/** A command that would do harm twice is tied to the inspection as it is on screen. @param {InspectionCommand} body */
function send(body) {
  const once = ["type_weight", "remove", "swap", "add"].includes(body.type);
  return orToast(command("/api/inspection", { ...body, if_revision: once ? inspection?.revision : undefined }));
}

const pan = new Pan();
const roster = new Roster(send);
const past = h("div", "stack");
const opening = h("div", "stack", openingForm(send), past);
const upNext = h("div", "spread up-next");
const result = h("div");
const tally = h("p", { class: "quiet", id: "tally" });
const mute = button(
  muted() ? "Sound off" : "Sound on",
  () => {
    toggleMute();
    fill(mute, muted() ? "Sound off" : "Sound on");
  },
  "plain",
);
const typedWeight = form(
  oneAtATime(
    async ({ grams }, element) =>
      (await send({ type: "type_weight", grams: grams.replace(",", ".").replace(/ *g$/i, "") })) && element.reset(),
  ),
  h(
    "div",
    "row",
    input("Or type a weight, in grams", "grams", { inputmode: "decimal", required: true }),
    submit("Record", ""),
  ),
);
pan.element.prepend(upNext);
pan.element.append(typedWeight, tally);
const team = h("section", "card stack", result, opening, roster.element);
document.body.append(
  h("main", "page", masthead("Inspection", mute), pairingForm(), h("div", "station", pan.element, team)),
);

/** @type {Inspection | null} */
let inspection = null;
let listed = "";

function drawUpNext() {
  const open = inspection?.status === "open";
  const slots = (open && inspection?.slots) || [];
  const up = slots.find((_, index) => index === inspection?.current);
  const last = slots.findIndex((slot) => slot.label === pan.last?.figure);
  const doubtful = last >= 0 && slots[last] !== up && (pan.last?.close || pan.last?.verdict === "fail");
  fill(
    upNext,
    h(
      "h2",
      { class: "fit", id: "up" },
      up ? `Next: ${up.label}` : open ? "Every figure is weighed" : "Weighing with no roster",
    ),
    doubtful &&
      button(`Re-weigh ${slots[last].label.split(" ")[0]}`, () => send({ type: "select", index: last }), "primary"),
  );
}

/** @param {Station} station */
function show(station) {
  inspection = station.inspection;
  const open = inspection?.status === "open";
  fill(tally, `${station.passes} passed, ${station.fails} failed`);
  [roster.element.hidden, opening.hidden, result.hidden] = [!open, open, open || !inspection];
  if (inspection && open) roster.draw(inspection);
  else if (inspection) {
    const certificate = h(
      "a",
      { class: "button primary", href: `/certificate?id=${inspection.inspection_id}` },
      "Certificate",
    );
    fill(
      result,
      h(
        "div",
        "spread",
        h("h2", inspection.status === "passed" ? "good" : "bad", `${inspection.team} ${inspection.status}`),
        certificate,
      ),
    );
  }
  const key = `${inspection?.inspection_id} ${inspection?.status}`;
  if (key !== listed) {
    listPast(past, send);
    fill(roster.editor);
  }
  listed = key;
  drawUpNext();
}

live("/live/table", ({ topic, data }) => {
  if (topic === "scale") {
    const changed = data.state !== pan.state;
    pan.read(data);
    if (changed && data.state === "heavier") drawUpNext();
  } else if (topic === "inspection") redrawing(() => show(data));
  else if (topic === "weighing_lost") {
    play("horn");
    toast(data.message);
  } else if (topic === "events" && data.type === "figure_weighed") {
    pan.weighed(data);
    drawUpNext();
  }
});
