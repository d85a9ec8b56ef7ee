/** Pairing: entering the short code, and showing one for another device. */
import { orToast, paired, pairing, post } from "./api.js";
import { form, h, input, submit } from "./dom.js";
import { oneAtATime, redrawing } from "./taps.js";
import { pairWith } from "./token.js";

const ONLY_HERE =
  "Phones cannot reach this address: Buzzboard was started for this computer alone. Its README says how to let them in.";

/** A form that shows itself only while this browser is not paired. */
export function pairingForm() {
  const element = form(
    oneAtATime(async ({ code }) => {
      const answer = await orToast(post("/api/pair", { code }));
      if (answer) redrawing(() => pairWith(answer.token));
    }),
    h("h2", {}, "Pair this device"),
    h(
      "p",
      "quiet",
      "Scan the QR code that Buzzboard printed, or type its short code. A paired device can show new ones.",
    ),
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
  return (
    offer &&
    h(
      "div",
      "stack",
      h("img", { src: offer.qr, alt: "QR code of the pairing link", width: 220, height: 220 }),
      h("p", {}, `Scan this, or open ${offer.origin} and type the code within ${offer.seconds / 60} minutes:`),
      h("h2", { id: "code" }, offer.code),
      offer.origin.includes("//127.") && h("p", "bad", ONLY_HERE),
    )
  );
}
