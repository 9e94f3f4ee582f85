// The game's own sounds, from oscillators and one loop of noise. It works in an OfflineAudioContext too.
import { mix } from '../../src/math/vector.js';
import type { Soundscape } from './speaker.js';
import { tone } from './tone.js';

/** Seconds in which a lasting sound covers most of a change: fast enough to answer a key, too slow to click. */
const GLIDE = 0.08;
/** Seconds in which a motor comes up to speed. */
const SPIN_UP = 0.3;
const NOISE_SECONDS = 4;
/** The limiter lets the first instant of a knock through. */
const HEADROOM = 0.8;
/** Hertz. */
const IDLE_PITCH = 55;
const FULL_PITCH = 110;
const FREE_DRILL_PITCH = 420;
const LOADED_DRILL_PITCH = 290;
const SONAR_PITCH = 1320;
/** Metres a second lost in the loudest bump. */
const HARDEST_BUMP = 10;

function createNoise(context: BaseAudioContext): AudioBuffer {
  const buffer = context.createBuffer(1, NOISE_SECONDS * context.sampleRate, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) samples[at] = 2 * Math.random() - 1;
  return buffer;
}

/** A lasting sound: a source, through a filter, at a level that starts at zero. */
function createVoice<Source extends AudioScheduledSourceNode>(
  source: Source,
  filtering: BiquadFilterOptions,
  output: AudioNode,
) {
  const filter = new BiquadFilterNode(source.context, filtering);
  const level = new GainNode(source.context, { gain: 0 });
  source.connect(filter).connect(level).connect(output);
  source.start();
  return { source, cutoff: filter.frequency, level: level.gain };
}

/** A way into `output` whose level rises and falls by `depth`, `rate` times a second. */
function createThrob(output: AudioNode, rate: number, depth: number) {
  const { context } = output;
  const node = new GainNode(context, { gain: 1 - depth });
  const wave = new OscillatorNode(context, { frequency: rate });
  wave.connect(new GainNode(context, { gain: depth })).connect(node.gain);
  wave.start();
  node.connect(output);
  return { node, rate: wave.frequency };
}

const sonar = tone(
  { pitch: SONAR_PITCH, seconds: 1.5, level: 0.22 },
  // Echoes come back fainter and a little flat.
  { pitch: SONAR_PITCH * 0.99, seconds: 1.3, level: 0.06, delay: 0.42 },
  { pitch: SONAR_PITCH * 0.98, seconds: 1.2, level: 0.02, delay: 0.9 },
);

/** A thud, and two partials out of tune with it, which is how a steel shell rings. */
const knock = (force: number) =>
  tone(
    { pitch: 120, endPitch: 40, seconds: 0.55, level: 0.6 * force },
    { pitch: 233, seconds: 0.7, level: 0.14 * force, shape: 'triangle' },
    { pitch: 587, seconds: 0.35, level: 0.07 * force },
  );

export function createSoundscape(context: BaseAudioContext): Soundscape {
  const master = new GainNode(context, { gain: 0 });
  // A limiter, so that a crash on top of the drill and a plugin's sounds does not clip.
  const output = new DynamicsCompressorNode(context, { threshold: -6, knee: 4, ratio: 16 });
  output.connect(master).connect(context.destination);

  const buffer = createNoise(context);
  const noise = (playbackRate: number) => new AudioBufferSourceNode(context, { buffer, loop: true, playbackRate });
  const saw = (frequency: number) => new OscillatorNode(context, { type: 'sawtooth', frequency });
  const blades = createThrob(output, 3, 0.22);
  const engine = createVoice(saw(IDLE_PITCH), { type: 'lowpass', frequency: 160 }, blades.node);
  const wash = createVoice(noise(1), { type: 'bandpass', frequency: 400, Q: 0.7 }, output);
  const drill = createVoice(saw(FREE_DRILL_PITCH), { type: 'lowpass', frequency: 1300 }, output);
  const grit = createVoice(noise(0.83), { type: 'bandpass', frequency: 650 }, createThrob(output, 23, 0.45).node);
  const sea = createVoice(noise(0.61), { type: 'lowpass', frequency: 500 }, createThrob(output, 0.11, 0.3).node);
  const abyss = createVoice(saw(41), { type: 'lowpass', frequency: 130 }, createThrob(output, 0.07, 0.4).node);

  const targets = new Map<AudioParam, number>();
  /** Skips changes under 1%, so that a steady state schedules nothing. */
  function glide(parameter: AudioParam, value: number, seconds = GLIDE): void {
    if (Math.abs(value - (targets.get(parameter) ?? NaN)) <= 0.01 * value) return;
    targets.set(parameter, value);
    parameter.setTargetAtTime(value, context.currentTime, seconds);
  }

  return {
    context,
    output,
    follow({ effort, speed, drilling, cutting, depth }, volume) {
      // Squared, so that equal steps of the slider sound about equal.
      glide(master.gain, HEADROOM * volume * volume);
      glide(engine.source.frequency, mix(IDLE_PITCH, FULL_PITCH, effort), SPIN_UP);
      glide(engine.cutoff, mix(160, 520, effort), SPIN_UP);
      glide(engine.level, mix(0.025, 0.15, effort), SPIN_UP);
      glide(blades.rate, mix(3, 11, effort), SPIN_UP);
      glide(wash.level, 0.14 * speed * speed);
      glide(drill.source.frequency, mix(FREE_DRILL_PITCH, LOADED_DRILL_PITCH, cutting));
      glide(drill.level, 0.09 * drilling);
      glide(grit.level, 0.7 * cutting);
      glide(sea.cutoff, mix(500, 130, depth));
      glide(sea.level, 0.075);
      glide(abyss.level, 0.06 * depth);
    },
    ping: () => sonar(context, output),
    bump: (speed) => knock(Math.min(1, speed / HARDEST_BUMP))(context, output),
  };
}
