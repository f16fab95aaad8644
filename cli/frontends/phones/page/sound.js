// The page's few sounds, made on the spot. A browser stays silent until the first tap.

import { stored } from "./stored.js";

/** Each sound's notes, in hertz, and the seconds from one note to the next. */
const SOUNDS = {
  turn: { notes: [659, 880], step: 0.12, volume: 0.25 },
  card: { notes: [196], step: 0.02, volume: 0.12 },
  moment: { notes: [392, 523, 659], step: 0.07, volume: 0.15 },
  winner: { notes: [523, 659, 784, 1047], step: 0.14, volume: 0.2 },
};

/** @type {AudioContext | undefined} */
let audio;

// iOS suspends the context whenever the phone locks, so every tap wakes it.
addEventListener("click", () => {
  if (!window.AudioContext || !soundIsOn()) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
});

export function soundIsOn() {
  return stored.get("sound") !== "off";
}

export function toggleSound() {
  stored.set("sound", soundIsOn() ? "off" : "on");
}

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  if (!soundIsOn() || audio?.state !== "running") return;
  if (name === "turn") navigator.vibrate?.(80);
  const { notes, step, volume } = SOUNDS[name];
  for (const [at, frequency] of notes.entries()) {
    const [start, length] = [audio.currentTime + at * step, step * 4];
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(volume, start);
    fade.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
