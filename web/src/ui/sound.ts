// Short tones, made on the spot, so that there are no files to load.

import { preferences } from "../preferences";

/** The pitches of each sound, in hertz, and how long each rings. */
const SOUNDS = {
  move: { pitches: [220], seconds: 0.07 },
  capture: { pitches: [260, 175], seconds: 0.08 },
  start: { pitches: [523, 784], seconds: 0.25 },
  end: { pitches: [523, 440, 349], seconds: 0.25 },
};

let audio: AudioContext | undefined;

// Browsers let a page sound only once it has been touched.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (preferences.sound.value) void (audio ??= new AudioContext()).resume();
  });
}

export function sound(name: keyof typeof SOUNDS): void {
  if (!audio || !preferences.sound.value) return;
  const { pitches, seconds } = SOUNDS[name];
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * seconds * 0.6;
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.002, start + seconds);
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

let lastStarted: string | undefined;

/** Sounds once for a game, though a seek and the stream of the guest's games both bring it. */
export function soundStart(gameId: string): void {
  if (gameId !== lastStarted) sound("start");
  lastStarted = gameId;
}
