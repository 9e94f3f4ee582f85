import type { ReadonlyVec3 } from '../math/vector.js';
import { applyOptions } from './cubes/finish.js';
import { readGrid, type CubeSamples, type MarchingCubesOptions } from './cubes/input.js';
import { march } from './cubes/march.js';
import type { Mesh } from './cubes/surface.js';

export type { CubeSamples, MarchingCubesOptions, Mesh };

/**
 * Meshes the surface between rock (samples of at least `iso`, or `true`) and the rest.
 *
 * Samples run x fastest, then y, then z, and sample (i, j, k) sits at (i, j, k) less the padding, unless `spacing`
 * and `origin` say otherwise. They are only read. NaN is refused; an infinite sample counts as very far from the surface.
 * The mesh is open where rock meets the grid's border.
 * Grids that overlap by one sample meet exactly, and with padding their normals agree too.
 *
 * A vertex stays 1/2048 of a cell from any sample, so no two coincide even where a sample equals `iso`.
 */
export function marchingCubes(samples: CubeSamples, size: ReadonlyVec3, options: MarchingCubesOptions = {}): Mesh {
  return applyOptions(readGrid('marchingCubes', samples, size, options), march);
}
