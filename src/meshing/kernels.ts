import { loadKernels } from '../wasm/heap.js';
import { wasm, type Kernels } from './simd.generated.js';

export type { Kernels };

export const withMeshKernels = loadKernels<Kernels>(wasm);

/** The room that `sumFaceNormals` and `findCreases` need for each vertex. */
export const VERTEX_SUM_BYTES = 32;
