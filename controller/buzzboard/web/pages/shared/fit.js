/**
 * Makes text fit its box, on every page.
 *
 * An element of the class `fit` shows all its words if there is room, at a somewhat smaller size if need be. Otherwise
 * each team in it goes by its short name, and it shrinks further. `data-least` is the smallest share of its size at
 * which it still keeps whole names. On paper it wraps instead.
 */

const SIZES = [1, 0.9, 0.8, 0.7, 0.6, 0.5];
const MIN_SCALE_FOR_FULL_NAMES = 0.8;
const MIN_PX_FOR_FULL_NAMES = 13;
const MIN_PX = 9;

/** @typedef {{name: string, short_name?: string}} Team */

/** @type {Map<string, string>} */
let shortNames = new Map();
/** Matches any team's name. @type {RegExp | null} */
let namePattern = null;
/** Each text node's content before its team names were shortened. @type {WeakMap<Node, string>} */
const originalText = new WeakMap();
let printing = false;

/** Sets the teams whose names may be shortened. For a repeated name, the last counts. @param {Team[]} teams */
export function setKnownTeams(teams) {
  shortNames = new Map(teams.map((team) => [team.name, team.short_name || team.name]));
  const longestFirst = [...shortNames.keys()].sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  namePattern = teams.length > 0 ? new RegExp(escaped.join("|"), "g") : null;
}

/** @param {string} text */
export function withShortNames(text) {
  return namePattern ? text.replace(namePattern, (name) => shortNames.get(name) || name) : text;
}

/** @param {HTMLElement} element @param {{short: boolean, px?: number}} look */
function applyStyle(element, { short, px }) {
  Object.assign(element.style, { fontSize: px ? `${px}px` : "", textOverflow: "" });
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const text = originalText.get(node) || node.nodeValue || "";
    const displayed = short ? withShortNames(text) : text;
    originalText.set(node, text);
    if (displayed !== node.nodeValue) node.nodeValue = displayed;
  }
}

/**
 * The styles to try on an overflowing element, in order.
 * @param {HTMLElement} element @param {number} px its own size
 */
function stylesToTry(element, px) {
  const sizes = (/** @type {number} */ minScale) =>
    SIZES.filter((share) => share >= minScale).map((share) => Math.max(share * px, Math.min(px, MIN_PX)));
  const withFullNames = sizes(Number(element.dataset.least) || MIN_SCALE_FOR_FULL_NAMES)
    .slice(1)
    .filter((px) => px >= MIN_PX_FOR_FULL_NAMES);
  return [...withFullNames.map((px) => ({ short: false, px })), ...sizes(0).map((px) => ({ short: true, px }))];
}

/** @param {HTMLElement} element */
function sizeOf(element) {
  return Number.parseFloat(getComputedStyle(element).fontSize);
}

/** Glyphs may stick out of their line, so a little extra height is allowed. @param {HTMLElement} element */
function overflows(element) {
  return element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight + sizeOf(element) / 5;
}

/** One element's room depends on its neighbors, so all are fitted together. Each round costs one layout. */
function fitAll() {
  const all = [...document.querySelectorAll(".fit")].filter((element) => element instanceof HTMLElement);
  for (const element of all) applyStyle(element, { short: false });
  if (printing) return;
  let overflowing = all
    .filter(overflows)
    .map((element) => ({ element, styles: stylesToTry(element, sizeOf(element)) }));
  while (overflowing.length > 0) {
    for (const { element, styles } of overflowing) applyStyle(element, styles.splice(0, 1)[0]);
    overflowing = overflowing.filter(({ element }) => overflows(element));
    // The ellipsis is a last resort: if it were always on, an unmeasurable fraction of a pixel would trigger it.
    for (const { element, styles } of overflowing) if (styles.length === 0) element.style.textOverflow = "ellipsis";
    overflowing = overflowing.filter(({ styles }) => styles.length > 0);
  }
}

/** @param {boolean} now */
function setPrinting(now) {
  printing = now;
  fitAll();
}

new MutationObserver(fitAll).observe(document.body, { childList: true, subtree: true, attributeFilter: ["hidden"] });
addEventListener("resize", fitAll);
addEventListener("load", fitAll);
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
