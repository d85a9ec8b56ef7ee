/** Builds elements. Text only ever becomes a text node, so markup that a user types is never parsed. */
/** @import { Child } from "./types.js" */
import "./fit.js";
import "./taps.js";

/** @typedef {Record<string, any>} Attributes of an element, with `on…` listeners and `vars` for CSS */

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  return children
    .flat()
    .flatMap((child) => (child instanceof Node ? [child] : child || child === 0 ? [new Text(String(child))] : []));
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string | Attributes} [attributes] class names, or attributes
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (name === "vars") {
      for (const key of Object.keys(value)) element.style.setProperty(`--${key}`, value[key]);
    } else if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), value);
    } else if (value || value === 0 || name === "alt") {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Element} element @param {...(Child | Child[])} children */
export function fill(element, ...children) {
  const fresh = nodes(children);
  element.textContent = "";
  element.append(...fresh);
}

/** @param {string} className */
function container(className) {
  return (/** @type {(Child | Child[])[]} */ ...children) => h("div", className, ...children);
}

/** Lays its children out one below the other. */
export const stack = container("stack");
/** Side by side, wrapping if need be. */
export const row = container("row");
/** Side by side, pushed apart to both edges. */
export const spread = container("spread");
/** In as many equal columns as fit. */
export const columns = container("columns");

/** @param {Child | Child[]} label @param {() => unknown} onclick @param {string | Attributes} [more] */
export function button(label, onclick, more = {}) {
  return h("button", { type: "button", onclick, ...(typeof more === "string" ? { class: more } : more) }, label);
}

/** @param {string} label @param {string} name @param {Attributes} [more] */
export function input(label, name, more = {}) {
  const control = h("input", { name, autocomplete: "off", ...more });
  return more.type === "checkbox" ? h("label", "check", control, label) : h("label", {}, label, control);
}

/** @param {string} label @param {string} name @param {boolean} [checked] @param {Attributes} [more] */
export function checkbox(label, name, checked = false, more = {}) {
  return input(label, name, { type: "checkbox", checked, ...more });
}

/** The control inside a label that `input` or `select` made. @param {Element} label */
export function controlIn(label) {
  return /** @type {HTMLInputElement} */ (label.querySelector("input, select"));
}

/** @param {Element} datalist @param {Iterable<string>} values */
export function fillDatalist(datalist, values) {
  const options = Array.from(new Set(values), (value) => h("option", { value }));
  fill(datalist, options);
}

/**
 * @param {string} label @param {string} name
 * @param {(string | string[])[]} choices each a value, or a value and its text
 * @param {unknown} [chosen]
 */
export function select(label, name, choices, chosen) {
  const options = choices.map((choice) => {
    const [value, wording] = typeof choice === "string" ? [choice] : choice;
    const option = h("option", { selected: value === chosen }, wording || value);
    option.value = value;
    return option;
  });
  return h("label", {}, label, h("select", { name }, options));
}

/** @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} submit @param {...(Child | Child[])} children */
export function form(submit, ...children) {
  const element = h("form", "stack", ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const values = [...new FormData(element)].map(([name, value]) => [name, String(value).trim()]);
    submit(Object.fromEntries(values), element);
  });
  return element;
}

/**
 * Narrows a form's text to one of the choices, or undefined.
 * @template {string} Choice @param {readonly Choice[]} choices @param {string | undefined} text
 */
export function oneOf(choices, text) {
  return choices.find((choice) => choice === text);
}

/** @param {string} label @param {string} [classes] */
export function submit(label, classes = "primary") {
  return h("button", { type: "submit", class: classes }, label);
}

const notice = h("p", { class: "toast", role: "alert", hidden: true });
let noticeTimer = 0;

/** @param {string} text */
export function toast(text) {
  (document.querySelector("dialog[open]") || document.body).append(notice);
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.toggleAttribute("hidden", true), 2500 + 40 * text.length);
}
