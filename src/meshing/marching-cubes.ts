import type { ReadonlyVec3 } from '../math/vector.js';
import { createCrossings, findCrossings } from './marching-cubes-crossings.js';
import { toFacets } from './marching-cubes-facets.js';
import { readGrid, readOptions, type Grid, type MarchingCubesOptions } from './marching-cubes-input.js';
import { trimScratch } from './marching-cubes-scratch.js';
import { packSigns } from './marching-cubes-signs.js';
import { addTriangles, addVertices, finishSurface, startSurface, type Mesh } from './marching-cubes-surface.js';

export type { MarchingCubesOptions, Mesh };

/**
 * Meshes the surface between rock (samples of at least `iso`) and the rest.
 *
 * Samples run x fastest, then y, then z, and sample (i, j, k) sits at (i, j, k) less the padding. They are only read.
 * NaN is refused; an infinite sample counts as very far from the surface. The mesh is open where rock meets the
 * grid's border. Grids that overlap by one sample meet exactly, and with padding their normals agree too.
 *
 * A vertex stays 1/2048 of a cell from any sample, so no two coincide even where a sample equals `iso`.
 */
export function marchingCubes(
  samples: ArrayLike<number>,
  size: ReadonlyVec3,
  options: MarchingCubesOptions = {},
): Mesh {
  const settings = readOptions(options);
  try {
    const mesh = march(readGrid(samples, size, settings));
    return settings.shading === 'faceted' ? toFacets(mesh) : mesh;
  } finally {
    trimScratch();
  }
}

function march(grid: Grid): Mesh {
  const { nx, ny, nz, padding } = grid;
  const signs = packSigns(grid);
  const surface = startSurface(grid);
  const crossings = createCrossings(grid);
  const hasCells = Math.min(nx, ny, nz) - 2 * padding > 1;

  // From the far slice back, so that the vertices on a cell's far face exist by the time it is reached.
  for (let z = nz - 1 - padding; hasCells && z >= padding; z--) {
    findCrossings(grid, signs, z, crossings);
    for (let axis = 0; axis < 3; axis++) addVertices(surface, grid, crossings, z, axis);
    addTriangles(surface, grid, crossings, z);
  }
  return finishSurface(surface);
}
