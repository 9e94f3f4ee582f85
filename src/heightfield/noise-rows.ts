// Slow octaves are evaluated every few points and filled in by cubics, along x and then along z.
import { buildPermutationTable } from 'simplex-noise';
import { writeCubicWeights } from '../math/cubic.js';
import { seededRandom } from '../math/random.js';
import { simplexTable } from '../terrain/evaluate/noise-tables.js';
import { spansOf, type Description } from './description.js';
import { runHeights, type HeightsHeap } from './kernels.js';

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

export function createOctaves(description: Description): { permutation: Uint8Array; octaves: Octave[] } {
  const { seed, step, scale, lacunarity, gain } = description;
  const random = seededRandom(seed, 'heightfield');
  const permutation = buildPermutationTable(random);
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
  return { permutation, octaves };
}

/** Points between an octave's evaluations. `range` is a low guess at the range of the sum. */
function latticeStep({ amplitude, cycles }: Octave, range: number): number {
  const allowed = Math.sqrt(Math.sqrt((ERROR_BUDGET * range) / (CUBIC_ERROR * amplitude)));
  return Math.max(1, Math.min(MAX_STEP, Math.floor(Math.min(allowed, MAX_CYCLES_PER_STEP) / cycles)));
}

/** Adds an octave to a row of doubles at `sums`. Rows must be asked for in rising order. */
type RowAdder = (row: number, sums: number) => void;

function rowAdder(heap: HeightsHeap, table: number, octave: Octave, step: number, width: number): RowAdder {
  const { kernels } = heap;
  const { amplitude, x, z, cycles } = octave;
  const taps = step === 1 ? width : Math.ceil(width / step) + 3;
  const firstTap = step === 1 ? 0 : -1;
  const places = heap.put(new Float64Array(taps).map((_, tap) => x + (tap + firstTap) * step * cycles));
  if (step === 1) return (row, sums) => kernels.addNoise(table, places, z + row * cycles, amplitude, taps, sums);

  const cubics = new Float64Array(4 * step);
  for (let phase = 0; phase < step; phase++) writeCubicWeights(phase / step, cubics, 4 * phase);
  const weights = heap.put(cubics);
  const coarse = heap.allocate(8 * taps);
  const latest = [0, 1, 2, 3].map(() => heap.allocate(8 * step * taps));
  let next = -Infinity;
  return (row, sums) => {
    const cell = Math.floor(row / step);
    for (next = Math.max(next, cell - 1); next <= cell + 2; next++) {
      heap.bytes.fill(0, coarse, coarse + 8 * taps);
      kernels.addNoise(table, places, z + next * step * cycles, amplitude, taps, coarse);
      latest.push(latest.shift()!);
      kernels.fillInRow(coarse, taps, weights, step, latest[3]);
    }
    kernels.addBlend(weights + 32 * (row - cell * step), latest[0], latest[1], latest[2], latest[3], width, sums);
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
  const { permutation, octaves } = createOctaves(description);
  // An octave that the grid spans only part of a cycle of contributes only part of its amplitude.
  const range = Math.max(
    ...octaves.map(
      ({ amplitude, cycles }) => amplitude * Math.min(1, (cycles * Math.max(across.points, down.points)) / 2),
    ),
  );
  const width = across.points;
  const heights = new Float32Array(rows * width);
  runHeights((heap) => {
    const table = heap.put(simplexTable(permutation));
    const adders = octaves.map((octave) => rowAdder(heap, table, octave, latticeStep(octave, range), width));
    const sums = heap.allocate(8 * width);
    const rounded = heap.view(Float32Array, heap.allocate(4 * width), width);
    heap.bytes.fill(0, sums, sums + 8 * width);
    for (let row = 0; row < rows; row++) {
      for (const add of adders) add(firstRow + row, sums);
      heap.kernels.takeSums(sums, width, rounded.byteOffset);
      heights.set(rounded, row * width);
    }
  });
  return heights;
}

export const SampleNoiseRows = { name: 'sampleNoiseRows', run: sampleNoiseRows };
