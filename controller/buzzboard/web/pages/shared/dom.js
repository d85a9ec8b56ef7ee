/** Builds pages from nodes. Text only ever becomes a text node, so a user's markup stays text. */
/** @import { Child, Sheet } from "./types.js" */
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

/** @param {Child | Child[]} label @param {() => unknown} onclick @param {string | Attributes} [more] */
export function button(label, onclick, more = {}) {
  return h("button", { type: "button", onclick, ...(typeof more === "string" ? { class: more } : more) }, label);
}

/** @param {string} label @param {string} name @param {Attributes} [more] */
export function input(label, name, more = {}) {
  const control = h("input", { name, autocomplete: "off", ...more });
  return more.type === "checkbox" ? h("label", "check", control, label) : h("label", {}, label, control);
}

/** @param {string} label @param {string} name @param {string[][]} choices each a value and its words @param {unknown} [chosen] */
export function select(label, name, choices, chosen) {
  const options = choices.map(([value, words]) => {
    const option = h("option", { selected: value === chosen }, words || value);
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
    submit(
      Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value).trim()])),
      element,
    );
  });
  return element;
}

/**
 * The choice that a form's text names, if any.
 * @template {string} Choice @param {readonly Choice[]} choices @param {string | undefined} text
 */
export function oneOf(choices, text) {
  return choices.find((choice) => choice === text);
}

/** @param {string} label @param {string} [classes] */
export function submit(label, classes = "primary") {
  return h("button", { type: "submit", class: classes }, label);
}

/** @param {string} title @param {...Child} more */
export function masthead(title, ...more) {
  const home = h("a", { href: "/", class: "no-print" }, h("img", { src: "/pages/icon.svg", alt: "Buzzboard home" }));
  return h("header", "masthead", home, h("h1", {}, title), more);
}

/** @param {Sheet} sheet @param {{fitted?: boolean}} [options] it cannot be scrolled, so its words are made to fit */
export function sheetTable({ title, columns, rows }, { fitted = false } = {}) {
  const words = (/** @type {string | number} */ text) =>
    fitted && typeof text === "string" ? h("div", "fit", text) : text;
  const kind = (/** @type {number} */ index) => rows.length > 0 && typeof rows[0][index] === "number" && "number";
  const head = columns.map((column, index) => h("th", { scope: "col", class: kind(index) }, words(column)));
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      row.map((cell, index) => h(index ? "td" : "th", { class: kind(index), scope: !index && "row" }, words(cell))),
    ),
  );
  const table = h("table", {}, h("caption", {}, words(title)), h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  return h("section", { class: "scroll", tabindex: 0, "aria-label": title }, table);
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
