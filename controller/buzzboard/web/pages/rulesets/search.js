/** Finding a rule by the words that a coach would type. */
/** @import { RuleField } from "#server" */

/** @param {string} text */
function split(text) {
  return text.toLowerCase().match(/\d+(\.\d+)?|\p{L}+/gu) ?? [];
}

/** With those of its choices, and of a list's items. @param {RuleField} field @returns {string} */
function textOf({ key, title, description, choices, parts }) {
  return [key, title, description, ...choices.map(({ words }) => words), ...parts.map(textOf)].join(" ");
}

export class RuleIndex {
  /** @type {Map<string, string[]>} */
  words = new Map();

  /** @param {string} key @param {RuleField} field @param {string} within its sections' titles */
  add(key, field, within) {
    this.words.set(key, split(`${within} ${key} ${textOf(field)}`));
  }

  /**
   * The keys of the rules in which each typed word begins some word, so that "tie" does not find "penalties". A word
   * that no rule has is passed over, as is the 45 of "45 minutes".
   * @param {string} typed
   */
  find(typed) {
    const rules = [...this.words];
    const stems = split(typed).map((word) => word.replace(/(...)(ies|s|y)$/, "$1"));
    const [first = [], ...others] = stems
      .map((stem) => rules.filter(([, words]) => words.some((word) => word.startsWith(stem))).map(([key]) => key))
      .filter((keys) => keys.length > 0);
    return new Set(first.filter((key) => others.every((keys) => keys.includes(key))));
  }
}
