import { buildPermutationTable, createNoise2D, createNoise3D } from 'simplex-noise';
import * as z from 'zod/mini';
import { flag, numberIn, positiveUpTo, triple, wholeNumberIn, withDefault } from '../../validation/fields.js';
import { refuse } from '../../validation/parse.js';
import { BATCH_CAPACITY, batchValues, type Field, type Patch, type Wanted } from '../field.js';
import type { Grid } from '../grid.js';
import type { Wgsl } from '../shader.js';
import { defineFieldNode, type NodeContext, type Parameters } from './define-node.js';
import { FLAT_COST, flatField } from './flat.js';
import { exactSampler, Lattice, type Noise, type Octave, type OctaveSampler } from './lattice.js';

const MAX_OCTAVES = 16;
/** Beyond this, in cycles a metre, simplex-noise's integers overflow at the edge of the world. */
const MAX_FREQUENCY = 64;
const LATTICE_STEPS = [1, 2, 4, 8, 16, 32] as const;

const shared = {
  frequency: positiveUpTo(MAX_FREQUENCY),
  amplitude: withDefault(numberIn(0, 1e6), 1),
  octaves: withDefault(wholeNumberIn(1, MAX_OCTAVES), 4),
  lacunarity: withDefault(positiveUpTo(16), 2),
  gain: withDefault(numberIn(0, 2), 0.5),
  /** Features are this many times longer along each axis. */
  stretch: withDefault(triple(positiveUpTo(1000)), [1, 1, 1]),
  /** The same at every height: a height map, or a map of regions. */
  flat: withDefault(flag, false),
  salt: z.optional(wholeNumberIn(0, 1e6)),
  /** Metres between evaluations, for each octave in turn. Octaves not listed are evaluated at every sample. */
  lattice: z.optional(z.array(z.literal(LATTICE_STEPS)).check(z.maxLength(MAX_OCTAVES))),
};

/** `feedback` is given for ridged noise only. */
type Settings = Parameters<typeof shared> & { feedback?: number };

const geometric = (first: number, ratio: number, count: number): number[] =>
  count === 0 ? [] : [first, ...geometric(first * ratio, ratio, count - 1)];

/** A cubic's error grows with the fourth power of the step. These keep it near a twentieth of a density unit. */
const MAX_CYCLES_PER_STEP = 0.16;
const MAX_LATTICE_ERROR = 0.006;

function resolve({ frequency, amplitude, octaves, lacunarity, gain, stretch, flat, lattice }: Settings) {
  if (lattice || flat) return {};
  const amplitudes = geometric(amplitude, gain, octaves);
  const stepFor = (cyclesPerMetre: number, octave: number) =>
    LATTICE_STEPS.findLast((step) => {
      const cycles = step * cyclesPerMetre;
      return (
        cycles <= MAX_CYCLES_PER_STEP && amplitudes[octave] * cycles * cycles * cycles * cycles <= MAX_LATTICE_ERROR
      );
    }) ?? 1;
  return { lattice: geometric(frequency / Math.min(...stretch), lacunarity, octaves).map(stepFor) };
}

function createOctaves(settings: Settings, random: () => number): Octave[] {
  const { frequency, lacunarity, octaves, stretch, flat } = settings;
  const frequencies = geometric(frequency, lacunarity, octaves);
  const overGround = flat ? createNoise2D(random) : undefined;
  const noise: Noise = overGround ? (x, _y, z) => overGround(x, z) : createNoise3D(random);
  return frequencies.map((cycles) => ({
    noise,
    scale: stretch.map((factor) => cycles / factor),
    offset: stretch.map(() => 256 * random()),
  }));
}

// Scratch for one sum. Noise has no inputs, so two sums are never under way at once.
const live = new Uint16Array(BATCH_CAPACITY);
const values = batchValues();
const ridgeWeights = batchValues();

/** Turns a point's noise into a crest, scaled by the octave before. */
function fold(feedback: number, i: number, value: number): number {
  const ridge = 1 - Math.abs(value);
  const crest = ridgeWeights[i] * ridge * ridge;
  // The lesser of 1 and the next weight, without a branch: which way it would go is as random as the noise.
  ridgeWeights[i] = (1 + feedback * crest - Math.abs(1 - feedback * crest)) * 0.5;
  return crest;
}

/** Adds `values` to the listed points' totals, lists in `live` those still undecided, and gives their number. */
function accumulate(
  terms: Float64Array,
  points: Uint16Array,
  count: number,
  { low, high }: Wanted,
  out: Float64Array,
): number {
  const size = terms[0];
  const leastToCome = terms[1];
  const mostToCome = terms[2];
  const feedback = terms[3];
  let kept = 0;
  for (let n = 0; n < count; n++) {
    const i = points[n];
    // A cubic can overshoot; the bounds rely on every octave staying within 1.
    const value = values[i] > 1 ? 1 : values[i] < -1 ? -1 : values[i];
    const total = out[i] + size * (feedback >= 0 ? fold(feedback, i, value) : value);
    if (total + mostToCome < low[i]) out[i] = -Infinity;
    else if (total + leastToCome > high[i]) out[i] = Infinity;
    else {
      out[i] = total;
      live[kept++] = i;
    }
  }
  return kept;
}

/** Sums octaves, dropping each point as soon as those that remain cannot bring it back inside its window. */
function octaveSum({ amplitude, gain, octaves, feedback = -1 }: Settings) {
  const amplitudes = geometric(amplitude, gain, octaves);
  const most = (from: number) => amplitudes.slice(from).reduce((a, b) => a + b, 0);
  const least = (from: number) => (feedback >= 0 ? 0 : -most(from));
  const terms = amplitudes.map((size, octave) => Float64Array.of(size, least(octave + 1), most(octave + 1), feedback));
  const [min, max] = [least(0), most(0)];
  return (samplers: readonly OctaveSampler[]): Patch => {
    const addTo: Patch['sample'] = (batch, wanted, out) => {
      let { points, count } = wanted;
      if (feedback >= 0 && count > 0) ridgeWeights.fill(1, points[0], points[count - 1] + 1);
      for (let octave = 0; octave < octaves && count > 0; octave++) {
        samplers[octave](batch, points, count, values);
        count = accumulate(terms[octave], points, count, wanted, out);
        points = live;
      }
    };
    return {
      min,
      max,
      addTo,
      sample(batch, wanted, out) {
        for (let n = 0; n < wanted.count; n++) out[wanted.points[n]] = 0;
        addTo(batch, wanted, out);
      },
    };
  };
}

function noiseWgsl(
  { amplitude, gain, flat, feedback }: Settings,
  octaves: Octave[],
  steps: number[],
  drawn: number[],
): Wgsl {
  return (shader) => {
    const shuffles = drawn.values();
    const permutation = buildPermutationTable(() => shuffles.next().value!);
    const first = shader.octaves.length;
    octaves.forEach(({ scale, offset }, n) =>
      shader.octaves.push({ permutation, isFlat: flat, scale, offset, step: steps[n] }),
    );
    return `noiseValue(${shader.noises.push({ first, count: octaves.length, amplitude, gain, feedback }) - 1}u)`;
  };
}

function noiseField(settings: Settings, steps: number[], stream: () => number): Omit<Field, 'cost'> {
  // The noise's table is shuffled by the first numbers drawn, and the GPU needs the same one.
  const drawn: number[] = [];
  const octaves = createOctaves(settings, () => drawn[drawn.push(stream()) - 1]);
  const wgsl = noiseWgsl(settings, octaves, steps, drawn);
  const sumOf = octaveSum(settings);
  const exact = octaves.map(exactSampler);
  if (settings.flat) return { ...flatField(sumOf(exact), settings.octaves), wgsl };

  const lattices = octaves.map((octave, index) => new Lattice(octave, steps[index]));
  const samplerFor = (grid: Grid | undefined, index: number): OctaveSampler => {
    if (steps[index] <= (grid?.stride ?? 1)) return exact[index];
    if (!grid) return lattices[index].pointSampler;
    // Many regions never reach this octave, so it is set up on first use.
    let sampler: OctaveSampler | undefined;
    return (batch, points, count, out) => (sampler ??= lattices[index].gridSampler(grid))(batch, points, count, out);
  };
  return { wgsl, over: ({ grid }) => sumOf(octaves.map((_, index) => samplerFor(grid, index))) };
}

function compile(settings: Settings, { random }: NodeContext): Field {
  const { frequency, lacunarity, octaves, stretch, flat, lattice, salt } = settings;
  const highest = Math.max(...geometric(frequency, lacunarity, octaves)) / Math.min(...stretch);
  if (highest > MAX_FREQUENCY) refuse('terrain', "the finest octave's frequency", highest, `at most ${MAX_FREQUENCY}`);
  const steps = Array.from({ length: octaves }, (_, index) => (flat ? 1 : (lattice?.[index] ?? 1)));
  const stream = random(salt);
  // Its tables are made on first use, since a world may never visit the zone that it shapes.
  let made: Omit<Field, 'cost'> | undefined;
  const field = () => (made ??= noiseField(settings, steps, stream));
  return {
    cost: flat ? octaves * FLAT_COST : steps.reduce((cost, step) => cost + 1 / step, 0),
    wgsl: (shader) => field().wgsl!(shader),
    over: (region) => field().over(region),
  };
}

/** Octaves of simplex noise, from -amplitude to amplitude for the first. */
export const fractal = defineFieldNode({ name: 'fractal', parameters: () => shared, resolve, compile });

/** Octaves folded into sharp crests, from 0 up. Each is scaled by `feedback` times the one before, up to 1. */
export const ridged = defineFieldNode({
  name: 'ridged',
  parameters: () => ({ ...shared, feedback: withDefault(numberIn(0, 1000), 10) }),
  resolve,
  compile,
});
