import { boundsOf } from '../math/box.js';
import { Batch, batchValues, Wanted, type Field, type Patch } from './field.js';
import { gridBox, sampleCount, type Grid } from './grid.js';

/** Density is stored as Int16, this many steps to the clamp. Rounding is always down, which keeps the sign. */
export const STEPS_TO_CLAMP = 32768;
export const SOLID = STEPS_TO_CLAMP - 1;
export const OPEN = -STEPS_TO_CLAMP;

/** A grid's samples, or the one value that they all have. */
export type Samples = Int16Array | number;

/** Windows reach a little past the clamp, so that rounding in their arithmetic cannot change a sample. */
const WINDOW_MARGIN = 1.001;

/** Its limits are SOLID and OPEN written out: reading exported constants doubles its cost. */
export const quantise = (steps: number): number =>
  steps >= 32767 ? 32767 : steps <= -32768 ? -32768 : Math.floor(steps) | 0;

function storeSlice(values: Float64Array, count: number, stepsPerUnit: number, samples: Int16Array, at: number): void {
  for (let i = 0; i < count; i++) samples[at + i] = quantise(values[i] * stepsPerUnit);
}

export function isUniform(samples: Int16Array): boolean {
  for (let i = 1; i < samples.length; i++) if (samples[i] !== samples[0]) return false;
  return true;
}

/** Most terrain is layered, so a tall grid is sampled in bands, each with its own bounds to skip branches by. */
const BAND_METRES = 32;
const MIN_BAND_ROWS = 4;

/** Turns a field into stored samples. Grids are at most a chunk wide. */
export class Sampler {
  private readonly batch = new Batch();
  private readonly wanted = new Wanted();
  private readonly values = batchValues();
  private readonly stepsPerUnit: number;
  private readonly reach: number;

  constructor(
    private readonly field: Field,
    clamp: number,
  ) {
    this.stepsPerUnit = STEPS_TO_CLAMP / clamp;
    this.reach = clamp * WINDOW_MARGIN;
    this.wanted.points.forEach((_, point) => this.wanted.add(point, -this.reach, this.reach));
  }

  private saturation({ min, max }: Patch): number | undefined {
    return min > this.reach ? SOLID : max < -this.reach ? OPEN : undefined;
  }

  /** SOLID or OPEN if bounds alone show the whole grid to be so. Evaluates no noise. */
  uniformValue(grid: Grid): number | undefined {
    return this.saturation(this.field.over({ box: gridBox(grid) }));
  }

  sampleGrid(grid: Grid): Samples {
    const whole = this.patchFor(grid);
    if (typeof whole === 'number') return whole;
    const { origin, size, stride } = grid;
    const samples = new Int16Array(sampleCount(grid));
    const bandRows = stride === 1 ? size[1] : Math.max(MIN_BAND_ROWS, Math.ceil(BAND_METRES / stride));
    for (let row = 0; row < size[1]; row += bandRows) {
      const band: Grid = {
        origin: [origin[0], origin[1] + row * stride, origin[2]],
        size: [size[0], Math.min(bandRows, size[1] - row), size[2]],
        stride,
      };
      this.sampleBand(stride === 1 ? whole : this.patchFor(band), band, samples, row * size[0], size[0] * size[1]);
    }
    return isUniform(samples) ? samples[0] : samples;
  }

  /** Or the one value that all the grid has, if bounds show that. */
  private patchFor(grid: Grid): Patch | number {
    const byBounds = this.uniformValue(grid);
    if (byBounds !== undefined) return byBounds;
    const patch = this.field.over({ box: gridBox(grid), grid });
    return this.saturation(patch) ?? patch;
  }

  /** Writes each slice of a grid into `samples`: the first at `start`, the rest `spacing` apart. */
  private sampleBand(
    patch: Patch | number,
    { origin, size, stride }: Grid,
    samples: Int16Array,
    start: number,
    spacing: number,
  ): void {
    const { batch, wanted, values, stepsPerUnit } = this;
    const area = (wanted.count = size[0] * size[1]);
    for (let row = 0, i = 0; row < size[1]; row++) {
      for (let column = 0; column < size[0]; column++, i++) {
        batch.x[i] = origin[0] + column * stride;
        batch.y[i] = origin[1] + row * stride;
        batch.column[i] = column;
        batch.row[i] = row;
      }
    }
    for (let slice = 0, at = start; slice < size[2]; slice++, at += spacing) {
      if (typeof patch === 'number') {
        samples.fill(patch, at, at + area);
        continue;
      }
      batch.slice = slice;
      batch.z.fill(origin[2] + slice * stride, 0, area);
      batch.sample(patch, wanted, values);
      storeSlice(values, area, stepsPerUnit, samples, at);
    }
  }

  /** For up to a batch of loose whole-metre points, as x, y, z. Each gets the value that a grid would give it. */
  samplePoints(points: Int32Array): Int16Array {
    const { batch, wanted, values } = this;
    const samples = new Int16Array((wanted.count = points.length / 3));
    for (let n = 0; n < samples.length; n++) {
      batch.x[n] = points[3 * n];
      batch.y[n] = points[3 * n + 1];
      batch.z[n] = points[3 * n + 2];
    }
    batch.sample(this.field.over({ box: boundsOf(points) }), wanted, values);
    storeSlice(values, samples.length, this.stepsPerUnit, samples, 0);
    return samples;
  }
}

/** A field's unclamped value at single whole-metre points. */
export function pointReader(field: Field): (x: number, y: number, z: number) => number {
  const batch = new Batch();
  const wanted = new Wanted();
  const out = batchValues();
  wanted.add(0, -Infinity, Infinity);
  return (x, y, z) => {
    batch.x[0] = x;
    batch.y[0] = y;
    batch.z[0] = z;
    batch.sample(field.over({ box: { min: [x, y, z], max: [x, y, z] } }), wanted, out);
    return out[0];
  };
}
