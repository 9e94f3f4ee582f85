import { loadKernels, type Heap } from '../wasm/heap.js';
import { wasm, type Kernels } from './simd.generated.js';

export type HeightsHeap = Heap<Kernels>;
export const runHeights = loadKernels<Kernels>(wasm);
