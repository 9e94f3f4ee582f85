import * as z from 'zod/mini';
import { flag, numberIn, positiveUpTo, triple, wholeNumberIn, withDefault } from '../validation/fields.js';
import { parse, refuse } from '../validation/parse.js';
import { apply, type Expression, type Noise } from './expression.js';

const MAX_OCTAVES = 16;
/** Beyond this, in cycles a metre, simplex-noise's integers overflow at the edge of the world. */
const MAX_FREQUENCY = 64;
const LATTICE_STEPS = [1, 2, 4, 8, 16, 32] as const;

export const fractalFields = {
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

export const ridgedFields = { ...fractalFields, feedback: withDefault(numberIn(0, 1000), 10) };

/** `feedback` is given for ridged noise only. */
export type NoiseSettings = z.output<z.ZodMiniObject<typeof fractalFields>> & { feedback?: number };

export const geometric = (first: number, ratio: number, count: number): number[] =>
  count === 0 ? [] : [first, ...geometric(first * ratio, ratio, count - 1)];

/** A cubic's error grows with the fourth power of the step. These keep it near a twentieth of a density unit. */
const MAX_CYCLES_PER_STEP = 0.16;
const MAX_LATTICE_ERROR = 0.006;

export function chooseLattice({
  frequency,
  amplitude,
  octaves,
  lacunarity,
  gain,
  stretch,
  flat,
  lattice,
}: NoiseSettings) {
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

export function describeNoise(settings: NoiseSettings, stream: Pick<Noise, 'seed' | 'purpose'>): Noise {
  const { frequency, amplitude, octaves, lacunarity, gain, stretch, flat, lattice, feedback } = settings;
  const highest = Math.max(...geometric(frequency, lacunarity, octaves)) / Math.min(...stretch);
  if (highest > MAX_FREQUENCY) refuse('terrain', "the finest octave's frequency", highest, `at most ${MAX_FREQUENCY}`);
  const steps = Array.from({ length: octaves }, (_, index) => (flat ? 1 : (lattice?.[index] ?? 1)));
  return { ...stream, frequency, amplitude, lacunarity, gain, stretch, flat, steps, feedback };
}

/** As for the recipe nodes, but with no `salt`, and with a `lattice` only if one is given. */
export type NoiseOptions = Omit<z.input<z.ZodMiniObject<typeof ridgedFields>>, 'salt'>;

const noiseFrom =
  (name: string, fields: typeof fractalFields) =>
  (random: () => number, options: NoiseOptions): Expression => {
    const settings = parse(`ops.${name}`, z.strictObject({ ...fields, salt: z.optional(z.never()) }), options);
    return apply('noise', [], describeNoise(settings, { seed: random(), purpose: 'noise' }));
  };

/** Octaves of simplex noise, as the recipe node of that name. It takes one number from `random`, as its seed. */
export const fractal = noiseFrom('fractal', fractalFields);
/** Ridged noise, as the recipe node of that name. It takes one number from `random`, as its seed. */
export const ridged = noiseFrom('ridged', ridgedFields);
