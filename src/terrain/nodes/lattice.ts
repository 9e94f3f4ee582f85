// A slow octave is evaluated only on a world-aligned lattice, `step` metres apart, and filled in by cubics through
// four lattice points: along x, then z, then y. A value depends on its position alone, to the last bit, whichever
// grid or loose point asks for it, because the same weights are applied in the same order.
import { writeCubicWeights } from '../../math/cubic.js';
import type { Batch } from '../field.js';
import { CHUNK_SAMPLES, type Grid } from '../grid.js';

export type Noise = (x: number, y: number, z: number) => number;

/** One octave, from -1 to 1: `noise` at position * scale + offset. */
export interface Octave {
  readonly noise: Noise;
  readonly scale: readonly number[];
  readonly offset: readonly number[];
}

/** Writes an octave's value for each of the first `count` listed points. */
export type OctaveSampler = (batch: Batch, points: Uint16Array, count: number, out: Float64Array) => void;

/** Where a grid's samples fall on the lattice along one axis. */
function mapAxis({ origin, size, stride }: Grid, axis: number, step: number) {
  const first = Math.floor(origin[axis] / step) - 1;
  const taps = new Array<number>(size[axis]);
  const phases = new Array<number>(size[axis]);
  for (let index = 0; index < size[axis]; index++) {
    const position = origin[axis] + index * stride;
    taps[index] = Math.floor(position / step) - 1 - first;
    phases[index] = 4 * (position & (step - 1));
  }
  return { first, count: taps[size[axis] - 1] + 4, taps, phases };
}

const latticeRow = new Float64Array(CHUNK_SAMPLES + 4);

/** Interpolates `latticeRow` at every sample along x. */
function fillInRow(taps: number[], phases: number[], weights: Float64Array, values: Float64Array, to: number): void {
  const row = latticeRow;
  for (let column = 0; column < taps.length; column++) {
    const at = taps[column];
    const phase = phases[column];
    values[to + column] =
      weights[phase] * row[at] +
      weights[phase + 1] * row[at + 1] +
      weights[phase + 2] * row[at + 2] +
      weights[phase + 3] * row[at + 3];
  }
}

/** Mixes four rows of `values`, `spacing` apart, into another. */
function blendRows(
  values: Float64Array,
  from: number,
  spacing: number,
  weights: Float64Array,
  phase: number,
  to: number,
  length: number,
): void {
  const w0 = weights[phase];
  const w1 = weights[phase + 1];
  const w2 = weights[phase + 2];
  const w3 = weights[phase + 3];
  for (let i = from, end = from + length, o = to; i < end; i++, o++) {
    values[o] = w0 * values[i] + w1 * values[i + spacing] + w2 * values[i + 2 * spacing] + w3 * values[i + 3 * spacing];
  }
}

/** The same for listed points, from the `n`th until one reaches `rowEnd`. Gives the place in the list where it stopped. */
function blendPoints(
  values: Float64Array,
  shift: number,
  spacing: number,
  weights: Float64Array,
  phase: number,
  points: Uint16Array,
  n: number,
  count: number,
  rowEnd: number,
  out: Float64Array,
): number {
  const w0 = weights[phase];
  const w1 = weights[phase + 1];
  const w2 = weights[phase + 2];
  const w3 = weights[phase + 3];
  for (; n < count && points[n] < rowEnd; n++) {
    const i = points[n] + shift;
    out[i - shift] =
      w0 * values[i] + w1 * values[i + spacing] + w2 * values[i + 2 * spacing] + w3 * values[i + 3 * spacing];
  }
  return n;
}

export function exactSampler({ noise, scale: [sx, sy, sz], offset: [ox, oy, oz] }: Octave): OctaveSampler {
  return ({ x, y, z }, points, count, out) => {
    for (let n = 0; n < count; n++) {
      const i = points[n];
      out[i] = noise(x[i] * sx + ox, y[i] * sy + oy, z[i] * sz + oz);
    }
  };
}

const MEMO_SLOTS = 1 << 13;

interface Memo {
  readonly places: Int32Array;
  readonly values: Float64Array;
}

export class Lattice {
  private memo: Memo | undefined;
  /** Four for each whole metre between two lattice points. */
  private readonly weights: Float64Array;
  private values = new Float64Array(0);
  private isRowKnown = new Uint8Array(0);

  constructor(
    private readonly octave: Octave,
    private readonly step: number,
  ) {
    this.weights = new Float64Array(4 * step);
    for (let metre = 0; metre < step; metre++) writeCubicWeights(metre / step, this.weights, 4 * metre);
  }

  /** For a grid finer than the lattice. Lattice rows are evaluated only when a wanted sample first needs them. */
  gridSampler(grid: Grid): OctaveSampler {
    const { weights, step } = this;
    const { noise, scale, offset } = this.octave;
    const [alongX, alongY, alongZ] = [0, 1, 2].map((axis) => mapAxis(grid, axis, step));
    const width = grid.size[0];
    const plane = width * alongY.count;
    // First the lattice's rows, each filled in along x; then one plane of them blended along z for the current slice.
    const sliceAt = plane * alongZ.count;
    if (this.values.length < sliceAt + plane) this.values = new Float64Array(sliceAt + plane);
    if (this.isRowKnown.length < alongY.count * alongZ.count) {
      this.isRowKnown = new Uint8Array(alongY.count * alongZ.count);
    }
    const { values, isRowKnown } = this;
    isRowKnown.fill(0);

    const evaluateRow = (ly: number, lz: number): void => {
      if (isRowKnown[ly + lz * alongY.count]) return;
      isRowKnown[ly + lz * alongY.count] = 1;
      const y = (alongY.first + ly) * step * scale[1] + offset[1];
      const z = (alongZ.first + lz) * step * scale[2] + offset[2];
      for (let lx = 0; lx < alongX.count; lx++) {
        latticeRow[lx] = noise((alongX.first + lx) * step * scale[0] + offset[0], y, z);
      }
      fillInRow(alongX.taps, alongX.phases, weights, values, lz * plane + ly * width);
    };

    return ({ slice, row }, points, count, out) => {
      const lz = alongZ.taps[slice];
      const phaseZ = alongZ.phases[slice];
      let blendedUpTo = 0;
      for (let n = 0; n < count;) {
        const gridRow = row[points[n]];
        const top = alongY.taps[gridRow];
        for (let ly = Math.max(top, blendedUpTo); ly < top + 4; ly++) {
          // On a lattice plane the other three weights are zero, so stale values there do no harm.
          if (phaseZ === 0) evaluateRow(ly, lz + 1);
          else for (let tap = 0; tap < 4; tap++) evaluateRow(ly, lz + tap);
          blendRows(values, lz * plane + ly * width, plane, weights, phaseZ, sliceAt + ly * width, width);
        }
        blendedUpTo = top + 4;
        const shift = sliceAt + (top - gridRow) * width;
        n = blendPoints(
          values,
          shift,
          width,
          weights,
          alongY.phases[gridRow],
          points,
          n,
          count,
          (gridRow + 1) * width,
          out,
        );
      }
    };
  }

  /** The value at a lattice point, counted in steps. Loose points that come together share most of theirs. */
  private valueAt(x: number, y: number, z: number, { places, values }: Memo): number {
    const slot = (x & 31) | ((y & 31) << 5) | ((z & 7) << 10);
    if (places[3 * slot] !== x || places[3 * slot + 1] !== y || places[3 * slot + 2] !== z) {
      const { step } = this;
      const { noise, scale, offset } = this.octave;
      places[3 * slot] = x;
      places[3 * slot + 1] = y;
      places[3 * slot + 2] = z;
      values[slot] = noise(
        x * step * scale[0] + offset[0],
        y * step * scale[1] + offset[1],
        z * step * scale[2] + offset[2],
      );
    }
    return values[slot];
  }

  /** For loose points on whole metres. An axis on which the point lies on the lattice needs one tap, not four. */
  readonly pointSampler: OctaveSampler = ({ x, y, z }, points, count, out) => {
    const { weights, step } = this;
    const shift = 31 - Math.clz32(step);
    const memo = (this.memo ??= {
      places: new Int32Array(3 * MEMO_SLOTS).fill(1 << 30),
      values: new Float64Array(MEMO_SLOTS),
    });
    for (let n = 0; n < count; n++) {
      const i = points[n];
      const phaseX = x[i] & (step - 1);
      const phaseY = y[i] & (step - 1);
      const phaseZ = z[i] & (step - 1);
      const firstX = (x[i] >> shift) - 1;
      const firstY = (y[i] >> shift) - 1;
      const firstZ = (z[i] >> shift) - 1;
      let total = 0;
      for (let b = phaseY ? 0 : 1; b < (phaseY ? 4 : 2); b++) {
        let alongZ = 0;
        for (let c = phaseZ ? 0 : 1; c < (phaseZ ? 4 : 2); c++) {
          let alongX = 0;
          for (let a = phaseX ? 0 : 1; a < (phaseX ? 4 : 2); a++) {
            alongX += weights[4 * phaseX + a] * this.valueAt(firstX + a, firstY + b, firstZ + c, memo);
          }
          alongZ += weights[4 * phaseZ + c] * alongX;
        }
        total += weights[4 * phaseY + b] * alongZ;
      }
      out[i] = total;
    }
  };
}
