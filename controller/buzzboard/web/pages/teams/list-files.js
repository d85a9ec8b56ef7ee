/** Lists that come from files: copying the chosen file, and showing how it was read. */
/** @import { Note } from "#server" */
import { ApiError } from "../shared/api.js";
import { h } from "../shared/dom.js";

/**
 * A copy of the file as it is now. The chooser is emptied, so that the same file can be chosen again once it is fixed.
 * @param {HTMLInputElement} chooser @param {File} file
 */
export async function takeFile(chooser, file) {
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    throw new ApiError("unreadable", "The file cannot be opened. Save it, and choose it again.", 0);
  } finally {
    chooser.value = "";
  }
}

/** The message for a failed request that only reads a list. @param {unknown} error */
export function whyUnread(error) {
  if (!(error instanceof ApiError)) throw error;
  return error.code === "no_answer" ? "No answer from the table. Try again." : error.message;
}

const NEEDS_A_LOOK = ["encoding", "no_header", "stray_quote", "multiline_cell"];

/** @param {Note[]} notes */
export function noteLines(notes) {
  return notes.map((note) => h("p", note.passed_over || NEEDS_A_LOOK.includes(note.code) ? "" : "quiet", note.message));
}
