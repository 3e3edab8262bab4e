// Quiet sounds, made on the spot from noise and tones.

/** @import { Kept } from '../../state.js' */

/** @typedef {'card' | 'chips' | 'shuffle' | 'bell'} Sound */

/** Plays a source from a start, and lets it die away. @param {AudioNode} node @param {{at: number, volume: number, fade: number}} shape */
function envelop(node, { at, volume, fade }) {
  const gain = new GainNode(node.context, { gain: volume });
  gain.gain.setTargetAtTime(0, at, fade);
  node.connect(gain).connect(node.context.destination);
}

/** @param {AudioContext} audio @param {number} delay @param {number} frequency @param {number} volume @param {number} fade */
function tone(audio, delay, frequency, volume, fade) {
  const [source, at] = [new OscillatorNode(audio, { frequency }), audio.currentTime + delay];
  envelop(source, { at, volume, fade });
  source.start(at);
  source.stop(at + 6 * fade);
}

/** @param {AudioContext} audio @param {number} delay @param {number} volume @param {number} fade */
function rustle(audio, delay, volume, fade) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * 6 * fade), audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  const [source, at] = [new AudioBufferSourceNode(audio, { buffer }), audio.currentTime + delay];
  envelop(source.connect(new BiquadFilterNode(audio, { type: 'bandpass', frequency: 2400 })), { at, volume, fade });
  source.start(at);
}

/** @type {Record<Sound, (audio: AudioContext) => void>} */
const SOUNDS = {
  card: (audio) => rustle(audio, 0, 0.12, 0.02),
  chips: (audio) => [2900, 3400, 3100].forEach((pitch, index) => tone(audio, 0.045 * index, pitch, 0.035, 0.01)),
  shuffle: (audio) => Array.from({ length: 14 }, (_, index) => rustle(audio, 0.04 * index, 0.07, 0.012)),
  bell: (audio) => tone(audio, 0, 880, 0.12, 0.1),
};

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;

  /** @param {Sound} sound @param {Kept} wanted */
  play(sound, wanted) {
    // Only the bell has anything to say to someone in another tab.
    if (!wanted.sound || (sound === 'bell' ? !wanted.bell : document.hidden)) return;
    // Browsers allow no sound before the first click or key.
    if (!navigator.userActivation?.hasBeenActive) return;
    this.#context ??= new AudioContext();
    void this.#context.resume();
    SOUNDS[sound](this.#context);
  }
}
