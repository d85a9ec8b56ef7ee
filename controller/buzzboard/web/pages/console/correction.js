/** The form for a `correct` command. Only what the user has changed is sent. */
/** @import { CommandOf } from "../shared/types.js" */
import { form, h, input, select, submit } from "../shared/dom.js";

/**
 * A field of the command. It is a number, unless it has choices.
 * @template {string} [Name=string]
 * @typedef {{name: Name, label: string, value: unknown, choices?: string[][]}} Correctable
 */

/** @param {Correctable[]} fields @param {(command: CommandOf<"correct">) => unknown} send */
export function correctionForm(fields, send) {
  const controls = fields.map(({ name, label, value, choices }) =>
    choices?.length
      ? select(label, name, [["", "–"], ...choices], String(value))
      : input(label, name, { type: "number", step: 1, value }),
  );
  return form(
    (values) => {
      /** @type {Record<string, string | number | boolean>} */
      const changes = {};
      for (const { name, value, choices } of fields) {
        const text = values[name];
        if (text === "" || text === String(value)) continue;
        changes[name] = !choices?.length ? Number(text) : typeof value === "boolean" ? text === "true" : text;
      }
      send({ type: "correct", reason: values.reason, ...changes });
    },
    h(
      "div",
      "row",
      input("Reason", "reason", { required: true, maxlength: 300, value: "Entered wrongly" }),
      submit("Correct"),
    ),
    h("div", "columns ends", controls),
  );
}
