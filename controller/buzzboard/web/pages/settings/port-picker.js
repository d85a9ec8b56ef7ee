/** A choice among the ports that are plugged in. The list follows the plugs, and keeps what the user has picked. */
/** @import { SerialPort } from "#server" */
/** @import { Choice } from "./parts.js" */
import { h, input } from "../shared/dom.js";
import { slot } from "../shared/redraw.js";
import { radio } from "./parts.js";

const TYPED = "typed";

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
    this.list = slot((/** @type {Choice[]} */ choices) =>
      h(
        "fieldset",
        {},
        h("legend", {}, legend),
        choices.map((it) => radio("choice", it, it.value === this.choice)),
      ),
    );
    const placeholder = "such as COM3 or /dev/ttyUSB0";
    this.typed = input("The port's name", "port", { placeholder, maxlength: 300, autocapitalize: "none" });
    this.element = h("div", "stack", this.list.element, this.typed);
    this.list.element.addEventListener("change", ({ target }) => {
      this.choice = /** @type {HTMLInputElement} */ (target).value;
      this.show(this.ports);
      picked();
    });
  }

  /** The chosen port's name, or null for one of the others. */
  get port() {
    if (this.choice === TYPED) return this.typing.value.trim();
    return this.others.some(({ value }) => value === this.choice) ? null : this.choice;
  }

  get isPico() {
    return this.ports.some(({ name, pico }) => pico && name === this.choice);
  }

  get typing() {
    return /** @type {HTMLInputElement} */ (this.typed.querySelector("input"));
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
    this.typing.required = this.choice === TYPED;
  }
}
