// A slow octave is evaluated only on a world-aligned lattice, `step` metres apart, and filled in by cubics through
// four lattice points: along z, then y, then x. A value depends on its position alone, to the last bit, whichever
// grid or loose point asks for it, because the same weights are applied in the same order.
import type { Batch } from '../field.js';
import type { Grid } from '../grid.js';

export type Noise = (x: number, y: number, z: number) => number;

/** One octave, from -1 to 1: `noise` at position * scale + offset. */
export interface Octave {
  readonly noise: Noise;
  readonly scale: readonly number[];
  readonly offset: readonly number[];
}

/** Writes an octave's value for each of the first `count` listed points. */
export type OctaveSampler = (batch: Batch, points: Uint16Array, count: number, out: Float64Array) => void;

/** The weights of the lattice points at -1, 0, 1 and 2 for a position `t` of the way from 0 to 1. */
function writeWeights(t: number, into: Float64Array, at: number): void {
  into[at] = (-t * (t - 1) * (t - 2)) / 6;
  into[at + 1] = ((t + 1) * (t - 1) * (t - 2)) / 2;
  into[at + 2] = (-(t + 1) * t * (t - 2)) / 2;
  into[at + 3] = ((t + 1) * t * (t - 1)) / 6;
}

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

/** Mixes four rows of `source`, `spacing` apart, into a row of `target`. */
function blendRows(
  source: Float64Array,
  from: number,
  spacing: number,
  weights: Float64Array,
  phase: number,
  target: Float64Array,
  to: number,
  length: number,
): void {
  const w0 = weights[phase];
  const w1 = weights[phase + 1];
  const w2 = weights[phase + 2];
  const w3 = weights[phase + 3];
  for (let i = from, end = from + length, o = to; i < end; i++, o++) {
    target[o] = w0 * source[i] + w1 * source[i + spacing] + w2 * source[i + 2 * spacing] + w3 * source[i + 3 * spacing];
  }
}

export function exactSampler({ noise, scale: [sx, sy, sz], offset: [ox, oy, oz] }: Octave): OctaveSampler {
  return ({ x, y, z }, points, count, out) => {
    for (let n = 0; n < count; n++) {
      const i = points[n];
      out[i] = noise(x[i] * sx + ox, y[i] * sy + oy, z[i] * sz + oz);
    }
  };
}

export class Lattice {
  /** Four for each whole metre between two lattice points. */
  private readonly weights: Float64Array;
  private values = new Float64Array(0);
  private isRowKnown = new Uint8Array(0);

  constructor(
    private readonly octave: Octave,
    private readonly step: number,
  ) {
    this.weights = new Float64Array(4 * step);
    for (let metre = 0; metre < step; metre++) writeWeights(metre / step, this.weights, 4 * metre);
  }

  /** For a grid finer than the lattice. Lattice rows are evaluated only when a wanted sample first needs them. */
  gridSampler(grid: Grid): OctaveSampler {
    const { weights, step } = this;
    const { noise, scale, offset } = this.octave;
    const [alongX, alongY, alongZ] = [0, 1, 2].map((axis) => mapAxis(grid, axis, step));
    const width = alongX.count;
    const plane = width * alongY.count;
    // After the lattice come one plane blended along z for the current slice, and one row of that blended along y.
    const sliceAt = plane * alongZ.count;
    const rowAt = sliceAt + plane;
    if (this.values.length < rowAt + width) {
      this.values = new Float64Array(rowAt + width);
    }
    if (this.isRowKnown.length < alongY.count * alongZ.count)
      this.isRowKnown = new Uint8Array(alongY.count * alongZ.count);
    const { values, isRowKnown } = this;
    isRowKnown.fill(0);

    const evaluateRow = (ly: number, lz: number): void => {
      if (isRowKnown[ly + lz * alongY.count]) return;
      isRowKnown[ly + lz * alongY.count] = 1;
      const y = (alongY.first + ly) * step * scale[1] + offset[1];
      const z = (alongZ.first + lz) * step * scale[2] + offset[2];
      const at = lz * plane + ly * width;
      for (let lx = 0; lx < width; lx++)
        values[at + lx] = noise((alongX.first + lx) * step * scale[0] + offset[0], y, z);
    };

    const { taps, phases } = alongX;
    return ({ slice, row, column }, points, count, out) => {
      const lz = alongZ.taps[slice];
      const phaseZ = alongZ.phases[slice];
      let currentRow = -1;
      let blendedUpTo = 0;
      for (let n = 0; n < count; n++) {
        const i = points[n];
        if (row[i] !== currentRow) {
          currentRow = row[i];
          const top = alongY.taps[currentRow];
          for (let ly = Math.max(top, blendedUpTo); ly < top + 4; ly++) {
            // On a lattice plane the other three weights are zero, so stale values there do no harm.
            if (phaseZ === 0) evaluateRow(ly, lz + 1);
            else for (let tap = 0; tap < 4; tap++) evaluateRow(ly, lz + tap);
            blendRows(values, lz * plane + ly * width, plane, weights, phaseZ, values, sliceAt + ly * width, width);
          }
          blendedUpTo = top + 4;
          blendRows(values, sliceAt + top * width, width, weights, alongY.phases[currentRow], values, rowAt, width);
        }
        const at = rowAt + taps[column[i]];
        const phase = phases[column[i]];
        out[i] =
          weights[phase] * values[at] +
          weights[phase + 1] * values[at + 1] +
          weights[phase + 2] * values[at + 2] +
          weights[phase + 3] * values[at + 3];
      }
    };
  }

  /** For loose points on whole metres. An axis on which the point lies on the lattice needs one tap, not four. */
  readonly pointSampler: OctaveSampler = ({ x, y, z }, points, count, out) => {
    const { weights, step } = this;
    const { noise, scale, offset } = this.octave;
    for (let n = 0; n < count; n++) {
      const i = points[n];
      const phaseX = x[i] & (step - 1);
      const phaseY = y[i] & (step - 1);
      const phaseZ = z[i] & (step - 1);
      let total = 0;
      for (let a = phaseX ? 0 : 1; a < (phaseX ? 4 : 2); a++) {
        const atX = (x[i] - phaseX + (a - 1) * step) * scale[0] + offset[0];
        let alongY = 0;
        for (let b = phaseY ? 0 : 1; b < (phaseY ? 4 : 2); b++) {
          const atY = (y[i] - phaseY + (b - 1) * step) * scale[1] + offset[1];
          let alongZ = 0;
          for (let c = phaseZ ? 0 : 1; c < (phaseZ ? 4 : 2); c++) {
            alongZ +=
              weights[4 * phaseZ + c] * noise(atX, atY, (z[i] - phaseZ + (c - 1) * step) * scale[2] + offset[2]);
          }
          alongY += weights[4 * phaseY + b] * alongZ;
        }
        total += weights[4 * phaseX + a] * alongY;
      }
      out[i] = total;
    }
  };
}
