import { runUpdate, type Block, type Update } from '../edits/block.js';
import type { Voxels } from '../edits/brush.js';
import { perAxis, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import type { Terrain } from '../terrain/compile.js';
import { CHUNK_PADDING } from '../terrain/grid.js';
import { marchingCubes, type Mesh } from './marching-cubes.js';

export interface ChunkMesh extends Mesh {
  /** Positions are in metres from here. */
  readonly origin: Vec3;
  /** Samples are 2 to this power metres apart. */
  readonly lod: number;
  /** Each vertex's place in `MATERIALS`; absent where all is natural rock. */
  readonly materials?: Uint8Array;
}

/** A vertex lies on an edge between two samples, and takes the material of the one that is rock. */
function materialsAt(
  positions: Float32Array,
  [width, height]: ReadonlyVec3,
  samples: Int16Array,
  materials: Uint8Array,
) {
  const found = new Uint8Array(positions.length / 3);
  const sampleAt = (at: number, round: (part: number) => number) =>
    round(positions[at]) +
    CHUNK_PADDING +
    width * (round(positions[at + 1]) + CHUNK_PADDING + height * (round(positions[at + 2]) + CHUNK_PADDING));
  for (let vertex = 0; vertex < found.length; vertex++) {
    const lower = sampleAt(3 * vertex, Math.floor);
    found[vertex] = materials[samples[lower] >= 0 ? lower : sampleAt(3 * vertex, Math.ceil)];
  }
  return found.some(Boolean) ? found : undefined;
}

/** Meshes a padded grid. Undefined if no surface crosses it. */
export function meshVoxels({ grid, samples, materials }: Voxels): ChunkMesh | undefined {
  if (typeof samples === 'number') return undefined;
  const mesh = marchingCubes(samples, grid.size, { padding: CHUNK_PADDING });
  if (mesh.indices.length === 0) return undefined;
  const painted = materials && materialsAt(mesh.positions, grid.size, samples, materials);
  return {
    ...mesh,
    ...(painted && { materials: painted }),
    origin: perAxis((axis) => grid.origin[axis] + CHUNK_PADDING),
    lod: 0,
  };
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
