import * as z from 'zod/mini';
import { coordinate, numberIn, positiveUpTo, wholeNumberIn, withDefault } from '../validation/fields.js';
import { erosionSchema } from './erode.js';

/** Points along each side. */
const MAX_POINTS = 8192;

const interval = (item: z.ZodMiniType<number, number>) =>
  z
    .tuple([item, item], { error: 'two numbers, [min, max]' })
    .check(z.refine(([min, max]) => min < max, { error: '[min, max], with min below max' }));

const border = z.union([positiveUpTo(1e7), interval(coordinate)], {
  error: '[min, max], or one number meaning 0 to it',
});

export const descriptionFields = {
  /** The ground's extent, both ends included. `y_border` runs along world z. */
  x_border: border,
  y_border: border,
  step: withDefault(positiveUpTo(1e6), 1),
  /** Negative picks a fresh one. */
  seed: withDefault(wholeNumberIn(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER), 0),
  /** Metres to a cycle of the first octave. */
  scale: withDefault(positiveUpTo(1e9), 256),
  lacunarity: withDefault(positiveUpTo(16), 2),
  gain: withDefault(numberIn(0, 4), 0.5),
  octaves: withDefault(wholeNumberIn(1, 16), 6),
  height_range: withDefault(
    z
      .tuple([coordinate, coordinate], { error: 'two numbers, [min, max]' })
      .check(z.refine(([min, max]) => min <= max, { error: '[min, max], with min no more than max' })),
    [0, 64],
  ),
  erosion: z.optional(erosionSchema),
};

export type Description = z.output<z.ZodMiniObject<typeof descriptionFields>>;
/** A grid of fractal noise, as `hadal build` reads it. `y_border` runs along world z. */
export type DescriptionInput = z.input<z.ZodMiniObject<typeof descriptionFields>>;

/** One side of the grid. If `step` does not divide it, the last gap is shorter. */
export interface Span {
  readonly min: number;
  readonly max: number;
  readonly step: number;
  readonly points: number;
}

export function spanOf(border: Description['x_border'], step: number): Span {
  const [min, max] = typeof border === 'number' ? [0, border] : border;
  // A last gap of a thousandth of a step is rounding, not a gap.
  return { min, max, step, points: Math.max(1, Math.ceil((max - min) / step - 1e-3)) + 1 };
}

/** The grid along x, and along z. */
export const spansOf = ({ x_border, y_border, step }: Description): { across: Span; down: Span } => ({
  across: spanOf(x_border, step),
  down: spanOf(y_border, step),
});

export const placeAlong = ({ min, max, step, points }: Span, index: number): number =>
  index >= points - 1 ? max : min + index * step;

/** simplex-noise gives 0 beyond about 2e9. */
const MAX_NOISE_INPUT = 1e9;

/** Checks the limits that depend on several keys at once. */
export function checkDescription(maxPoints: number) {
  return z.superRefine<Description>((description, context) => {
    const { step, scale, lacunarity, octaves } = description;
    const fault = (key: keyof Description, message: string) =>
      context.addIssue({ code: 'custom', path: [key], message });
    let finest = 1 / scale;
    for (let octave = 1; octave < octaves; octave++) finest *= Math.max(1, lacunarity);
    for (const key of ['x_border', 'y_border'] as const) {
      const { min, max, points } = spanOf(description[key], step);
      const furthest = Math.max(-min, max);
      if (points > maxPoints) fault(key, `at most ${maxPoints} points, but at a step of ${step} it has ${points}`);
      else if (Math.fround(furthest + step / 4) === Math.fround(furthest)) {
        fault('step', `a larger one: 32-bit positions cannot tell points so close apart at ${furthest}`);
      } else if (furthest * finest > MAX_NOISE_INPUT) {
        fault('scale', `a larger one, or fewer octaves: the finest would repeat over ${MAX_NOISE_INPUT} times`);
      }
    }
  });
}

export const descriptionSchema = z
  .strictObject({ $schema: z.optional(z.string()), type: z.optional(z.literal('heightfield')), ...descriptionFields })
  .check(checkDescription(MAX_POINTS));
