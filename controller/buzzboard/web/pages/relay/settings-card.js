/** The relay's card: what switches the board, and a test pulse. */
/** @import { FixedBy, Part, RelaySetting, SettingsView } from "#server" */
/** @import { Board } from "../shared/types.js" */
import { lockNote, PortPicker, save } from "../settings/controls.js";
import { orToast, post } from "../shared/api.js";
import { button, checkbox, columns, controlIn, form, h, oneOf, submit } from "../shared/dom.js";
import { slot } from "../shared/redraw.js";
import { oneAtATime } from "../shared/taps.js";
import { card } from "../shared/widgets.js";

const PULSE_S = 0.5;
const OUTPUTS = {
  manual: "No relay: the board's own cord switch",
  gpio: "A relay on this Raspberry Pi's pins",
  pico: "A Pico",
  simulated: "A simulated relay",
};
const HANDS_OFF = " for a moment. Hands off the wires.";
const AFTER_A_PULSE = "Did the board buzz? If not, check that its own switch is on, and the relay's wires and power.";

export class RelayCard {
  constructor() {
    /** @type {Board | null} */
    this.board = null;
    /** @type {PortPicker | null} */
    this.picker = null;
    this.seconds = PULSE_S;
    /** The board's grant id when the warning was shown. Any run or stop changes the id, which cancels the warning. */
    this.warnedAt = "";
    this.pulsed = false;
    this.calibrating = false;
    this.health = slot((/** @type {Part} */ { ok, message }) => h("p", ok ? "good" : "bad", ok ? "✓ " : "✗ ", message));
    this.choice = slot((/** @type {{relay: RelaySetting, lock?: FixedBy}} */ it) => this.drawChoice(it.relay, it.lock));
    this.pulse = slot((/** @type {ReturnType<RelayCard["pulseState"]>} */ state) => this.drawPulse(state));
    this.element = card("Relay", { id: "relay" }, this.health.element, this.choice.element, this.pulse.element);
  }

  /** @param {SettingsView} view */
  show({ relay, locked, ports, switches, calibration }) {
    this.choice.show({ relay, lock: locked.mode });
    this.picker?.show(ports);
    this.seconds = Math.min(PULSE_S, switches.run_cap_seconds);
    this.calibrating = !!calibration && calibration.step !== "done";
    this.showBoard(this.board);
  }

  /** @param {Board | null} board null while the table is offline */
  showBoard(board) {
    this.board = board;
    this.pulse.show(this.pulseState());
  }

  /** @param {RelaySetting} relay @param {FixedBy | undefined} lock */
  drawChoice({ mode, port, has_pins: hasPins }, lock) {
    this.picker = null;
    if (lock) return [h("p", {}, OUTPUTS[mode], port && ` on ${port}`), lockNote(lock)];
    const confirmPico = checkbox("I am sure that this port is a Pico with Buzzboard's firmware", "is_pico");
    confirmPico.hidden = true;
    const others = [{ value: "manual", label: OUTPUTS.manual }];
    if (hasPins) others.push({ value: "gpio", label: OUTPUTS.gpio });
    const picker = new PortPicker("What switches the board?", others, port ?? mode, () => {
      confirmPico.hidden = picker.port === null || picker.isPico || picker.choice === port;
      controlIn(confirmPico).checked = false;
    });
    this.picker = picker;
    return form(
      oneAtATime((values, element) => {
        const chosen = oneOf(/** @type {const} */ (["manual", "gpio"]), picker.choice) ?? "pico";
        return save({ relay: { mode: chosen, port: picker.port }, is_pico: "is_pico" in values }, element);
      }),
      picker.element,
      h("p", "quiet", "For a relay on a Pico, plug the Pico in by USB, and choose its port."),
      confirmPico,
      submit("Save the relay"),
    );
  }

  pulseState() {
    const { board } = this;
    const whyNot = board ? whyNoPulse(board, this.calibrating) : "The table is out of touch.";
    return {
      offered: board?.mode !== "manual",
      whyNot,
      warnedAt: !whyNot && board?.grant_id === this.warnedAt ? this.warnedAt : "",
      pulsed: this.pulsed,
    };
  }

  /** @param {string} grantId @param {boolean} [pulsed] */
  warnAt(grantId, pulsed = false) {
    [this.warnedAt, this.pulsed] = [grantId, pulsed];
    this.showBoard(this.board);
  }

  /** The table runs the board once for a grant id, however often it is asked. @param {string} grantId */
  async sendPulse(grantId) {
    this.warnAt("");
    const run = post("/api/board", { action: "run", seconds: this.seconds, grant_id: grantId });
    if (await orToast(run)) this.warnAt("", true);
  }

  /** @param {ReturnType<RelayCard["pulseState"]>} state */
  drawPulse({ offered, whyNot, warnedAt, pulsed }) {
    if (!offered) return null;
    if (warnedAt) {
      const cancel = button("Cancel", () => this.warnAt(""), "plain");
      const go = button("Run the board", () => this.sendPulse(warnedAt), "primary");
      const warning = h("p", { role: "alert" }, h("b", {}, "The board will run"), HANDS_OFF);
      return [h("hr"), h("div", "asking stack", warning, columns(cancel, go))];
    }
    return [
      h("hr"),
      button("Test pulse…", () => this.warnAt(this.board?.grant_id ?? ""), { disabled: !!whyNot }),
      h("p", "quiet", whyNot || (pulsed ? AFTER_A_PULSE : "Runs the board for half a second, to try the relay.")),
    ];
  }
}

/** @param {Board} board @param {boolean} calibrating */
function whyNoPulse({ on, ready, practice, pressed }, calibrating) {
  if (on) return "The board is running.";
  if (!ready) return "The relay must be ready first.";
  if (!practice) return "There is no test pulse during a game. Finish it, or put it away in the console's menu.";
  if (calibrating) return "The scale must keep still until its calibration ends.";
  return pressed.includes("stop") ? "The STOP button is held down." : "";
}
