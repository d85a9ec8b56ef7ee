/**
 * Protects every page from double taps.
 *
 * After a tap on a control, an invisible element blocks that area for a moment, so a second tap does nothing, even if
 * another control has appeared there. The rest of the page still takes taps. A control that is meant to be tapped
 * rapidly has `data-repeats`, and must not move.
 *
 * A control's meaning is its `data-means`, or else its text. If the page is redrawn between the finger's coming down
 * and its lifting, the tap counts only on a control with the same meaning.
 *
 * A slow answer can change the page just as an impatient user taps again. So the area is blocked once more when a
 * redraw inside `guardTaps` puts another control there, and when the tap has led to another page.
 */
import { saveForNextPage, takeFromLastPage } from "./storage.js";

const DOUBLE_TAP_MS = 350;
/** For this long after a tap, its finger may still be waiting over the same place. */
const HOVER_MS = 10000;
const CONTROLS = "button:not([data-repeats]), a[href], summary, label.check";

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** @type {Set<HTMLElement>} */
const blockers = new Set();
/** What the finger came down on. @type {{control: HTMLElement, meaning: string} | null} */
let pressed = null;
/** @type {{x: number, y: number, box: Box, time: number} | null} */
let lastTap = null;
let lastKey = "";

/** @param {EventTarget | null} target */
function controlAt(target) {
  const control = target instanceof Element ? target.closest(`${CONTROLS}, .tap-cover`) : null;
  return control instanceof HTMLElement ? control : null;
}

/** @param {HTMLElement} control */
function meaningOf(control) {
  return control.dataset.means || `${control.getAttribute("aria-label")} ${control.textContent}`;
}

/** A key press counts as a tap on the middle of its control. @param {HTMLElement} control */
function isBlocked(control) {
  const { left, top, width, height } = control.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  return [...blockers].some((element) => {
    const box = element.getBoundingClientRect();
    return box.left < x && x < box.right && box.top < y && y < box.bottom;
  });
}

/**
 * Blocks taps on a control for a moment. Call it when an update from the server changes what the control does, since a
 * finger that is already on its way was aimed at the old one.
 * @param {HTMLElement} control
 */
export function blockTaps(control) {
  blockArea(control.getBoundingClientRect());
}

/** @param {Box} box */
function blockArea(box) {
  const element = document.createElement("div");
  element.className = "tap-cover";
  for (const edge of /** @type {const} */ (["left", "top", "width", "height"])) element.style[edge] = `${box[edge]}px`;
  element.addEventListener("mousedown", (event) => event.preventDefault()); // Or it would steal the focus.
  // A modal dialog is above everything else, so the blocker must move into or out of one as it opens or closes.
  const place = () =>
    blockers.has(element) && (document.querySelector("dialog[open]") || document.body).append(element);
  const watcher = new MutationObserver(place);
  watcher.observe(document.body, { subtree: true, attributeFilter: ["open"] });
  blockers.add(element);
  place();
  setTimeout(() => {
    watcher.disconnect();
    blockers.delete(element);
    element.remove();
  }, DOUBLE_TAP_MS);
}

/** Called for a tap elsewhere or another key, which shows that no double tap is under way. */
function unblockAll() {
  for (const element of blockers) element.remove();
  blockers.clear();
}

function recentTap() {
  return lastTap && Date.now() - lastTap.time < HOVER_MS ? lastTap : null;
}

function underLastTap() {
  const tap = recentTap();
  const stack = tap ? document.elementsFromPoint(tap.x, tap.y) : [];
  return controlAt(stack.find((element) => !element.matches(".tap-cover")) || null);
}

/**
 * Runs `draw`. If that puts another control where the last tap landed, taps there are blocked for a moment.
 * @param {() => unknown} draw
 */
export function guardTaps(draw) {
  const before = underLastTap();
  const meant = before && meaningOf(before);
  draw();
  const after = underLastTap();
  if (after && meaningOf(after) !== meant) blockTaps(after);
}

/**
 * Wraps an action that must not run twice. While it is pending, further calls return the same promise.
 * @template {unknown[]} Args @param {(...args: Args) => Promise<unknown>} action
 * @returns {(...args: Args) => Promise<unknown>}
 */
export function oneAtATime(action) {
  /** @type {Promise<unknown> | null} */
  let pending = null;
  return (...args) => {
    if (!pending)
      pending = action(...args).finally(() => {
        pending = null;
      });
    return pending;
  };
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  if (![...blockers].some((element) => element === event.target)) unblockAll();
  const control = event.button === 0 ? controlAt(event.target) : null;
  pressed = control && { control, meaning: meaningOf(control) };
}

/** @param {KeyboardEvent} event */
function onKeyDown({ key }) {
  if (lastKey && key !== lastKey) unblockAll();
  lastKey = key;
}

/** A browser sends no click if the control was replaced in mid-tap, so this sends one. @param {PointerEvent} event */
function onPointerUp(event) {
  if (!pressed || blockers.has(pressed.control)) return;
  const target = controlAt(document.elementFromPoint(event.clientX, event.clientY));
  if (target) lastTap = { x: event.clientX, y: event.clientY, box: target.getBoundingClientRect(), time: Date.now() };
  if (target && !pressed.control.isConnected && meaningOf(target) === pressed.meaning) target.click();
}

/** A click from a keyboard or a script has a `detail` of 0. @param {MouseEvent} event */
function onClick(event) {
  const control = controlAt(event.target);
  if (!control || blockers.has(control)) return;
  const byPointer = event.detail > 0;
  if (byPointer ? pressed && pressed.meaning !== meaningOf(control) : isBlocked(control)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (!(control instanceof HTMLLabelElement) || event.target === control.control) {
    blockTaps(control); // A click on a label's text must still reach its checkbox, so it blocks nothing.
  }
}

addEventListener("pointerdown", onPointerDown, true);
addEventListener("keydown", onKeyDown, true);
addEventListener("pointerup", onPointerUp, true);
addEventListener("click", onClick, true);
addEventListener("pagehide", () => saveForNextPage("tap", recentTap()));

// If a tap on the previous page led here, the second tap of a pair may be about to land on this page.
const previousTap = takeFromLastPage("tap");
if (previousTap && Date.now() - previousTap.time < HOVER_MS) blockArea(previousTap.box);
