/** A question, over the page. */
/** @import { Child } from "./types.js" */
import { button, h } from "./dom.js";
import { redrawing } from "./taps.js";

/**
 * Each question has a dialog of its own, so that a late answer to one cannot close the next.
 * @param {string} title @param {(close: () => void) => Child | Child[]} content
 */
export function openDialog(title, content) {
  const dialog = h("dialog", { class: "card", "aria-label": title, onclose: () => dialog.remove() });
  const close = () => redrawing(() => dialog.close());
  const heading = h("div", "spread", h("h2", {}, title), button("Close", close, "plain"));
  dialog.append(h("div", "stack", heading, content(close)));
  document.body.append(dialog);
  redrawing(() => dialog.showModal());
}
