import { finish } from '../state/steps.js';
import { parse, refuse } from '../validation/parse.js';
import { descriptionSchema, spansOf, type Description, type DescriptionInput, type Span } from './description.js';
import { erodeInSteps, type ErosionReport } from './erode.js';
import { fitToRange } from './fit.js';
import { sampleNoiseRows } from './noise-rows.js';

/** Heights in metres, on the grid that a description asked for. */
export interface Heightfield {
  /** The grid along x, and along z. */
  readonly across: Span;
  readonly down: Span;
  /** x fastest. */
  readonly heights: Float32Array;
  /** What erosion moved, before the heights were fitted to their range again. */
  erosion?: ErosionReport;
}

export function emptyHeightfield(description: Description): Heightfield {
  const { across, down } = spansOf(description);
  return { across, down, heights: new Float32Array(across.points * down.points) };
}

/** Moves the last column and row back from a whole step to where the border really is. */
function shortenLastGaps({ across, down, heights }: Heightfield): void {
  const shorten = ({ min, max, step, points }: Span, back: number, first: number, spacing: number): void => {
    const share = (max - min) / step - (points - 2);
    if (share > 0.999) return;
    for (let at = first; at < heights.length; at += spacing)
      heights[at] = heights[at - back] + share * (heights[at] - heights[at - back]);
  };
  shorten(across, 1, across.points - 1, across.points);
  shorten(down, across.points, heights.length - across.points, 1);
}

/** Turns summed noise into the finished ground, in place. It yields the share of erosion done, now and then. */
export function* finishHeightfield(
  field: Heightfield,
  { height_range, erosion, step, seed }: Description,
): Generator<number, void> {
  const { across, down, heights } = field;
  shortenLastGaps(field);
  fitToRange(heights, height_range);
  if (!erosion) return;
  field.erosion = yield* erodeInSteps(heights, [across.points, down.points], { ...erosion, seed, step });
  fitToRange(heights, height_range);
}

/** Generates the heights for a description that is already validated. */
export function bakeHeightfield(description: Description): Heightfield {
  const { across, down } = spansOf(description);
  const field = { across, down, heights: sampleNoiseRows({ description, firstRow: 0, rows: down.points }) };
  finish(finishHeightfield(field, description));
  return field;
}

/** The ground that a terrain description stands for, made on this thread. */
export function generateHeightfield(input: DescriptionInput): Heightfield {
  const description = parse('generateHeightfield', descriptionSchema, input);
  if (description.seed < 0)
    refuse('generateHeightfield', 'seed', description.seed, '0 or more: only `hadal build` picks one');
  return bakeHeightfield(description);
}

/** 0 is `low` and 65,535 is `high`. */
export function toSixteenBits(heights: Float32Array, [low, high]: readonly [number, number]): Uint16Array {
  const levels = new Uint16Array(heights.length);
  const factor = 0xffff / (high - low || 1);
  for (let at = 0; at < heights.length; at++)
    levels[at] = Math.min(0xffff, Math.max(0, (heights[at] - low) * factor + 0.5));
  return levels;
}
