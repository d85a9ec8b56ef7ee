/**
 * Double taps, settled once for every page.
 *
 * A tap on a control covers the place where it stood for a moment, so the second tap of a pair lands on nothing,
 * whatever has come to stand there. Every other place stays live, so a quick tap on another control is never lost. A
 * control that is meant to be tapped in quick runs has `data-repeats`, and must stay where it is.
 *
 * A tap also means what its control said as the finger came down. That is its `data-means`, or else its words. If the
 * page is redrawn under the finger, the tap goes to a control that says the same, and to no other.
 */

const DOUBLE_TAP_MS = 350;
const CONTROLS = "button:not([data-repeats]), a[href], summary";

/** @type {Set<HTMLElement>} */
const covers = new Set();
/** What the finger came down on. @type {{control: HTMLElement, meaning: string} | null} */
let pressed = null;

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
function isCovered(control) {
  const { left, top, width, height } = control.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  return [...covers].some((element) => {
    const box = element.getBoundingClientRect();
    return box.left < x && x < box.right && box.top < y && y < box.bottom;
  });
}

/**
 * Let no tap land on a control's place for a moment. A page calls this when news from the table changes what a control
 * does, since a finger that is already on its way was meant for the old one.
 * @param {HTMLElement} control
 */
export function cover(control) {
  const box = control.getBoundingClientRect();
  const element = document.createElement("div");
  element.className = "tap-cover";
  for (const edge of /** @type {const} */ (["left", "top", "width", "height"])) element.style[edge] = `${box[edge]}px`;
  element.addEventListener("mousedown", (event) => event.preventDefault()); // Or it would take the focus away.
  // An open dialog is above all else, and the tap may be about to open or close one.
  const place = () => (document.querySelector("dialog[open]") || document.body).append(element);
  const watcher = new MutationObserver(place);
  watcher.observe(document.body, { subtree: true, attributeFilter: ["open"] });
  place();
  covers.add(element);
  setTimeout(() => {
    watcher.disconnect();
    covers.delete(element);
    element.remove();
  }, DOUBLE_TAP_MS);
}

/** @param {PointerEvent} event */
function fingerDown(event) {
  const control = controlAt(event.target);
  pressed = control && { control, meaning: meaningOf(control) };
}

/** A browser sends no click if the control was replaced in mid-tap. @param {PointerEvent} event */
function fingerUp(event) {
  if (!pressed || pressed.control.isConnected) return;
  const successor = controlAt(document.elementFromPoint(event.clientX, event.clientY));
  if (successor && meaningOf(successor) === pressed.meaning) successor.click();
}

/** A click that no pointer made has no `detail`. @param {MouseEvent} event */
function clicked(event) {
  const control = controlAt(event.target);
  if (!control || covers.has(control)) return;
  const byPointer = event.detail > 0;
  if (byPointer ? pressed && pressed.meaning !== meaningOf(control) : isCovered(control)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    cover(control);
  }
}

addEventListener("pointerdown", fingerDown, true);
addEventListener("pointerup", fingerUp, true);
addEventListener("click", clicked, true);
