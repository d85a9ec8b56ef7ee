/** Reading, comparing, describing and merging a ruleset's values, guided by the form's fields. */
/** @import { RuleField } from "#server" */

/** @typedef {Record<string, any>} Values shaped like a ruleset's file */

/** @param {Values} values @param {string} key with dots */
export function valueAt(values, key) {
  return key.split(".").reduce((inner, part) => inner?.[part], values);
}

/**
 * Deep equality, with 4 equal to "4.0".
 * @param {RuleField} field @param {any} one @param {any} other @returns {boolean}
 */
export function same(field, one, other) {
  if (field.kind === "list")
    return one.length === other.length && [...one.keys()].every((at) => same(field.parts[0], one[at], other[at]));
  if (field.parts.length > 0) return field.parts.every((part) => same(part, one[part.key], other[part.key]));
  return one === other || (field.kind === "decimal" && Number(one) === Number(other));
}

/** @param {RuleField} field @param {any} value @returns {string} */
export function valueText(field, value) {
  switch (field.kind) {
    case "switch":
      return value ? "yes" : "no";
    case "choice":
      return field.choices.find((choice) => choice.value === value)?.words ?? String(value);
    case "row":
      return field.parts.map((part) => valueText(part, value[part.key])).join(" to ");
    case "list":
      return [...value].map((item) => valueText(field.parts[0], item)).join(", ") || "none";
    case "group":
      return valueText(field.parts[0], value[field.parts[0].key]);
    default:
      return String(value);
  }
}

/** What a list's new item starts as. @param {RuleField} field @returns {any} */
export function blank(field) {
  if (field.kind === "group") return Object.fromEntries(field.parts.map((part) => [part.key, blank(part)]));
  if (field.kind === "row") return field.parts.map(blank);
  if (field.kind === "list") return [];
  return field.default ?? field.choices[0]?.value ?? (field.kind === "switch" ? false : "");
}

/**
 * A three-way merge: takes `theirs`, except for the values that `mine` has changed since `opened`.
 * @param {RuleField} group @param {Values} opened @param {Values} mine @param {Values} theirs @returns {Values}
 */
export function mergeChanges(group, opened, mine, theirs) {
  const entries = group.parts.map((part) => {
    const [before, own, other] = [opened, mine, theirs].map((values) => values[part.key]);
    if (part.kind === "group") return [part.key, mergeChanges(part, before, own, other)];
    return [part.key, same(part, before, own) ? other : own];
  });
  return Object.fromEntries(entries);
}
