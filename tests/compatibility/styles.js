/** What a style sheet uses that an old browser lacks. */
import { generate, parse, walk } from "css-tree";
import { data, lacking } from "./support.js";

const { properties, selectors, types } = data.css;
/** A browser that lacks one of these passes over it, and the page reads the same. */
const ORNAMENTS = new Set([
  "accent-color",
  "color-scheme",
  "print-color-adjust",
  "user-select",
  "overscroll-behavior",
  "scrollbar-width",
  "clip-path",
  "backdrop",
  "focus-visible",
  "page",
  "size",
]);
const SINCE_CHROME_93 = {
  __compat: { support: { chrome: { version_added: "93" }, safari: { version_added: "15.4" } } },
};
const FLEX_ALIGNMENT = /^(align-items|align-self|justify-content|align-content)$/;

/** The features that a declaration uses, by name. */
function* ofDeclaration({ property, value }, displays) {
  const text = generate(value);
  if (property.startsWith("-")) return;
  yield [property, properties[property]];
  const inGrid = displays.some((display) => display.endsWith("grid"));
  if (inGrid && FLEX_ALIGNMENT.test(property)) return;
  for (const word of text.replace(/--[a-z-]+/g, "").match(/[a-z][a-z-]+/g) ?? [])
    yield [`${property}: ${word}`, properties[property]?.[word]];
  for (const [, name] of text.matchAll(/([a-z-]+)\(/g)) yield [`${name}()`, types[name] ?? types.color[name]];
  if (/\d[dsl]v[hw]\b/.test(text)) yield ["dvh", types.length.viewport_percentage_units_dynamic];
  // These came to flex boxes long after grids. A rule with no display of its own might be either.
  if (inGrid) return;
  if (/^(row-|column-)?gap$/.test(property))
    yield ["gap, unless the rule says display: grid,", properties.gap.flex_context];
  // MDN dates these by grids. Chrome's flex boxes took them much later.
  if (FLEX_ALIGNMENT.test(property) && /^(start|end)$/.test(text.trim()))
    yield [`${property}: ${text}, unless the rule says display: grid,`, SINCE_CHROME_93];
}

export function styleFindings(source, { browsers }) {
  const found = [];
  const note = (node, name, feature) => {
    const browser = !ORNAMENTS.has(name.split(":")[0]) && lacking(feature, browsers);
    if (browser) found.push({ line: node.loc.start.line, what: `${name} is not in ${browser}` });
  };
  walk(parse(source, { positions: true }), function visit(node) {
    if (node.type === "PseudoClassSelector" || node.type === "PseudoElementSelector") {
      note(node, node.name, selectors[node.name]);
      if (node.name === "not" && generate(node).includes(","))
        note(node, "a list in :not()", selectors.not.selector_list);
    } else if (node.type === "Atrule") {
      note(node, node.name, data.css["at-rules"][node.name]);
    } else if (node.type === "Declaration") {
      const siblings = this.block.children.toArray();
      const displays = siblings.filter((it) => it.property === "display").map((it) => generate(it.value).trim());
      // One that is declared twice has its fallback before it.
      if (siblings.find((it) => it.property === node.property) !== node) return;
      for (const [name, feature] of ofDeclaration(node, displays)) note(node, name, feature);
    }
  });
  return { found };
}
