/** The page that `buzzboard start` opens: the QR code for phones, and the way to a game on this computer. */
import { Awake } from "../console/awake.js";
import { BoardAlarm } from "../shared/alarm.js";
import { paired, pairing, post } from "../shared/api.js";
import { fill, h, masthead } from "../shared/dom.js";
import { live } from "../shared/live.js";
import { offerShown, pairingForm, reachesPhones } from "../shared/pairing.js";

const RETRY_MS = 3000;

/** @type {Record<string, string>} */
const BOARD = {
  manual: "You switch the board by its own cord switch, and Buzzboard's tones time it.",
  simulated: "This table is simulated, so no board is switched.",
};
const BY_RELAY = "Buzzboard switches the board by its relay.";

const TROUBLES = [
  "Put the phone and this computer on the same Wi-Fi. It needs no internet. If the phone asks, tell it to stay connected.",
  "If this computer asks whether Python may use the network, allow it. On Windows, allow public networks too.",
  "Guest Wi-Fi often keeps devices apart. Turn on one phone's hotspot, and join this computer and the other phones to that.",
];

const offer = h("div", "stack");
const phones = h(
  "section",
  "card stack",
  h("h2", {}, "Play from a phone"),
  h("p", {}, "Point its camera at this code, and tap the link that appears."),
  offer,
  h(
    "details",
    {},
    h("summary", {}, "If the phone cannot connect"),
    h(
      "ul",
      {},
      TROUBLES.map((words) => h("li", {}, words)),
    ),
  ),
);
const board = h("p", { id: "board" });

/** @param {string} path @param {string} title @param {string} [classes] */
function link(path, title, classes = "") {
  return h("a", { class: `button ${classes}`, href: path }, title);
}

let renewal = 0;

/** A short code runs out, and a computer may join the Wi-Fi only after it has started. */
async function showOffer() {
  phones.hidden = !paired();
  if (!paired()) return;
  const answer = await post("/api/pairing", {}).catch(() => null);
  if (answer) fill(offer, offerShown(answer));
  const settled = answer && (reachesPhones(answer) || !answer.lan);
  clearTimeout(renewal);
  renewal = setTimeout(showOfferIfSeen, settled ? answer.seconds * 1000 : RETRY_MS);
}

/** A new short code ends the last one, which another page may be showing. */
function showOfferIfSeen() {
  if (!document.hidden) showOffer();
}

document.body.append(
  h(
    "main",
    "page",
    masthead("Buzzboard is running"),
    pairingForm(),
    h(
      "div",
      "columns wide",
      phones,
      h(
        "div",
        "stack",
        h(
          "section",
          "card stack",
          h("h2", {}, "Or play on this computer"),
          link("/console", "Open the console", "primary"),
          link("/scoreboard", "Show the scoreboard"),
          link("/", "Teams, weighing and more"),
        ),
        h("section", "card stack", h("h2", {}, "The board"), board, link("/settings", "Set up a relay or a scale")),
        h("p", "quiet", "Leave Buzzboard's text window open, and this computer awake. Close that window to stop."),
      ),
    ),
  ),
);

const alarm = new BoardAlarm();
live("/live/table", ({ topic, data }) => {
  if (topic === "health") board.textContent = BOARD[data.mode] ?? BY_RELAY;
  else if (topic === "board") alarm.show(data);
});
pairing.addEventListener("change", showOffer);
document.addEventListener("visibilitychange", showOfferIfSeen);
showOffer();
new Awake(() => {}).hold(); // A computer that sleeps takes the table with it.
