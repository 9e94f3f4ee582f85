// Sums octaves, dropping each point as soon as those that remain cannot bring it back inside its window.
import { writeCubicWeights } from '../../math/cubic.js';
import { OCTAVE_BYTES, TABLE_BYTES, type NoiseTables } from './noise-tables.js';
import type { Address, Batch, Operation } from './patch.js';

const MAX_STEP = 32;
/** For each step, from that many entries on: four weights for each whole metre between two lattice points. */
const CUBICS = new Float64Array(4 * 2 * MAX_STEP);
for (let step = 1; step <= MAX_STEP; step *= 2) {
  for (let metre = 0; metre < step; metre++) writeCubicWeights(metre / step, CUBICS, 4 * (step + metre));
}

/** Bytes of scratch for a lattice point: its place and its value. */
const POINT_BYTES = 32;

/** What one noise keeps on the heap for a grid. */
interface State {
  readonly table: Address;
  cubics: Address;
  /** For each octave, four levels of its lattice, filled in over the footprint, by their numbers modulo 4. */
  readonly planes: Address[];
  readonly levels: number[];
}

const cubicsFor = ({ heap }: Batch, state: State, step: number): Address =>
  (state.cubics ||= heap.put(CUBICS)) + 32 * step;
const shiftOf = (step: number): number => 31 - Math.clz32(step);
const recordOf = ({ table }: State, octave: number): Address => table + TABLE_BYTES + OCTAVE_BYTES * octave;

function planeAt(batch: Batch, state: State, octave: number, step: number, level: number): Address {
  const slot = 4 * octave + (level & 3);
  if (state.levels[slot] === level) return state.planes[slot];
  const { heap, kernels } = batch;
  const { origin, size, stride } = batch.grid!;
  const [plane, cubics] = [(state.planes[slot] ||= batch.take()), cubicsFor(batch, state, step)];
  const { top } = heap;
  const scratch = heap.allocate(2 * POINT_BYTES * (size[0] + 5) * (size[2] + 5));
  const record = recordOf(state, octave);
  kernels.fillPlane(
    plane,
    state.table,
    record,
    cubics,
    shiftOf(step),
    level,
    origin[0],
    origin[2],
    size[0],
    size[2],
    stride,
    scratch,
  );
  heap.top = top;
  state.levels[slot] = level;
  return plane;
}

/** For a grid finer than the octave's lattice: every point of the level, with no regard for windows. */
function addByPlanes(
  batch: Batch,
  state: State,
  octave: number,
  step: number,
  totals: Address,
  weights: Address,
  from: number,
  to: number,
): void {
  const level = batch.height >> shiftOf(step);
  const phase = batch.height & (step - 1);
  // On a level of the lattice the other three weights are zero.
  const plane = (offset: number) => planeAt(batch, state, octave, step, phase === 0 ? level : level + offset);
  const blend = cubicsFor(batch, state, step) + 32 * phase;
  batch.kernels.addBlendedOctave(
    totals,
    weights,
    from,
    to,
    recordOf(state, octave),
    blend,
    plane(-1),
    plane(0),
    plane(1),
    plane(2),
  );
}

function sampleListed(
  batch: Batch,
  state: State,
  octave: number,
  step: number,
  list: Address,
  count: number,
  out: Address,
): void {
  const { heap, kernels } = batch;
  const [x, y, z] = batch.coordinates;
  const record = recordOf(state, octave);
  if (step === 1 || batch.grid) return kernels.sampleOctave(state.table, record, x, y, z, list, count, out);
  const cubics = cubicsFor(batch, state, step);
  const { top } = heap;
  const scratch = heap.allocate(POINT_BYTES * (64 * count + 8));
  kernels.sampleLattice(state.table, record, cubics, shiftOf(step), x, y, z, list, count, out, scratch);
  heap.top = top;
}

export const noise: Operation<NoiseTables> = {
  isCostly: true,
  isIrregular: true,
  usesHeight: ({ noise }) => !noise.flat,
  bounds: (_inputs, { toCome }) => toCome[0],

  wgsl(_inputs, { parameters: { noise, tables } }, shader) {
    const { amplitude, gain, feedback, steps } = noise;
    const first = shader.octaves.push(...tables.octaves) - steps.length;
    return `noiseValue(${shader.noises.push({ first, count: steps.length, amplitude, gain, feedback }) - 1}u)`;
  },

  evaluate(batch, patch, { from, to, low, high }, totals) {
    const { kernels, grid } = batch;
    const { noise, toCome, tables } = patch.parameters;
    const state = (patch.state ??= {
      table: batch.heap.put(tables.packed),
      cubics: 0,
      planes: [],
      levels: [],
    }) as State;
    const [weights, list, values] = [batch.take(), batch.take(), batch.take()];
    kernels.fill(totals, from, to, 0);
    if (noise.feedback !== undefined) kernels.fill(weights, from, to, 1);
    // Below 0 until the undecided points have been listed.
    let count = -1;
    for (let octave = 0; octave < noise.steps.length && count !== 0 && from < to; octave++) {
      const step = noise.steps[octave];
      if (grid && step > grid.stride) {
        addByPlanes(batch, state, octave, step, totals, weights, from, to);
        const { min, max } = toCome[octave + 1];
        from = kernels.trimStart(from, to, low, high, totals, min, max);
        to = kernels.trimEnd(from, to, low, high, totals, min, max);
        continue;
      }
      if (count < 0)
        count = kernels.listUndecided(list, from, to, low, high, totals, toCome[octave].min, toCome[octave].max);
      sampleListed(batch, state, octave, step, list, count, values);
      count = kernels.addListedOctave(totals, weights, list, count, recordOf(state, octave), values, low, high);
    }
    batch.give(values);
    batch.give(list);
    batch.give(weights);
  },
};
