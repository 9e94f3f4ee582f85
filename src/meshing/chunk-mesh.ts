import { runUpdate, type Block, type Update } from '../edits/block.js';
import type { Voxels } from '../edits/brush.js';
import type { PackedEdits } from '../edits/edit.js';
import type { LogPosition } from '../edits/log.js';
import type { ReadonlyVec3 } from '../math/vector.js';
import { finish } from '../state/steps.js';
import { findOpenings } from '../streaming/enclosure.js';
import type { Terrain } from '../terrain/compile.js';
import { isUniform } from '../terrain/sampling.js';
import { cellsOrigin, CHUNK_PADDING, type Grid } from '../terrain/grid.js';
import { finishCoarseMesh, meshCoarsely } from './coarse-mesh.js';
import { creasesOf } from './creases.js';
import { readGrid } from './cubes/input.js';
import { march } from './cubes/march.js';
import type { EarlierMesh } from './earlier-vertices.js';
import type { Mesh } from './marching-cubes.js';
import { isPainted, type ChunkMesh } from './mesh.js';
import { paintOf } from './paint.js';

export type { ChunkMesh };

/** A vertex lies on an edge between two samples, and takes the material of the one that is rock. */
function materialsAt(
  positions: Float32Array,
  [width, height]: ReadonlyVec3,
  samples: Int16Array,
  materials: Uint8Array,
) {
  const found = new Uint8Array(positions.length / 3);
  const first = CHUNK_PADDING * (1 + width * (1 + height));
  for (let vertex = 0; vertex < found.length; vertex++) {
    const x = positions[3 * vertex];
    const y = positions[3 * vertex + 1];
    const z = positions[3 * vertex + 2];
    const lower = first + (x | 0) + width * ((y | 0) + height * (z | 0));
    const upper = first + Math.ceil(x) + width * (Math.ceil(y) + height * Math.ceil(z));
    found[vertex] = materials[samples[lower] >= 0 ? lower : upper];
  }
  return isPainted(found) ? found : undefined;
}

/** Meshes a padded grid. Undefined if no surface crosses it. */
export function meshVoxels({ grid, samples, materials }: Voxels): ChunkMesh | undefined {
  if (typeof samples === 'number') return undefined;
  const mesh = march(readGrid('meshVoxels', samples, grid.size, { padding: CHUNK_PADDING }), undefined, true);
  if (mesh.indices.length === 0) return undefined;
  const painted = materials && materialsAt(mesh.positions, grid.size, samples, materials);
  return {
    ...mesh,
    ...(painted && { materials: painted }),
    origin: cellsOrigin(grid),
    lod: 0,
  };
}

export interface ChunkJob extends Update {
  /** For a coarse chunk: every edit that touches it, since its vertices lie between its samples. */
  history?: PackedEdits;
  /** For a coarse chunk: the mesh of `base`. */
  earlier?: EarlierMesh;
  /** It must weld with chunks made on the CPU, so the GPU may not take it. */
  isExact?: boolean;
  /** Its mesh will be drawn, so it should come with its creases and paint. */
  isDrawn?: boolean;
}

export interface BuiltChunk {
  readonly block: Block;
  readonly checkpoints: Block[];
  readonly mesh: ChunkMesh | undefined;
  readonly openings: Float64Array | undefined;
}

const withShading = (mesh: ChunkMesh | undefined, isDrawn = false): ChunkMesh | undefined =>
  mesh && isDrawn
    ? { ...mesh, creases: creasesOf(mesh), paint: mesh.materials && paintOf(mesh, mesh.materials) }
    : mesh;

/** Pauses now and then, for when it runs on the main thread. */
export function* buildChunkInSteps(job: ChunkJob, terrain: Terrain): Generator<void, BuiltChunk> {
  const { block, checkpoints } = runUpdate(job, terrain);
  const bare = job.history ? yield* meshCoarsely(block, terrain, job.history, job.earlier) : meshVoxels(block);
  const mesh = withShading(bare, job.isDrawn);
  return { block, checkpoints, mesh, openings: mesh && job.history && findOpenings(block) };
}

export const buildChunk = (job: ChunkJob, terrain: Terrain): BuiltChunk => finish(buildChunkInSteps(job, terrain));

/** An untouched chunk as the GPU gives it. A coarse one still has its padding's triangles, and makeshift normals. */
export interface MarchedChunk extends Mesh, Pick<ChunkJob, 'isDrawn'> {
  readonly grid: Grid;
  readonly samples: Int16Array;
  readonly position: LogPosition;
}

export function adoptMarched({ grid, samples, position, isDrawn, ...marched }: MarchedChunk): BuiltChunk {
  const isEmpty = marched.indices.length === 0;
  const block = {
    grid,
    samples: isEmpty && isUniform(samples) ? samples[0] : samples,
    ...position,
    unsaved: 0,
    isApproximate: true,
  };
  if (isEmpty) return { block, checkpoints: [], mesh: undefined, openings: undefined };
  if (grid.stride === 1)
    return { block, checkpoints: [], mesh: { ...marched, origin: cellsOrigin(grid), lod: 0 }, openings: undefined };
  const mesh = withShading(finishCoarseMesh(grid, marched, undefined), isDrawn);
  return { block, checkpoints: [], mesh, openings: mesh && findOpenings(block) };
}

export const BuildChunk = { name: 'buildChunk', run: buildChunk };

export const AdoptMarched = { name: 'adoptMarched', run: adoptMarched };
