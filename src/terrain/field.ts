// A compiled recipe node is a Field. It is sampled a batch of points at a time, and each point comes with a window:
// the range of values that could still matter to the caller. Inside the window a value is exact. Outside it, any
// value beyond the same end will do, which lets noise stop early and lets operators skip whole branches.
import type { Box } from '../math/box.js';
import { CHUNK_SAMPLES, type Grid } from './grid.js';
import { float, type Wgsl } from './shader.js';

/** The most points in a batch: one z slice of a chunk. */
export const BATCH_CAPACITY = CHUNK_SAMPLES * CHUNK_SAMPLES;

export const batchValues = (): Float64Array => new Float64Array(BATCH_CAPACITY);

export class Batch {
  readonly x = batchValues();
  readonly y = batchValues();
  readonly z = batchValues();
  /** When the region has a grid, the batch is this z slice of it, and these are each point's x and y indices. */
  slice = 0;
  readonly column = new Uint16Array(BATCH_CAPACITY);
  readonly row = new Uint16Array(BATCH_CAPACITY);
  private readonly scratches: Scratch[] = [];
  private depth = 0;

  /** Samples a whole terrain. */
  sample(patch: Patch, wanted: Wanted, out: Float64Array): void {
    this.depth = 0;
    patch.sample(this, wanted, out);
  }

  /** Working space for an operator, until it calls `giveBack`. Sharing it by depth keeps it in the cache. */
  borrow(): Scratch {
    return (this.scratches[this.depth++] ??= { narrowed: new Wanted(), values: batchValues() });
  }

  giveBack(): void {
    this.depth--;
  }
}

interface Scratch {
  readonly narrowed: Wanted;
  readonly values: Float64Array;
}

/** Which points of a batch are wanted, in rising order, and their windows, indexed by point. */
export class Wanted {
  count = 0;
  readonly points = new Uint16Array(BATCH_CAPACITY);
  readonly low = batchValues();
  readonly high = batchValues();

  add(point: number, low: number, high: number): void {
    this.points[this.count++] = point;
    this.low[point] = low;
    this.high[point] = high;
  }

  /** Becomes the same points as `other`, with each window's ends moved by fixed amounts. */
  widen(other: Wanted, lowShift: number, highShift: number): this {
    const { points, low, high } = this;
    const { count, points: from, low: lowFrom, high: highFrom } = other;
    for (let n = 0; n < count; n++) {
      const i = (points[n] = from[n]);
      low[i] = lowFrom[i] + lowShift;
      high[i] = highFrom[i] + highShift;
    }
    this.count = count;
    return this;
  }
}

/** Where a field is about to be sampled: anywhere in the box, or, if there is a grid, only at its points. */
export interface Region {
  readonly box: Box;
  readonly grid?: Grid;
}

/** A field specialised to one region. It is valid until that field is given another. */
export interface Patch {
  readonly min: number;
  readonly max: number;
  /** It ignores the windows, so the caller need not work them out. */
  readonly isExact?: boolean;
  readonly sample: (batch: Batch, wanted: Wanted, out: Float64Array) => void;
  /** Adds its value to `out`, the windows being those of the total. It saves a sum two passes over the batch. */
  readonly addTo?: Patch['sample'];
}

export interface Field {
  /** Roughly the noise evaluations for one sample. Operators try their cheapest input first. */
  readonly cost: number;
  /** It varies with height alone, if at all. */
  readonly profile?: (y: number) => number;
  /** Its form for the GPU, if it has one. */
  readonly wgsl?: Wgsl;
  over(region: Region): Patch;
}

export function constantField(value: number): Field {
  const patch: Patch = {
    min: value,
    max: value,
    isExact: true,
    sample(_batch, { count, points }, out) {
      for (let n = 0; n < count; n++) out[points[n]] = value;
    },
  };
  return { cost: 0, profile: () => value, wgsl: () => float(value), over: () => patch };
}

/** A field of height alone. Points come in rows of one height, so the profile is asked once a row. */
export function profileField(
  profile: (y: number) => number,
  bounds: (region: Region) => readonly number[],
  wgsl: Wgsl | undefined,
): Field {
  const sample: Patch['sample'] = ({ y }, { count, points }, out) => {
    for (let n = 0; n < count;) {
      const height = y[points[n]];
      const value = profile(height);
      do out[points[n++]] = value;
      while (n < count && y[points[n]] === height);
    }
  };
  return {
    cost: 0.01,
    profile,
    wgsl,
    over(region) {
      const ends = bounds(region);
      return { min: Math.min(...ends), max: Math.max(...ends), isExact: true, sample };
    },
  };
}
