/** A form's unsaved work, kept for as long as its tab. A phone goes back, or reloads a page, without asking. */
/** @import { Draft } from "./editor.js" */

const KEY = "buzzboard.unsaved-rules";

/** @param {Draft | null} draft */
export function keepUnsaved(draft) {
  window.onbeforeunload = draft && ((event) => event.preventDefault());
  try {
    sessionStorage.setItem(KEY, JSON.stringify(draft));
  } catch {
    // Storage can be switched off.
  }
}

/** It is given once, so one that cannot be drawn does not block the page. @returns {Draft | null} */
export function takeUnsaved() {
  try {
    const text = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}
