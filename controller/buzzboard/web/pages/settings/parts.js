/** What the cards of the Settings page share. */
/** @import { Change, FixedBy, SettingsView } from "#server" */
import { orToast, post } from "../shared/api.js";
import { h, toast } from "../shared/dom.js";

/** Fires "news" when an answer has brought newer settings than the page's last look. */
export const answers = new EventTarget();

/** @param {Promise<SettingsView>} asked */
export async function andShow(asked) {
  const view = await orToast(asked);
  if (view) answers.dispatchEvent(new CustomEvent("news", { detail: view }));
  return view;
}

/** Says whether it was saved. @param {Change} change @param {HTMLFormElement} form */
export async function save(change, form) {
  const control = /** @type {HTMLButtonElement} */ (form.querySelector("[type=submit]"));
  const words = control.textContent;
  control.textContent = "Saving…";
  const view = await andShow(post("/api/settings", change));
  control.textContent = words;
  if (view) toast(view.trouble ? view.trouble.plain : "Saved.");
  return !!view;
}

/** @param {FixedBy} by */
export function fixedBy({ source, where }) {
  return {
    flag: `the flag ${where}, given when Buzzboard was started`,
    environment: `the environment variable ${where}`,
    config: `the config file ${where}`,
  }[source];
}

/** @param {FixedBy | undefined} by */
export function lockNote(by) {
  return by && h("p", "locked", `Fixed by ${fixedBy(by)}.`);
}

/** A field, switched off and explained if it is fixed. @param {HTMLElement} field @param {FixedBy | undefined} by */
export function lockable(field, by) {
  for (const control of field.querySelectorAll("input, select")) control.toggleAttribute("disabled", !!by);
  return h("div", "stack", field, lockNote(by));
}

/** @typedef {{value: string, label: string, note?: string}} Choice */

/** @param {string} name @param {Choice} choice @param {boolean} checked */
export function radio(name, { value, label, note }, checked) {
  const words = h("span", {}, label, note && h("small", {}, note));
  return h("label", "check", h("input", { type: "radio", name, value, checked, required: true }), words);
}
