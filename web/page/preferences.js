// The switches in Help, and the bell that one of them silences.

import { inputById } from './dom.js';
import { preference } from './saved.js';

/** @typedef {'keys' | 'bell'} Switch */

/** @param {Switch} name */
export const isOn = (name) => inputById(`prefer-${name}`).checked;

export function listenToPreferences() {
  for (const name of ['keys', 'bell']) {
    const [box, saved] = [inputById(`prefer-${name}`), preference(name)];
    box.checked = saved.get() !== 'off';
    box.addEventListener('change', () => saved.set(box.checked ? null : 'off'));
  }
}

export function ringBell() {
  // Browsers allow no sound before the first click or key.
  if (!isOn('bell') || !navigator.userActivation?.hasBeenActive) return;
  const audio = new AudioContext();
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 880 }), new GainNode(audio, { gain: 0.12 })];
  volume.gain.setTargetAtTime(0, 0.03, 0.1);
  tone.connect(volume).connect(audio.destination);
  tone.onended = () => void audio.close();
  tone.start();
  tone.stop(0.6);
}
