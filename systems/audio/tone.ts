import type { Sound } from './speaker.js';

/** One note, which dies away by itself. */
export interface Tone {
  /** Hertz at the start, and at the end if it glides. */
  pitch: number;
  endPitch?: number;
  /** Until it has died away. */
  seconds: number;
  /** Peak amplitude, 0..1. Default: 0.25. */
  level?: number;
  /** Seconds before it starts. */
  delay?: number;
  shape?: 'sine' | 'triangle' | 'square' | 'sawtooth';
}

/** Seconds. A sound that starts any faster clicks. */
const ATTACK = 0.005;
/** 60 dB down. An exponential ramp cannot reach zero. */
const SILENCE = 0.001;

/** Struck notes that die away. */
export const tone =
  (...notes: Tone[]): Sound =>
  (context, output) => {
    for (const { pitch, endPitch = pitch, seconds, level = 0.25, delay = 0, shape = 'sine' } of notes) {
      const start = context.currentTime + delay;
      const end = start + ATTACK + seconds;
      const source = new OscillatorNode(context, { type: shape });
      const envelope = new GainNode(context, { gain: 0 });
      source.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(endPitch, end);
      envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + ATTACK);
      envelope.gain.exponentialRampToValueAtTime(level * SILENCE, end);
      source.connect(envelope).connect(output);
      source.onended = () => envelope.disconnect();
      source.start(start);
      source.stop(end);
    }
  };
