import type { ReadonlyVec3 } from '../math/vector.js';
import { BATCH, findCrossings, listStarts } from './cubes/crossings.js';
import { toFacets } from './cubes/facets.js';
import { readGrid, readOptions, type Grid, type MarchingCubesOptions } from './cubes/input.js';
import { trimScratch } from './cubes/scratch.js';
import { packSigns } from './cubes/signs.js';
import { finishSurface, startSurface, type Mesh, type Surface } from './cubes/surface.js';
import { addTriangles } from './cubes/triangles.js';
import { addVertices } from './cubes/vertices.js';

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
    const surface = march(readGrid(samples, size, settings));
    const { shading, into } = settings;
    return shading === 'faceted' ? toFacets(finishSurface(surface), into) : finishSurface(surface, into);
  } finally {
    trimScratch();
  }
}

function march(grid: Grid): Surface {
  const { nx, ny, nz, padding } = grid;
  const signs = packSigns(grid);
  const surface = startSurface(grid);
  const starts = listStarts(grid);
  const hasCells = Math.min(nx, ny, nz) - 2 * padding > 1;

  // From the far end back, so that the vertices on a cell's far sides exist by the time it is reached.
  for (let z = nz - 1 - padding; hasCells && z >= padding; z--) {
    for (let endSpot = nx * (ny - padding); endSpot > 0; endSpot -= BATCH) {
      findCrossings(grid, signs, starts, z, endSpot);
      for (let axis = 0; axis < 3; axis++) addVertices(surface, grid, z, axis);
      addTriangles(surface, grid, z);
    }
  }
  return surface;
}
