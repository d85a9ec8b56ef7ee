/** The form for a `correct` command. Only what the user has changed is sent. */
/** @import { CommandOf } from "../shared/types.js" */
import { form, h, input, select, submit } from "../shared/dom.js";

/**
 * A field of the command. It is a number, unless it has choices.
 * @template {string} [Name=string]
 * @typedef {{name: Name, label: string, value: unknown, choices?: string[][]}} Correctable
 */

const WHAT_IT_DOES_NOT_DO =
  "This sets where the game stands. It changes no play, so a touchdown that you take off the score stays in the " +
  "statistics. To change a play, amend it under Recent plays.";

/** @param {unknown} value */
function asText(value) {
  return String(value ?? "");
}

/**
 * Gives the form, and a way to bring it up to date that keeps what the user has typed.
 * @param {() => Correctable[]} fieldsNow
 * @param {(command: CommandOf<"correct">) => unknown} send
 * @param {string} [advice]
 */
export function correctionForm(fieldsNow, send, advice = WHAT_IT_DOES_NOT_DO) {
  let fields = fieldsNow();
  const controls = fields.map(({ name, label, value, choices }) =>
    choices?.length
      ? select(label, name, [["", "–"], ...choices], asText(value))
      : input(label, name, { type: "number", step: 1, value }),
  );
  const movedOn = h(
    "p",
    { class: "bad", hidden: true },
    "The game has moved on since you opened this. Check it again.",
  );
  const element = form(
    (values) => {
      /** @type {Record<string, string | number | boolean>} */
      const changes = {};
      for (const { name, value, choices } of fields) {
        const text = values[name];
        if (!text || text === asText(value)) continue;
        changes[name] = !choices?.length ? Number(text) : typeof value === "boolean" ? text === "true" : text;
      }
      send({ type: "correct", reason: values.reason, ...changes });
    },
    h("p", "quiet", advice),
    movedOn,
    h(
      "div",
      "row",
      input("Reason", "reason", { required: true, maxlength: 300, value: "Entered wrongly" }),
      submit("Correct"),
    ),
    h("div", "columns ends", controls),
  );

  function refresh() {
    const old = new Map(fields.map(({ name, value }) => [name, asText(value)]));
    fields = fieldsNow();
    for (const { name, value } of fields) {
      const control = /** @type {HTMLInputElement | null} */ (element.elements.namedItem(name));
      if (control && control.value === old.get(name)) control.value = asText(value);
    }
    movedOn.hidden = false;
  }
  return { element, refresh };
}
