import * as z from 'zod/mini';
import { coordinate, numberIn, WORLD_REACH } from '../validation/fields.js';
import { InputError, parse, refuse } from '../validation/parse.js';
import { fillGaps, type Plane } from './fill-gaps.js';
import { checkGridSize, type Heightmap, type Pair } from './heightmap.js';
import { cellSizeSchema, originSchema, pairOf } from './surface.js';

/** Metres, where neither the file nor an option says. */
const DEFAULT_CELL_SIZE = 1;
const DEFAULT_IMAGE_RANGE = [-64, 0] as const;
/** Metres either side of 0. Beyond it, a value is a mark for no data or in a far smaller unit. */
const MAX_HEIGHT = 100_000;

const scaleFields = {
  /** Metres between points: one number, or east and south. */
  cellSize: z.optional(cellSizeSchema),
  /** Metres at an image's black and white, or at a survey's least and greatest values. */
  heightRange: z.optional(z.tuple([coordinate, coordinate], { error: 'two numbers, [low, high]' })),
  /** Metres to a unit of the file: 0.3048 for feet, or -1 for depths. */
  heightScale: z.optional(numberIn(-1e6, 1e6)),
  /** Where the north-west point lies, as x and z. */
  origin: z.optional(originSchema),
};

export const scaleSchema = z.strictObject(scaleFields);

export type ScaleOptions = z.input<typeof scaleSchema>;

/** A heightmap in metres, with no gaps. */
export interface Relief extends Plane {
  readonly cellSize: Pair;
  readonly origin: Pair;
  /** The lowest and highest ground. */
  readonly range: readonly [number, number];
  /** Whether the file's greater values lie lower, as depths do. */
  readonly isInverted: boolean;
  /** How many points had no data. */
  readonly filled: number;
  /** The options whose defaults stood in for what the file does not say. */
  readonly assumed: readonly ('cellSize' | 'heightRange')[];
}

const mapSchema = z.object({
  width: z.number(),
  height: z.number(),
  heights: z.custom<ArrayLike<number>>((value) => ArrayBuffer.isView(value) || Array.isArray(value), {
    error: 'a typed array or a list of numbers',
  }),
  cellSize: scaleFields.cellSize,
  origin: scaleFields.origin,
  heightScale: scaleFields.heightScale,
  heightOffset: z.optional(coordinate),
  white: z.optional(z.number()),
});

/** NaNs are passed over. */
function extremesOf(heights: Float32Array): [number, number] {
  let least = Infinity;
  let most = -Infinity;
  for (let at = 0; at < heights.length; at++) {
    if (heights[at] < least) least = heights[at];
    if (heights[at] > most) most = heights[at];
  }
  return [least, most];
}

/** The factor and offset that give metres. Options come before the file, and the file before the defaults. */
function conversionOf(map: Partial<Heightmap>, options: ScaleOptions, extremes: Pair): [number, number] {
  const fit = ([low, high]: Pair): [number, number] => {
    const [from, to] = map.white === undefined ? extremes : [0, map.white];
    const factor = to > from ? (high - low) / (to - from) : 0;
    return [factor, low - factor * from];
  };
  if (options.heightRange) return fit(options.heightRange);
  if (options.heightScale !== undefined) return [options.heightScale, 0];
  if (map.heightScale === undefined && map.white !== undefined) return fit(DEFAULT_IMAGE_RANGE);
  return [map.heightScale ?? 1, map.heightOffset ?? 0];
}

/** `place` begins each error. */
export function toMetres(place: string, given: Heightmap, wishes: ScaleOptions): Relief {
  const options = parse(place, scaleSchema, wishes);
  const { width, height, heights: values, ...stated } = parse(place, mapSchema, given);
  checkGridSize(place, width, height);
  if (values.length !== width * height) refuse(place, 'the number of heights', values.length, String(width * height));
  if (options.heightRange && options.heightScale !== undefined) {
    throw new InputError(`${place}: both a height range and a height scale are given; expected one of them at most`);
  }
  const heights = new Float32Array(values);
  const extremes = extremesOf(heights);
  if (extremes[0] > extremes[1]) throw new InputError(`${place}: no point has a height`);
  const [factor, offset] = conversionOf(given, options, extremes);
  const ends = extremes.map((value) => Math.fround(value * factor + offset));
  const wild = ends.findIndex((metres) => !(Math.abs(metres) <= MAX_HEIGHT));
  if (wild >= 0) {
    const found = `the value ${extremes[wild]} gives a height of ${ends[wild]} m`;
    throw new InputError(`${place}: ${found}; expected at most ${MAX_HEIGHT} m from 0. Does it mean no data?`);
  }
  for (let at = 0; at < heights.length; at++) heights[at] = heights[at] * factor + offset;

  const cellSize = pairOf(options.cellSize ?? stated.cellSize ?? DEFAULT_CELL_SIZE);
  const origin = options.origin ?? stated.origin ?? [0, 0];
  const far = Math.max(origin[0] + cellSize[0] * (width - 1), origin[1] + cellSize[1] * (height - 1));
  if (far > WORLD_REACH) refuse(place, 'its far edge, in metres,', Math.round(far), `at most ${WORLD_REACH}`);
  const assumed: ('cellSize' | 'heightRange')[] = [];
  if ((options.cellSize ?? stated.cellSize) === undefined) assumed.push('cellSize');
  const scaleSaid = options.heightRange ?? options.heightScale ?? stated.heightScale;
  if (stated.white !== undefined && scaleSaid === undefined) assumed.push('heightRange');
  const filled = fillGaps({ width, height, heights });
  return {
    width,
    height,
    heights,
    cellSize,
    origin,
    range: [Math.min(...ends), Math.max(...ends)],
    isInverted: factor < 0,
    filled,
    assumed,
  };
}
