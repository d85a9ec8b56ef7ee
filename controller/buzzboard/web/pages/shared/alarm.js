/** Says, over everything else, that the board may be running. Only the table's word takes it down again. */
/** @import { Board } from "./types.js" */
import { h } from "./dom.js";
import { play } from "./sound.js";

const SIREN_EVERY_MS = 1200;

export function boardAlarm() {
  const alarm = h(
    "p",
    { class: "alarm", role: "alert", hidden: true },
    h("b", {}, "The board may be running"),
    "Switch it off at its own switch or plug.",
  );
  document.body.append(alarm);
  let siren = 0;
  const sound = () => play("siren", { always: true });

  /** @param {Board | null} board */
  return (board) => {
    if (!board || !!board.unconfirmed === !alarm.hidden) return;
    alarm.hidden = !board.unconfirmed;
    clearInterval(siren);
    if (board.unconfirmed) {
      sound();
      siren = setInterval(sound, SIREN_EVERY_MS);
    }
  };
}
