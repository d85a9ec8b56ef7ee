/** What a spectator's page says while the hall's broker is down. */
import { h } from "../shared/dom.js";

/** @param {string | null} fault */
export function outageNotice(fault) {
  const words = "The hall is unreachable, so the latest results may be missing.";
  return fault && h("p", { id: "unreachable", class: "bad", role: "alert" }, h("b", {}, words), ` ${fault}`);
}
