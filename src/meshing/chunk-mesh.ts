import { runUpdate, type Block, type Update } from '../edits/block.js';
import type { Voxels } from '../edits/brush.js';
import { perAxis, type Vec3 } from '../math/vector.js';
import type { Terrain } from '../terrain/compile.js';
import { CHUNK_PADDING } from '../terrain/grid.js';
import { marchingCubes, type Mesh } from './marching-cubes.js';

export interface ChunkMesh extends Mesh {
  /** Positions are in metres from here. */
  readonly origin: Vec3;
  /** Samples are 2 to this power metres apart. */
  readonly lod: number;
}

/** Meshes a padded grid. Undefined if no surface crosses it. */
export function meshVoxels({ grid, samples }: Voxels): ChunkMesh | undefined {
  if (typeof samples === 'number') return undefined;
  const mesh = marchingCubes(samples, grid.size, { padding: CHUNK_PADDING });
  if (mesh.indices.length === 0) return undefined;
  return { ...mesh, origin: perAxis((axis) => grid.origin[axis] + CHUNK_PADDING), lod: 0 };
}

export interface BuiltChunk {
  readonly block: Block;
  readonly checkpoints: Block[];
  readonly mesh: ChunkMesh | undefined;
}

export function buildChunk(update: Update, terrain: Terrain): BuiltChunk {
  const { block, checkpoints } = runUpdate(update, terrain);
  return { block, checkpoints, mesh: meshVoxels(block) };
}
