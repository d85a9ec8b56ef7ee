/** The board's controls, which never leave the screen: hold to run, the timed run, and STOP. */
/** @import { BoardAction } from "#server" */
/** @import { Board } from "../shared/types.js" */
import { orToast, post, randomId } from "../shared/api.js";
import { button, fill, h } from "../shared/dom.js";
import { play } from "../shared/sound.js";

const HOLD_EVERY_MS = 120;
const PRACTICE_S = 4;
/** The timed button changes its meaning as a run ends, so a tap that comes this soon was meant for the old one. */
const CHANGED_MS = 600;
/** A worn mouse button or key closes again as it is let go. No finger presses again this soon. */
const BOUNCE_MS = 50;
/** A finger that stays longer than this is resting, not tapping. */
const TAP_MS = 600;

/** @param {BoardAction} action */
function act(action) {
  return orToast(post("/api/board", action));
}

export class Switches {
  /** @param {HTMLElement} meter */
  constructor(meter) {
    /** @type {Board | null} */
    this.board = null;
    this.holder = "";
    this.holding = 0;
    this.changedAt = -CHANGED_MS;
    this.letGoAt = -BOUNCE_MS;
    /** A touch that may become a tap on the timed button. @type {{at: number, board: Board | null} | null} */
    this.touch = null;
    this.stopTone = { cancel: () => {}, due: 0 };
    this.hold = h("button", {
      type: "button",
      id: "hold",
      "data-repeats": true,
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        if (event.button !== 0) return;
        this.hold.setPointerCapture(event.pointerId);
        this.press();
      },
      onlostpointercapture: () => this.release(),
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    });
    this.timed = h("button", {
      type: "button",
      id: "timed",
      "data-repeats": true,
      onpointerdown: (/** @type {PointerEvent} */ event) => this.timedDown(event),
      onclick: (/** @type {MouseEvent} */ event) => this.timedClicked(event),
    });
    // STOP acts on the way down, and again on the click that a keyboard or a screen reader sends.
    const stop = button("STOP", () => this.stop(), {
      id: "stop",
      "data-repeats": true,
      onpointerdown: () => this.stop(),
    });
    this.element = h("footer", "switches", meter, this.hold, this.timed, stop);
    addEventListener("pointerup", (event) => this.noteLettingGo(event), true);
    addEventListener("keyup", (event) => this.noteLettingGo(event), true);
    addEventListener("blur", () => this.release());
    document.addEventListener("visibilitychange", () => this.release());
    this.draw(null);
  }

  /** Every release of something that can start the board counts, whether or not its press did. @param {Event} event */
  noteLettingGo(event) {
    const onSwitch = event.target instanceof Element && event.target.closest("#hold, #timed");
    if (onSwitch || (event instanceof KeyboardEvent && [" ", "t"].includes(event.key)))
      this.letGoAt = performance.now();
  }

  get bouncing() {
    return performance.now() - this.letGoAt < BOUNCE_MS;
  }

  /** A pause, and a mouse, act on the way down. A touch may be the start of a swipe. @param {PointerEvent} event */
  timedDown(event) {
    this.touch = null;
    if (event.button !== 0) return;
    if (event.pointerType === "mouse" || this.board?.on) this.pressTimed();
    else if (!this.bouncing) this.touch = { at: performance.now(), board: this.board };
  }

  /** A tap means what the button said when it began. A keyboard's click has no `detail`. @param {MouseEvent} event */
  timedClicked(event) {
    const { touch } = this;
    this.touch = null;
    if (event.detail === 0) this.pressTimed();
    else if (touch && performance.now() - touch.at < TAP_MS) this.startTimed(touch.board);
  }

  pressTimed() {
    if (!this.bouncing) this.startTimed(this.board);
  }

  async press() {
    if (this.holder || this.bouncing || this.hold.disabled || this.hold.hidden) return;
    const holder = randomId();
    this.holder = holder;
    this.holding = setInterval(() => post("/api/board", { action: "hold", holder }).catch(() => {}), HOLD_EVERY_MS);
    await act({ action: "press", holder, grant_id: this.board?.grant_id });
  }

  release() {
    clearInterval(this.holding);
    if (this.holder) act({ action: "release", holder: this.holder });
    this.holder = "";
  }

  stop() {
    act({ action: "stop" });
    this.release();
  }

  /** @param {Board | null} board as the coach saw it */
  startTimed(board) {
    if (!board || this.timed.disabled) return;
    const settled = performance.now() - this.changedAt > CHANGED_MS;
    this.changedAt = performance.now();
    if (board.on) this.stop();
    else if (!settled) return;
    else if (board.practice) act({ action: "run", seconds: PRACTICE_S, grant_id: board.grant_id });
    else act({ action: board.due?.left_ms ? "start" : "rerun", grant_id: board.grant_id });
  }

  /** @param {number} seconds */
  practise(seconds) {
    act({ action: "run", seconds, grant_id: this.board?.grant_id });
  }

  /** @param {Board | null} board null while the table is out of touch */
  draw(board) {
    if (board?.mode === "manual" && this.board && board.on !== this.board.on) this.sound(board);
    if (this.board?.on && !board?.on) this.changedAt = performance.now();
    this.board = board;
    const { due, on, practice } = board ?? {};
    const usable = !!board?.ready && !board.locked;
    const seconds = (/** @type {number} */ ms) => `${Number((ms / 1000).toFixed(1))} s`;
    const name = due ? due.run[0].toUpperCase() + due.run.slice(1).replace("_", " ") : "Practice";
    this.element.classList.toggle("on", !!on);
    this.hold.hidden = board?.mode === "manual";
    this.hold.disabled = !usable || !board?.open;
    this.timed.disabled = !usable || (on ? board?.run === "kickoff" || !board?.timed : !due && !practice);
    const aside = board?.pressed.includes("stop")
      ? "STOP is held"
      : board?.locked
        ? "locked until set"
        : board?.mode === "simulated" && "simulated";
    fill(
      this.hold,
      board?.unconfirmed ? "May be running" : on ? "Running" : "Hold to run",
      aside && h("small", {}, aside),
    );
    if (on && board?.timed)
      fill(this.timed, this.timed.disabled ? name : "Pause", h("small", {}, seconds(board.left_ms ?? 0)));
    else if (due && !due.left_ms) fill(this.timed, "Rerun", h("small", {}, `restore ${seconds(due.total_ms)}`));
    else if (due || practice)
      fill(this.timed, name, h("small", {}, `run ${seconds(due?.left_ms ?? PRACTICE_S * 1000)}`));
    else fill(this.timed, "Timed run");
  }

  /** With no relay, tones tell the coach when. The stop is booked on the audio clock, which the network cannot delay. @param {Board} board */
  sound(board) {
    if (board.on) {
      play("start", { always: true });
      const ms = board.left_ms ?? 0;
      this.stopTone = { cancel: play("stop", { always: true, after: ms / 1000 }), due: performance.now() + ms };
    } else if (performance.now() < this.stopTone.due - 50) {
      this.stopTone.cancel();
      play("stop", { always: true });
    }
  }
}
