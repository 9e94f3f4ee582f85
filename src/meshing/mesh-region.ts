import * as z from 'zod/mini';
import { forEachCell, type Box } from '../math/box.js';
import { perAxis } from '../math/vector.js';
import type { Terrain } from '../terrain/compile.js';
import { CHUNK_CELLS, CHUNK_PADDING, type Grid } from '../terrain/grid.js';
import { Sampler } from '../terrain/sampling.js';
import { position } from '../validation/fields.js';
import { parse, refuse } from '../validation/parse.js';
import { meshVoxels, type ChunkMesh } from './chunk-mesh.js';
import { placeMaterials } from './vertex-materials.js';

const MAX_REGION_CHUNKS = 65_536;
const regionSchema = z.strictObject({ min: position, max: position });

/** Padded grids that tile a box, rounded out to whole metres and cut where the world's chunks meet. */
export function gridsCovering(place: string, region: Box): Grid[] {
  const { min, max } = parse(place, regionSchema, region);
  if (min.some((low, axis) => low > max[axis])) refuse(place, 'max', max, `no less than min, [${min.join(', ')}]`);
  const chunks = min.reduce((count, low, axis) => count * Math.ceil((max[axis] - low) / CHUNK_CELLS || 1), 1);
  if (chunks > MAX_REGION_CHUNKS) refuse(place, 'the number of 32 m chunks', chunks, `at most ${MAX_REGION_CHUNKS}`);

  const grids: Grid[] = [];
  forEachCell(region, CHUNK_CELLS, (...at) => {
    const low = perAxis((axis) => Math.max(Math.floor(min[axis]), at[axis] * CHUNK_CELLS));
    const cells = perAxis((axis) => Math.min(Math.ceil(max[axis]), (at[axis] + 1) * CHUNK_CELLS) - low[axis]);
    if (cells.includes(0)) return;
    const origin = perAxis((axis) => low[axis] - CHUNK_PADDING);
    grids.push({ origin, size: perAxis((axis) => cells[axis] + 1 + 2 * CHUNK_PADDING), stride: 1 });
  });
  return grids;
}

export function meshGrid(terrain: Terrain, grid: Grid): ChunkMesh | undefined {
  const mesh = meshVoxels({ grid, samples: terrain.sampler.sampleGrid(grid) });
  return mesh && placeMaterials(mesh, { grid }, terrain).mesh;
}

/** Generates and meshes a box of a terrain on this thread, one mesh for each chunk that has a surface. */
export function meshRegion(terrain: Terrain, region: Box): ChunkMesh[] {
  if (!(terrain?.sampler instanceof Sampler)) refuse('meshRegion', 'terrain', terrain, 'the result of compileTerrain');
  return gridsCovering('meshRegion', region).flatMap((grid) => meshGrid(terrain, grid) ?? []);
}
