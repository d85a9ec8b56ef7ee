/** The server's errors as a page shows them: in plain words, and with each field called by its label in the form. */
/** @import { Cause } from "#server" */

/** @type {HTMLFormElement | null} */
let lastUsed = null;

// Not `document.activeElement`, since Safari gives a button no focus.
for (const type of ["click", "submit", "change"]) {
  const note = (/** @type {Event} */ { target }) => {
    lastUsed = target instanceof Element ? target.closest("form") : null;
  };
  addEventListener(type, note, true);
}

/** The form, if any, that a request made now would come from. */
export function formInUse() {
  return lastUsed;
}

/**
 * The control for a field such as `home.name` is named `home_name`, `name` or `home`.
 * @param {string} field @param {HTMLFormElement} form
 */
function labelOf(field, form) {
  const path = field.split(".");
  const names = [path.join("_"), path[path.length - 1], path[0]];
  const control = names.map((name) => form.querySelector(`[name="${CSS.escape(name)}"]`)).find(Boolean);
  const label = control && control.closest("label");
  const words = label && [...label.childNodes].find((part) => part instanceof Text);
  return words && words.textContent;
}

/** @param {Cause} cause @param {HTMLFormElement | null} form */
export function inPlainWords({ plain, message, fields = [] }, form) {
  const labels = fields.map(({ field }) => form && labelOf(field, form));
  if (labels.length === 0 || !labels.every(Boolean)) return plain || message;
  return fields.map((complaint, index) => `“${labels[index]}” ${complaint.plain}.`).join(" ");
}
