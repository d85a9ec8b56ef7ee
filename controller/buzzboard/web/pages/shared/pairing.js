/** Pairing: entering the short code, and showing one for another device. */
/** @import { PairingOffer } from "#server" */
import { orToast, paired, pairing, post } from "./api.js";
import { button, form, h, input, submit } from "./dom.js";
import { oneAtATime, redrawing } from "./taps.js";
import { pairWith } from "./token.js";

const ONLY_HERE =
  "Phones cannot reach this address: Buzzboard was started for this computer alone. Its README says how to let them in.";
const NO_NETWORK = "Phones cannot reach this address: the computer is on no network. Join it to the phones' Wi-Fi.";

const HOW_TO_PAIR =
  "Scan the QR code that Buzzboard printed, or type its short code. A paired device can show new ones.";

/** A form that shows itself only while this browser is not paired. */
export function pairingForm() {
  const element = form(
    oneAtATime(async ({ code }) => {
      const answer = await orToast(post("/api/pair", { code }));
      if (answer) redrawing(() => pairWith(answer.token));
    }),
    h("h2", {}, "Pair this device"),
    h("p", "quiet", HOW_TO_PAIR),
    input("Short code", "code", { inputmode: "numeric", required: true, maxlength: 7 }),
    submit("Pair"),
  );
  element.classList.add("card", "no-print");
  const show = () => {
    element.hidden = paired();
    element.reset();
  };
  pairing.addEventListener("change", show);
  show();
  return element;
}

export async function pairingOffer() {
  const offer = await orToast(post("/api/pairing", {}));
  return offer && offerShown(offer);
}

/** Only the user can tell which of this computer's networks the phones are on. @param {PairingOffer} offer */
export function offerShown(offer) {
  const ways = [offer, ...offer.others];
  const [picture, words] = [h("img", { alt: "QR code of the pairing link", width: 220, height: 220 }), h("p", {})];
  const reachesPhones = offer.lan && !offer.origin.includes("//127.");
  let turn = 0;
  const showNext = () => {
    const way = ways[turn++ % ways.length];
    picture.src = way.qr;
    words.textContent = `Scan this, or open ${way.origin} and type the code within ${offer.seconds / 60} minutes:`;
  };
  showNext();
  return h(
    "div",
    "stack offer",
    picture,
    words,
    h("h2", { id: "code" }, offer.code),
    !reachesPhones && h("p", "bad", offer.lan ? NO_NETWORK : ONLY_HERE),
    ways.length > 1 && button("No luck? Try another address", showNext, "plain"),
  );
}

/** Hides an element whenever this browser is not paired. @param {HTMLElement} element */
export function onlyWhenPaired(element) {
  const update = () => element.toggleAttribute("hidden", !paired());
  pairing.addEventListener("change", update);
  update();
  return element;
}
