/** What the cards of the Settings page share: saving, settings that are fixed elsewhere, and the choice of a port. */
/** @import { Change, FixedBy, SerialPort, SettingsView } from "#server" */
import { orToast, post } from "../shared/api.js";
import { controlIn, h, input, stack, toast } from "../shared/dom.js";
import { slot } from "../shared/redraw.js";

/** Fires "settings" when a save or another action has returned the new settings. */
export const answers = new EventTarget();

/** @param {Promise<SettingsView>} request */
export async function showAnswer(request) {
  const view = await orToast(request);
  if (view) answers.dispatchEvent(new CustomEvent("settings", { detail: view }));
  return view;
}

/** Resolves to whether the change was saved. @param {Change} change @param {HTMLFormElement} form */
export async function save(change, form) {
  const control = /** @type {HTMLButtonElement} */ (form.querySelector("[type=submit]"));
  const text = control.textContent;
  control.textContent = "Saving…";
  const view = await showAnswer(post("/api/settings", change));
  control.textContent = text;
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

/**
 * Disables a field that is fixed elsewhere, and says where.
 * @param {HTMLElement} field @param {FixedBy | undefined} by
 */
export function lockable(field, by) {
  for (const control of field.querySelectorAll("input, select")) control.toggleAttribute("disabled", !!by);
  return stack(field, lockNote(by));
}

/** @typedef {{value: string, label: string, note?: string}} Choice */

/** @param {string} legend @param {string} name @param {Choice[]} choices @param {string} chosen */
export function radios(legend, name, choices, chosen) {
  const labels = choices.map(({ value, label, note }) => {
    const radio = h("input", { type: "radio", name, value, checked: value === chosen, required: true });
    return h("label", "check", radio, h("span", {}, label, note && h("small", {}, note)));
  });
  return h("fieldset", {}, h("legend", {}, legend), labels);
}

const TYPED = "typed";

/** A choice among the serial ports that are plugged in. The list is kept up to date, and the user's choice stays. */
export class PortPicker {
  /**
   * @param {string} legend
   * @param {Choice[]} others what can be chosen in place of a port
   * @param {string} inUse a port's name, or one of the others
   * @param {() => void} picked
   */
  constructor(legend, others, inUse, picked) {
    this.others = others;
    this.inUse = this.choice = inUse;
    /** @type {SerialPort[]} */
    this.ports = [];
    this.list = slot((/** @type {Choice[]} */ choices) => radios(legend, "choice", choices, this.choice));
    const placeholder = "such as COM3 or /dev/ttyUSB0";
    this.typed = input("The port's name", "port", { placeholder, maxlength: 300, autocapitalize: "none" });
    this.element = stack(this.list.element, this.typed);
    this.list.element.addEventListener("change", ({ target }) => {
      this.choice = /** @type {HTMLInputElement} */ (target).value;
      this.show(this.ports);
      picked();
    });
  }

  /** The chosen port's name, or null for one of the others. */
  get port() {
    if (this.choice === TYPED) return controlIn(this.typed).value.trim();
    return this.others.some(({ value }) => value === this.choice) ? null : this.choice;
  }

  get isPico() {
    return this.ports.some(({ name, pico }) => pico && name === this.choice);
  }

  /** @param {SerialPort[]} ports */
  show(ports) {
    this.ports = ports;
    const present = [...this.others, ...ports.map(({ name, label }) => ({ value: name, label }))];
    const absent = [...new Set([this.inUse, this.choice])]
      .filter((name) => name !== TYPED && !present.some(({ value }) => value === name))
      .map((name) => ({ value: name, label: name, note: "Not among the ports that are plugged in" }));
    const note = ports.length ? undefined : "No port is found. One appears here when it is plugged in.";
    this.list.show([...present, ...absent, { value: TYPED, label: "Type a port's name", note }]);
    this.typed.hidden = this.choice !== TYPED;
    controlIn(this.typed).required = this.choice === TYPED;
  }
}
