/** Speaks, with the browser's own voices. It is off until a coach turns it on for his device. */
import { toast } from "../../shared/dom.js";
import { withShortNames } from "../../shared/fit.js";
import { storage } from "../../shared/storage.js";

const speech = "speechSynthesis" in window ? speechSynthesis : null;

// An iPhone allows speech only after a tap has started some. Calling getVoices makes a browser load them.
addEventListener("click", () => speaking() && !speech?.speaking && speech?.speak(new SpeechSynthesisUtterance("")), {
  once: true,
  capture: true,
});
speech?.getVoices();

export function speaking() {
  return storage.get("speaks") !== "";
}

export function toggleSpeech() {
  if (!speaking() && !speech?.getVoices().length) return toast("This browser has no voice to speak with.");
  storage.toggle("speaks");
  speech?.cancel();
  say("The console will speak.");
}

/** Interrupts whatever is being spoken. @param {...(string | null | false)} sentences */
export function say(...sentences) {
  if (!speech || !speaking()) return;
  const text = withShortNames(sentences.filter(Boolean).join(" "));
  const utterance = new SpeechSynthesisUtterance(text.replace(/#(?=\d)/g, "number "));
  // A voice that is not on the device needs the internet, which a hall may lack.
  const english = speech.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en"));
  const voice = english.find((each) => each.default) ?? english.find((each) => /US$/.test(each.lang)) ?? english[0];
  utterance.lang = voice?.lang ?? "en-US";
  if (voice) utterance.voice = voice;
  speech.cancel();
  speech.speak(utterance);
}
