// Slow octaves are evaluated every few points and filled in by cubics, along x and then along z.
import { createNoise2D, type NoiseFunction2D } from 'simplex-noise';
import { writeCubicWeights } from '../math/cubic.js';
import { seededRandom } from '../math/random.js';
import { spansOf, type Description } from './description.js';

/** The share of an octave's amplitude that a cubic gets wrong, over the fourth power of its cycles a step. Measured. */
const CUBIC_ERROR = 110;
/** Of the heights' range, for each octave. */
const ERROR_BUDGET = 0.002;
const MAX_CYCLES_PER_STEP = 0.3;
const MAX_STEP = 64;

interface Octave {
  readonly amplitude: number;
  /** Noise coordinates of the first point, and cycles from one point to the next. */
  readonly x: number;
  readonly z: number;
  readonly cycles: number;
}

export function createOctaves(description: Description): { noise: NoiseFunction2D; octaves: Octave[] } {
  const { seed, step, scale, lacunarity, gain } = description;
  const random = seededRandom(seed, 'heightfield');
  const noise = createNoise2D(random);
  const { across, down } = spansOf(description);
  const octaves: Octave[] = [];
  for (
    let frequency = 1 / scale, amplitude = 1;
    octaves.length < description.octaves;
    frequency *= lacunarity, amplitude *= gain
  ) {
    octaves.push({
      amplitude,
      x: across.min * frequency + 256 * random(),
      z: down.min * frequency + 256 * random(),
      cycles: step * frequency,
    });
  }
  return { noise, octaves };
}

/** Points between an octave's evaluations. `range` is a low guess at the range of the sum. */
function latticeStep({ amplitude, cycles }: Octave, range: number): number {
  const allowed = Math.sqrt(Math.sqrt((ERROR_BUDGET * range) / (CUBIC_ERROR * amplitude)));
  return Math.max(1, Math.min(MAX_STEP, Math.floor(Math.min(allowed, MAX_CYCLES_PER_STEP) / cycles)));
}

function fillInRow(coarse: Float64Array, weights: Float64Array, row: Float64Array): void {
  for (let tap = 0, column = 0; column < row.length; tap++) {
    const a = coarse[tap];
    const b = coarse[tap + 1];
    const c = coarse[tap + 2];
    const d = coarse[tap + 3];
    for (let phase = 0; phase < weights.length && column < row.length; phase += 4) {
      row[column++] = weights[phase] * a + weights[phase + 1] * b + weights[phase + 2] * c + weights[phase + 3] * d;
    }
  }
}

function addBlend([a, b, c, d]: Float64Array[], weights: Float64Array, phase: number, out: Float64Array): void {
  const w0 = weights[phase];
  const w1 = weights[phase + 1];
  const w2 = weights[phase + 2];
  const w3 = weights[phase + 3];
  for (let column = 0; column < out.length; column++)
    out[column] += w0 * a[column] + w1 * b[column] + w2 * c[column] + w3 * d[column];
}

function addExactly(noise: NoiseFunction2D, { amplitude, x, z, cycles }: Octave, row: number, out: Float64Array): void {
  const along = z + row * cycles;
  for (let column = 0; column < out.length; column++) out[column] += amplitude * noise(x + column * cycles, along);
}

/** Gives a function that adds the octave to a row. Rows must be asked for in rising order. */
function rowAdder(
  noise: NoiseFunction2D,
  octave: Octave,
  step: number,
  width: number,
): (row: number, out: Float64Array) => void {
  if (step === 1) return (row, out) => addExactly(noise, octave, row, out);
  const { amplitude, x, z, cycles } = octave;
  const weights = new Float64Array(4 * step);
  for (let phase = 0; phase < step; phase++) writeCubicWeights(phase / step, weights, 4 * phase);
  const coarse = new Float64Array(Math.ceil(width / step) + 3);
  const latest = [0, 1, 2, 3].map(() => new Float64Array(width));
  let next = -Infinity;
  return (row, out) => {
    const cell = Math.floor(row / step);
    for (next = Math.max(next, cell - 1); next <= cell + 2; next++) {
      for (let tap = 0; tap < coarse.length; tap++)
        coarse[tap] = amplitude * noise(x + (tap - 1) * step * cycles, z + next * step * cycles);
      latest.push(latest.shift()!);
      fillInRow(coarse, weights, latest[3]);
    }
    addBlend(latest, weights, 4 * (row - cell * step), out);
  };
}

interface RowsJob {
  readonly description: Description;
  readonly firstRow: number;
  readonly rows: number;
}

/** Summed octaves, as if every gap were a whole step. A row's values do not depend on which rows are asked with it. */
export function sampleNoiseRows({ description, firstRow, rows }: RowsJob): Float32Array {
  const { across, down } = spansOf(description);
  const { noise, octaves } = createOctaves(description);
  // An octave that the grid spans only part of a cycle of contributes only part of its amplitude.
  const range = Math.max(
    ...octaves.map(
      ({ amplitude, cycles }) => amplitude * Math.min(1, (cycles * Math.max(across.points, down.points)) / 2),
    ),
  );
  const adders = octaves.map((octave) => rowAdder(noise, octave, latticeStep(octave, range), across.points));
  const heights = new Float32Array(rows * across.points);
  const sums = new Float64Array(across.points);
  for (let row = 0; row < rows; row++) {
    sums.fill(0);
    for (const add of adders) add(firstRow + row, sums);
    heights.set(sums, row * across.points);
  }
  return heights;
}

export const SampleNoiseRows = { name: 'sampleNoiseRows', run: sampleNoiseRows };
