/** The form for a `correct` command. Only what the user has changed is sent. */
/** @import { Json } from "../shared/types.js" */
import { form, h, input, select, submit } from "../shared/dom.js";

/** @typedef {{name: string, label: string, value: unknown, choices?: string[][]}} Correctable a number, unless it has choices */

/** @param {Correctable[]} fields @param {(command: Json) => unknown} send */
export function correctionForm(fields, send) {
  const controls = fields.map(({ name, label, value, choices }) =>
    choices?.length
      ? select(label, name, [["", "–"], ...choices], String(value))
      : input(label, name, { type: "number", step: 1, value }),
  );
  return form(
    (values) => {
      /** @type {Json} */
      const command = { type: "correct", reason: values.reason };
      for (const { name, value, choices } of fields) {
        const text = values[name];
        if (text === "" || text === String(value)) continue;
        command[name] = !choices?.length ? Number(text) : typeof value === "boolean" ? text === "true" : text;
      }
      send(command);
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
