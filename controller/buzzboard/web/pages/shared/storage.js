/** What this browser remembers. A user can switch storage off, so every use of it is guarded here. */

/** Stands in for localStorage, for as long as the page is open. @type {Map<string, string>} */
const fallback = new Map();

/** Text in localStorage. A key that has never been set reads as "". */
export const storage = {
  /** @param {string} key */
  get(key) {
    try {
      return localStorage.getItem(`buzzboard.${key}`) || "";
    } catch {
      return fallback.get(key) || "";
    }
  },
  /** @param {string} key @param {string} value */
  set(key, value) {
    try {
      localStorage.setItem(`buzzboard.${key}`, value);
    } catch {
      fallback.set(key, value);
    }
  },
  /** Turns a flag on or off. A flag that is on reads as "yes". @param {string} key */
  toggle(key) {
    this.set(key, this.get(key) ? "" : "yes");
  },
};

/** Saves a value for the next page that this tab loads. @param {string} key @param {unknown} value */
export function saveForNextPage(key, value) {
  try {
    sessionStorage.setItem(`buzzboard.${key}`, JSON.stringify(value));
  } catch {
    // The next page does without it.
  }
}

/** Reads and deletes what `saveForNextPage` saved, or returns null. @param {string} key */
export function takeFromLastPage(key) {
  try {
    const json = sessionStorage.getItem(`buzzboard.${key}`);
    sessionStorage.removeItem(`buzzboard.${key}`);
    return JSON.parse(json || "null");
  } catch {
    return null;
  }
}
