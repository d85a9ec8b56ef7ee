/** The panels for one player: what he did, who replaces him, and his card. */
/** @import { Json, Side } from "../shared/types.js" */
/** @import { Frame } from "../console/main.js" */
import { button, form, h, input, select, submit } from "../shared/dom.js";
import { numberOrNull, POSITIONS } from "./forms.js";

/** @type {Record<string, string>} */
const RATINGS = {
  fg: "FG",
  attempts: "Attempts",
  defense: "Defense Rate",
  offensive_rebounds: "Off. rebounds",
  defensive_rebounds: "Def. rebounds",
  blocks: "Blocks",
  assists: "Assists",
  steals: "Steals",
  threes: "3-pt attempts",
};

/** @param {Json} player */
export function troubles({ now }) {
  return [now.fatigued && "fatigued", now.out_of_position && "out of position"].filter(Boolean).join(", ");
}

/** @param {Frame} frame @param {Side} team @param {Json | null} player null for a new one */
function openCard(frame, team, player) {
  const save = (/** @type {Record<string, string>} */ values) =>
    frame.send({
      type: "player_card",
      team,
      player: player?.name,
      name: values.name,
      positions: POSITIONS.filter((position) => values[position]),
      ratings: Object.fromEntries(Object.keys(RATINGS).map((name) => [name, numberOrNull(values[name])])),
    });
  const positions = POSITIONS.map((position) =>
    input(position, position, { type: "checkbox", checked: player?.positions.includes(position) }),
  );
  const ratings = Object.entries(RATINGS).map(([name, label]) =>
    input(label, name, { type: "number", value: player?.ratings?.[name] }),
  );
  const name = input("Name", "name", { required: true, maxlength: 80, value: player?.name });
  frame.openPanel(
    "Player's card",
    form(
      save,
      name,
      h("div", "row", positions),
      h("div", { class: "columns ends", vars: { column: "96px" } }, ratings),
      submit("Save the card"),
    ),
  );
}

/** @param {Frame} frame @param {Side} team @param {Json} player */
export function openPlayer(frame, team, player) {
  /** @type {Json[]} */
  const players = frame.next.guide[team].players;
  const { position } = player;
  const others = players.filter((other) => other !== player);
  const assist = select("Assist", "assist", [
    ["", "none"],
    ...others.flatMap((other) => (other.position ? [[other.position, other.name]] : [])),
  ]);
  const act = (/** @type {string} */ label, /** @type {Json} */ fields, classes = "") =>
    button(
      label,
      () =>
        frame.send({
          team,
          player: position,
          ...fields,
          ...(fields.type === "basket" && { assist: assist.querySelector("select")?.value || null }),
        }),
      classes,
    );
  const guards = select(
    "He guards the",
    "guards",
    POSITIONS.map((each) => [each]),
    player.guards,
  );
  guards.addEventListener("change", () =>
    frame.send({ type: "guard", team, player: position, position: guards.querySelector("select")?.value }),
  );
  const ratings = Object.entries(player.now.ratings).map(([name, value]) => `${RATINGS[name]} ${value}`);
  const substitutes = others.map((other) =>
    button(
      [
        other.name,
        other.name !== other.position && h("small", {}, other.resting_from ? "resting" : (other.position ?? "bench")),
      ],
      () => frame.send({ type: "substitute", team, player: other.name, position }),
      "plain",
    ),
  );
  frame.openPanel(
    `${frame.next.game?.[team].name} ${player.name}`,
    h(
      "div",
      "stack",
      troubles(player) &&
        h("p", "bad", `He is ${troubles(player)}.${player.now.fatigued ? " He loses all ties." : ""}`),
      ratings.length > 0 && h("p", { class: "quiet", id: "ratings" }, `Now: ${ratings.join(", ")}`),
      assist,
      h(
        "div",
        "columns",
        act("2 points", { type: "basket", points: 2 }, "primary"),
        act("3 points", { type: "basket", points: 3 }, "primary"),
        act("Free throw made", { type: "free_throw", made: true }),
        act("Free throw missed", { type: "free_throw", made: false }),
        act("Foul", { type: "foul" }),
        act("Deliberate foul", { type: "foul", deliberate: true }),
        act("Mandatory Rest", { type: "rest" }),
        button("Edit his card", () => openCard(frame, team, player)),
      ),
      h("h3", {}, `Put in at ${position}`),
      h(
        "div",
        "row",
        substitutes,
        button("+ New player", () => openCard(frame, team, null), "plain"),
      ),
      guards,
    ),
  );
}
