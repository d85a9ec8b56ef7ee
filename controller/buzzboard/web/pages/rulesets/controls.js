/** The control for each kind of value. None of them checks anything: the table does that. */
/** @import { RuleField } from "#server" */
import { button, fill, h } from "../shared/dom.js";
import { guardTaps } from "../shared/taps.js";
import { blank } from "./values.js";

/** @typedef {{element: HTMLElement, read: () => any}} Control */

const ENDS = ["from", "to"];

/**
 * Reads a decimal comma too, since some keypads have no point. Other text is sent as it is, for the table to refuse.
 * @param {RuleField} field @param {string} text
 */
function typed({ kind }, text) {
  const number = text.trim().replace(/^(\d*),(\d{1,2})$/, "$1.$2");
  if (kind === "text" || !/^-?(\d+\.?\d*|\.\d+)$/.test(number)) return text;
  return kind === "decimal" ? number : Number(number);
}

/** The place for what is wrong with a value or a section. @param {string} key */
export function problemLine(key) {
  return h("p", { class: "bad problem", id: `problem-${key}`, "aria-live": "polite" });
}

/**
 * A value with its title and its explanation, and a place for what is wrong with it.
 * @param {RuleField} field @param {string} key with dots @param {any} value @returns {Control}
 */
export function labeledControl(field, key, value) {
  const { element: entry, read } = control(field, key, value, field.title);
  const isSimple = field.parts.length === 0;
  const hasRange = isSimple && field.least !== null && field.most !== null;
  const range = hasRange && ` From ${field.least} to ${field.most}.`;
  const description = h("p", { class: "quiet about", id: `about-${key}` }, field.description, range);
  const title = isSimple ? h("label", { for: entry.id }, field.title) : h("b", {}, field.title);
  entry.setAttribute("aria-describedby", `about-${key} problem-${key}`);
  const parts = isSimple ? [title, entry, description] : [title, description, entry];
  return { element: h("div", { class: `rule ${field.kind}`, "data-key": key }, parts, problemLine(key)), read };
}

/** @param {RuleField} field @param {string} key @param {any} value @param {string} label @returns {Control} */
function control(field, key, value, label) {
  const common = { id: `rule-${key}`, name: key, "aria-label": label };
  switch (field.kind) {
    case "list":
      return list(field, key, value, label);
    case "group": {
      const parts = field.parts.map((part) => labeledControl(part, `${key}.${part.key}`, value[part.key]));
      const element = h("div", { role: "group", "aria-label": label }, elements(parts));
      return { element, read: () => Object.fromEntries(parts.map(({ read }, at) => [field.parts[at].key, read()])) };
    }
    case "row": {
      const parts = field.parts.map((part, at) => control(part, `${key}.${at}`, value[at], `${label}, ${ENDS[at]}`));
      const [first, ...others] = elements(parts);
      const rest = others.flatMap((part) => [h("span", "quiet", "to"), part]);
      return { element: h("div", "span", first, rest), read: () => parts.map(({ read }) => read()) };
    }
    case "switch": {
      const element = h("input", { ...common, type: "checkbox", checked: !!value });
      return { element, read: () => element.checked };
    }
    case "choice": {
      const options = field.choices.map((choice) => h("option", { selected: choice.value === value }, choice.words));
      const element = h("select", common, options);
      return { element, read: () => field.choices[element.selectedIndex].value };
    }
    default: {
      const inputmode = field.kind === "text" ? "text" : field.kind === "whole" ? "numeric" : "decimal";
      const element = h("input", { ...common, value, inputmode, autocomplete: "off", maxlength: 80 });
      return { element, read: () => typed(field, element.value) };
    }
  }
}

/** @param {Control[]} controls */
function elements(controls) {
  return controls.map(({ element }) => element);
}

/** @param {RuleField} field @param {string} key @param {any[]} start @param {string} label @returns {Control} */
function list(field, key, start, label) {
  const [item] = field.parts;
  const element = h("div", { class: `items of-${item.kind}`, role: "group", "aria-label": label });
  /** @type {Control[]} */
  let items = [];
  const read = () => items.map((each) => each.read());

  /** @param {any[]} values */
  function change(values) {
    guardTaps(() => draw(values));
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function add() {
    change([...read(), blank(item)]);
    element.querySelector(".item:last-of-type")?.querySelector("input")?.focus();
  }

  /** @param {any[]} values */
  function draw(values) {
    items = values.map((value, at) => control(item, `${key}.${at}`, value, `${label} ${at + 1}`));
    const rows = items.map((each, at) => {
      const remove = () => change(read().filter((_, other) => other !== at));
      const more = { class: "plain editing", "aria-label": `Remove ${label} ${at + 1}` };
      return h("div", "item", each.element, values.length > (field.least ?? 0) && button("Remove", remove, more));
    });
    const hasRoom = values.length < (field.most ?? Number.POSITIVE_INFINITY);
    fill(
      element,
      values.length > 0 ? rows : h("p", {}, "There are none."),
      hasRoom && button("Add one", add, { class: "plain editing", "aria-label": `Add one to ${label}` }),
    );
  }

  draw(start);
  return { element, read };
}
