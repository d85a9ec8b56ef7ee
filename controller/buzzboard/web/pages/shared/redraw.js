/** Redrawing a part of a page only when its data has changed, so that focus, scrolling and typed text survive. */
/** @import { Child } from "./types.js" */
import { fill, h } from "./dom.js";
import { guardTaps } from "./taps.js";

/** @type {WeakMap<object, string>} */
const lastDrawn = new WeakMap();

/**
 * Calls `draw`, unless `data` is the same, as JSON, as at the last call for this part. It is guarded by `guardTaps`.
 * @param {object} part any object that stands for what is drawn, usually its element
 * @param {unknown} data everything that `draw` depends on
 * @param {() => unknown} draw
 */
export function redrawIfChanged(part, data, draw) {
  const json = JSON.stringify([data]);
  if (lastDrawn.get(part) === json) return;
  lastDrawn.set(part, json);
  guardTaps(draw);
}

/**
 * An element whose content is drawn from one value, which is given to `show`. It is hidden while it is empty.
 * @template Data @param {(data: Data) => Child | Child[]} draw
 */
export function slot(draw) {
  const element = h("div", { class: "stack", hidden: true });
  const show = (/** @type {Data} */ data) =>
    redrawIfChanged(element, data, () => {
      fill(element, draw(data));
      element.hidden = !element.firstChild;
    });
  return { element, show };
}
