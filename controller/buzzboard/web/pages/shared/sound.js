/** Sounds, made in the browser. A browser allows them only after a first tap or key. */
import { storage } from "./storage.js";

/** A waveform and its notes. A note is its hertz, its start and its length in seconds. @type {Record<string, [OscillatorType, ...number[][]]>} */
const SOUNDS = {
  tick: ["square", [880, 0, 0.05]],
  horn: ["sawtooth", [185, 0, 0.9], [233, 0, 0.9]],
  first_down: ["triangle", [523, 0, 0.12], [784, 0.12, 0.2]],
  last_play: ["square", [660, 0.4, 0.1], [660, 0.6, 0.1], [660, 0.8, 0.1]],
  warning: ["sawtooth", [370, 0, 0.2], [370, 0.3, 0.2]],
  score: ["triangle", [523, 0, 0.12], [659, 0.12, 0.12], [784, 0.24, 0.12], [1047, 0.36, 0.4]],
  start: ["square", [1175, 0, 0.25]],
  stop: ["square", [392, 0, 0.5]],
  siren: ["sawtooth", [960, 0, 0.3], [720, 0.3, 0.3]],
  pass: ["triangle", [880, 0, 0.09], [1319, 0.09, 0.18]],
  close: ["triangle", [880, 0.35, 0.08], [880, 0.5, 0.08]],
  fail: ["sawtooth", [196, 0, 0.25], [147, 0.28, 0.4]],
};

// Without this, an iPhone that is set to silent would play nothing.
if ("audioSession" in navigator) /** @type {{type: string}} */ (navigator.audioSession).type = "playback";

/** @type {AudioContext | null} */
let audio = null;

function unlockAudio() {
  if (!audio && "AudioContext" in window) audio = new AudioContext();
  if (audio) audio.resume();
}
for (const gesture of ["pointerdown", "pointerup", "keydown"]) addEventListener(gesture, unlockAudio, true);

export function muted() {
  return storage.get("muted") !== "";
}

export function toggleMute() {
  storage.toggle("muted");
}

/**
 * @param {string} name
 * @param {{after?: number, always?: boolean}} [options] seconds to wait, and whether to sound even when muted
 * @returns {() => void} cancels the sound
 */
export function play(name, { after = 0, always = false } = {}) {
  if (!audio || (muted() && !always)) return () => {};
  const [type, ...notes] = SOUNDS[name];
  const volume = audio.createGain();
  volume.gain.value = 0.22;
  volume.connect(audio.destination);
  for (const [frequency, start, length] of notes) {
    const oscillator = audio.createOscillator();
    oscillator.type = type;
    oscillator.frequency.value = frequency;
    oscillator.connect(volume);
    oscillator.start(audio.currentTime + after + start);
    oscillator.stop(audio.currentTime + after + start + length);
  }
  return () => volume.disconnect();
}
