import { loadKernels } from '../wasm/heap.js';
import { wasm, type Kernels } from './simd.generated.js';

export type { Kernels };

export const withMeshKernels = loadKernels<Kernels>(wasm);
