/**
 * Double taps, settled once for every page.
 *
 * A tap on a control covers the place where it stood for a moment, so the second tap of a pair lands on nothing,
 * whatever has come to stand there. Every other place stays live, so a quick tap on another control is never lost. A
 * control that is meant to be tapped in quick runs has `data-repeats`, and must stay where it is.
 *
 * A tap also means what its control said as the finger came down. That is its `data-means`, or else its words. If the
 * page is redrawn under the finger, the tap goes to a control that says the same, and to no other.
 *
 * A slow answer changes the page long after the tap, perhaps just as the finger comes down again. So the place is covered
 * once more when a page that is `guardTaps` puts something else there, and when the tap has led to another page.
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

/** A key has no place of its own, so it counts as a tap on the middle of its control. @param {HTMLElement} control */
function isBlocked(control) {
  const { left, top, width, height } = control.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  return [...blockers].some((element) => {
    const box = element.getBoundingClientRect();
    return box.left < x && x < box.right && box.top < y && y < box.bottom;
  });
}

/**
 * Let no tap land on a control's place for a moment. A page calls this when news from the table changes what a control
 * does, since a finger that is already on its way was meant for the old one.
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
  element.addEventListener("mousedown", (event) => event.preventDefault()); // Or it would take the focus away.
  // An open dialog is above all else, and the tap may be about to open or close one.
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

/** A tap elsewhere, or another key, shows that the next one is no second tap. */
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

/** Change the page, and cover whatever that brings under the finger that tapped last. @param {() => unknown} draw */
export function guardTaps(draw) {
  const before = underLastTap();
  const meant = before && meaningOf(before);
  draw();
  const after = underLastTap();
  if (after && meaningOf(after) !== meant) blockTaps(after);
}

/**
 * For an action that would do harm twice: asking again while it awaits its answer adds nothing.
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

/** A browser sends no click if the control was replaced in mid-tap. @param {PointerEvent} event */
function onPointerUp(event) {
  if (!pressed || blockers.has(pressed.control)) return;
  const target = controlAt(document.elementFromPoint(event.clientX, event.clientY));
  if (target) lastTap = { x: event.clientX, y: event.clientY, box: target.getBoundingClientRect(), time: Date.now() };
  if (target && !pressed.control.isConnected && meaningOf(target) === pressed.meaning) target.click();
}

/** A click that no pointer made has no `detail`. @param {MouseEvent} event */
function onClick(event) {
  const control = controlAt(event.target);
  if (!control || blockers.has(control)) return;
  const byPointer = event.detail > 0;
  if (byPointer ? pressed && pressed.meaning !== meaningOf(control) : isBlocked(control)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (!(control instanceof HTMLLabelElement) || event.target === control.control) {
    blockTaps(control); // Not yet for a label's words, which pass the click on to their checkbox.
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
