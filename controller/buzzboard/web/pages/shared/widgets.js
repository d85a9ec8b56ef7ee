/** Larger pieces that many pages are made of. */
/** @import { Attributes } from "./dom.js" */
/** @import { Child, Sheet } from "./types.js" */
import { button, h } from "./dom.js";

/** A page's heading, with the link home. @param {string} title @param {...Child} more */
export function masthead(title, ...more) {
  const home = h("a", { href: "/", class: "no-print" }, h("img", { src: "/pages/icon.svg", alt: "Buzzboard home" }));
  return h("header", "masthead", home, h("h1", {}, title), more);
}

/** @param {string} title @param {Attributes} attributes @param {...(Child | Child[])} children */
export function card(title, attributes, ...children) {
  return h("section", { class: "card stack", ...attributes }, h("h2", {}, title), ...children);
}

/** A link that looks like a button. @param {string} label @param {string} href @param {string} [classes] */
export function linkButton(label, href, classes = "") {
  return h("a", { class: `button ${classes}`, href }, label);
}

/** @param {string} [classes] */
export function printButton(classes = "") {
  return button("Print", () => print(), classes);
}

/** A section that is folded away until its summary is tapped. @param {string} summary @param {...(Child | Child[])} children */
export function details(summary, ...children) {
  return h("details", {}, h("summary", {}, summary), ...children);
}

/** @param {string[]} lines @param {string | Attributes} [attributes] */
export function bulletList(lines, attributes) {
  const items = lines.map((line) => h("li", {}, line));
  return h("ul", attributes, items);
}

/** Such as "1 foul", "2 fouls" or "no fouls". @param {number | "no"} count @param {string} noun */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Sheet} sheet @param {{fitted?: boolean}} [options] `fitted` shrinks the text, for a screen that nobody can scroll */
export function sheetTable({ title, columns, rows }, { fitted = false } = {}) {
  const text = (/** @type {string | number} */ cell) =>
    fitted && typeof cell === "string" ? h("div", "fit", cell) : cell;
  const kind = (/** @type {number} */ index) => rows.length > 0 && typeof rows[0][index] === "number" && "number";
  const bodyCell = (/** @type {string | number} */ cell, /** @type {number} */ index) =>
    h(index ? "td" : "th", { class: kind(index), scope: !index && "row" }, text(cell));
  const head = columns.map((column, index) => h("th", { scope: "col", class: kind(index) }, text(column)));
  const body = rows.map((cells) => h("tr", {}, cells.map(bodyCell)));
  const table = h("table", {}, h("caption", {}, text(title)), h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  return h("section", { class: "scroll", tabindex: 0, "aria-label": title }, table);
}
