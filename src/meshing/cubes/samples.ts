/** Copies a run of a grid's samples, of any type, into the heap in single precision. */
import { refuse } from '../../validation/parse.js';
import type { Heap } from '../../wasm/heap.js';
import { withMeshKernels, type Kernels } from '../kernels.js';
import type { Grid, SampleList } from './input.js';

/** Samples converted at once. Few enough stay in the nearest cache between their copy and their conversion. */
const RUN = 1 << 12;

export function refuseSample({ place, name, samples, holdsBooleans }: SampleList, at: number): never {
  refuse(place, `${name}[${at}]`, samples[at], holdsBooleans ? 'true or false, as the first is' : 'a number');
}

function copyList(list: SampleList, first: number, end: number, doubles: Float64Array, to: number): void {
  const { samples, holdsBooleans } = list;
  for (let at = first; at < end; at++) {
    const sample = samples[at];
    if (holdsBooleans) doubles[to++] = sample === true ? 1 : sample === false ? -1 : refuseSample(list, at);
    else doubles[to++] = typeof sample === 'number' ? sample : refuseSample(list, at);
  }
}

type Converters = Pick<Kernels, 'widenShorts' | 'narrowDoubles'>;

/** Writes samples `first` up to `end`, less the grid's `offset`, at the address `floats`. NaN stays NaN. */
export function loadSamples(
  heap: Heap<Converters>,
  grid: SampleList,
  first: number,
  end: number,
  floats: number,
): void {
  const samples = grid.samples as Float64Array | Int16Array | readonly unknown[];
  const { top, kernels } = heap;
  if (samples instanceof Int16Array) {
    kernels.widenShorts(heap.put(samples.subarray(first, end)), end - first, floats);
  } else if (!grid.isWide) {
    heap.view(Float32Array, floats, end - first).set((samples as Float64Array).subarray(first, end));
  } else {
    const staged = heap.allocate(8 * RUN);
    for (let at = first; at < end; at += RUN) {
      const stop = Math.min(at + RUN, end);
      if ('subarray' in samples && typeof samples[0] === 'number')
        heap.doubles.set(samples.subarray(at, stop), staged / 8);
      else copyList(grid, at, stop, heap.doubles, staged / 8);
      kernels.narrowDoubles(staged, stop - at, grid.offset, floats + 4 * (at - first));
    }
  }
  heap.top = top;
}

/** Also checks them, and writes a bit for each at `signs`, set for rock. */
export function loadSigns(heap: Heap<Kernels>, grid: Grid, first: number, end: number, floats: number, signs: number) {
  const { samples } = grid;
  if (samples instanceof Int16Array) {
    const { top } = heap;
    heap.kernels.widenAndPackShorts(heap.put(samples.subarray(first, end)), end - first, grid.iso, floats, signs);
    heap.top = top;
    return;
  }
  loadSamples(heap, grid, first, end, floats);
  if (!heap.kernels.packSigns(floats, end - first, grid.iso, signs)) {
    refuseSample(grid, Array.prototype.findIndex.call(grid.samples, Number.isNaN));
  }
}

/** All of the samples, checked, as the kernels would see them. */
export function readField(grid: Grid): Float32Array {
  const field = new Float32Array(grid.samples.length);
  withMeshKernels((heap) => {
    const [floats, signs] = [heap.allocate(4 * (RUN + 16)), heap.allocate(RUN / 8)];
    for (let first = 0; first < field.length; first += RUN) {
      const end = Math.min(first + RUN, field.length);
      loadSigns(heap, grid, first, end, floats, signs);
      field.set(heap.view(Float32Array, floats, end - first), first);
    }
  });
  return field;
}
