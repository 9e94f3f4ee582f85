// What the expedition's sounds are made of, besides `tone`. Pitches are in hertz, and times in seconds.
import type { Sound } from '../../../../public-view.js';

/** Samples a second in a buffer. Little that is higher carries under water. */
const RATE = 16_000;

export const together =
  (...sounds: Sound[]): Sound =>
  (context, output) =>
    sounds.forEach((sound) => sound(context, output));

/** A loop of samples, which are written when it is first played. */
function samples(seconds: number, write: (samples: Float32Array, rate: number) => void) {
  let buffer: AudioBuffer | undefined;
  return (context: BaseAudioContext): AudioBufferSourceNode => {
    if (!buffer) write((buffer = context.createBuffer(1, seconds * RATE, RATE)).getChannelData(0), RATE);
    return new AudioBufferSourceNode(context, { buffer, loop: true });
  };
}

const noise = samples(3, (all) => all.forEach((_, at) => (all[at] = 2 * Math.random() - 1)));

/** Short rising notes at random times, such as drips or clicks. */
export const patter = (seconds: number, count: number, [low, high]: readonly number[], ringing: number) =>
  samples(seconds, (all, rate) => {
    for (let n = 0; n < count; n++) {
      const start = Math.floor(((n + Math.random()) / count) * all.length);
      const [pitch, level] = [low + (high - low) * Math.random(), 0.25 + 0.75 * Math.random() ** 2];
      for (let at = 0; at < ringing * rate; at++) {
        const share = at / (ringing * rate);
        const turns = (pitch * (1 + 0.25 * share) * at) / rate;
        all[(start + at) % all.length] += level * (1 - share) ** 4 * Math.sin(2 * Math.PI * turns);
      }
    }
  });

type Source = 'noise' | OscillatorType | ((context: BaseAudioContext) => AudioBufferSourceNode);

/** An oscillator sounds at the pitch, with its overtones cut; noise and samples are filtered round it. */
function createSource(context: BaseAudioContext, kind: Source, Q: number) {
  const filter = new BiquadFilterNode(context, { type: 'bandpass', Q });
  if (kind === 'noise' || typeof kind === 'function') {
    const source = (kind === 'noise' ? noise : kind)(context);
    return { source, end: source.connect(filter), pitches: [filter.frequency], detune: filter.detune };
  }
  const source = new OscillatorNode(context, { type: kind });
  Object.assign(filter, { type: 'lowpass' }).detune.value = 2800;
  return { source, end: source.connect(filter), pitches: [source.frequency, filter.frequency], detune: source.detune };
}

function swing(context: BaseAudioContext, parameter: AudioParam, frequency: number, gain: number): OscillatorNode {
  const wave = new OscillatorNode(context, { frequency });
  wave.connect(new GainNode(context, { gain })).connect(parameter);
  wave.start();
  return wave;
}

interface Voice {
  readonly source: Source;
  readonly level: number;
  /** How narrow its filter is. */
  readonly Q?: number;
  /** How often its pitch swings, and by how many cents. */
  readonly waver?: readonly [rate: number, cents: number];
}

interface Swell extends Voice {
  /** It glides through these. */
  readonly pitches: readonly number[];
  readonly seconds: number;
  readonly attack?: number;
  readonly delay?: number;
}

/** A sound that grows, glides and dies away. */
export const swell =
  ({ source: kind, level, Q = 1, waver, pitches, seconds, attack = 0.01, delay = 0 }: Swell): Sound =>
  (context, output) => {
    const { source, end, detune, ...voice } = createSource(context, kind, Q);
    const [start, envelope] = [context.currentTime + delay, new GainNode(context, { gain: 0 })];
    for (const pitch of voice.pitches) {
      pitch.setValueAtTime(pitches[0], start);
      for (let n = 1; n < pitches.length; n++)
        pitch.exponentialRampToValueAtTime(pitches[n], start + (seconds * n) / (pitches.length - 1));
    }
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + attack);
    envelope.gain.exponentialRampToValueAtTime(0.15 * level, start + attack + 0.7 * (seconds - attack));
    envelope.gain.linearRampToValueAtTime(0, start + seconds);
    end.connect(envelope).connect(output);
    if (waver) swing(context, detune, ...waver).stop(start + seconds);
    source.onended = () => envelope.disconnect();
    source.start(start);
    source.stop(start + seconds);
  };

interface Drone extends Voice {
  readonly pitch: number;
  /** How often it fades and comes back, and by what share. */
  readonly throb?: readonly [rate: number, depth: number];
}

/** A sound that never stops, for `loopSound`. */
export const drone =
  ({ source: kind, level, Q = 1, waver, pitch, throb: [rate, depth] = [0, 0] }: Drone): Sound =>
  (context, output) => {
    const { source, end, detune, pitches } = createSource(context, kind, Q);
    const fader = new GainNode(context, { gain: level * (1 - depth / 2) });
    for (const each of pitches) each.value = pitch;
    if (waver) swing(context, detune, ...waver);
    if (depth) swing(context, fader.gain, rate, (level * depth) / 2);
    end.connect(fader).connect(output);
    source.start();
  };

/** For a drone: it comes back from the walls, every so many seconds. */
export const echoing =
  (sound: Sound, delayTime: number): Sound =>
  (context, output) => {
    const mixed = new GainNode(context);
    mixed
      .connect(new DelayNode(context, { delayTime }))
      .connect(new GainNode(context, { gain: 0.45 }))
      .connect(mixed);
    mixed.connect(output);
    sound(context, mixed);
  };
