import { runUpdate, type Block, type Update } from '../edits/block.js';
import type { Voxels } from '../edits/brush.js';
import type { PackedEdits } from '../edits/edit.js';
import type { LogPosition } from '../edits/log.js';
import { finish } from '../state/steps.js';
import { findOpenings } from '../streaming/enclosure.js';
import type { Terrain } from '../terrain/compile.js';
import { isUniform } from '../terrain/sampling.js';
import { cellsOrigin, CHUNK_PADDING, type Grid } from '../terrain/grid.js';
import { meshForDrawing } from './borders.js';
import { finishCoarseMesh, meshCoarsely } from './coarse-mesh.js';
import { readGrid } from './cubes/input.js';
import { march } from './cubes/march.js';
import type { EarlierMesh } from './earlier-vertices.js';
import type { Mesh } from './marching-cubes.js';
import type { ChunkMesh } from './mesh.js';
import { placeMaterials, storedAtVertices } from './vertex-materials.js';

export type { ChunkMesh };

/** Meshes a padded grid, with its stored materials only. Undefined if no surface crosses it. */
export function meshVoxels(voxels: Voxels): ChunkMesh | undefined {
  const { grid, samples } = voxels;
  if (typeof samples === 'number') return undefined;
  const mesh = march(readGrid('meshVoxels', samples, grid.size, { padding: CHUNK_PADDING }), undefined, true);
  if (mesh.indices.length === 0) return undefined;
  const stored = storedAtVertices(mesh.positions, voxels);
  return { ...mesh, ...(stored && { stored }), origin: cellsOrigin(grid), lod: 0 };
}

export interface ChunkJob extends Update {
  /** For a coarse chunk: every edit that touches it, since its vertices lie between its samples. */
  history?: PackedEdits;
  /** For a coarse chunk: the mesh of `base`. */
  earlier?: EarlierMesh;
  /** Its mesh will be drawn, so it should come ready for that. */
  isDrawn?: boolean;
}

export interface BuiltChunk {
  readonly block: Block;
  readonly checkpoints: Block[];
  readonly mesh: ChunkMesh | undefined;
  readonly openings: Float64Array | undefined;
}

function finishMesh(
  bare: ChunkMesh | undefined,
  block: Block,
  terrain: Terrain,
  isDrawn = false,
): ChunkMesh | undefined {
  if (!bare) return undefined;
  const { mesh, findCrossings } = placeMaterials(bare, block, terrain);
  return isDrawn ? { ...mesh, drawn: meshForDrawing(mesh, findCrossings) } : mesh;
}

/** Pauses now and then, for when it runs on the main thread. */
export function* buildChunkInSteps(job: ChunkJob, terrain: Terrain): Generator<void, BuiltChunk> {
  const { block, checkpoints } = runUpdate(job, terrain);
  const bare = job.history ? yield* meshCoarsely(block, terrain, job.history, job.earlier) : meshVoxels(block);
  const mesh = finishMesh(bare, block, terrain, job.isDrawn);
  return { block, checkpoints, mesh, openings: mesh && job.history && findOpenings(block) };
}

export const buildChunk = (job: ChunkJob, terrain: Terrain): BuiltChunk => finish(buildChunkInSteps(job, terrain));

/** An untouched chunk as the GPU gives it. A coarse one still has its padding's triangles, and makeshift normals. */
export interface MarchedChunk extends Mesh, Pick<ChunkJob, 'isDrawn'> {
  readonly grid: Grid;
  readonly samples: Int16Array;
  readonly position: LogPosition;
}

/** Its samples alone, which for a chunk with no surface is all there is. */
export function adoptSamples({ grid, samples, position, indices }: MarchedChunk): BuiltChunk {
  const kept = indices.length === 0 && isUniform(samples) ? samples[0] : samples;
  const block = { grid, samples: kept, ...position, unsaved: 0, isApproximate: true };
  return { block, checkpoints: [], mesh: undefined, openings: undefined };
}

function adoptMarched(chunk: MarchedChunk, terrain: Terrain): BuiltChunk {
  const { grid, positions, normals, indices, isDrawn } = chunk;
  const [{ block }, marched] = [adoptSamples(chunk), { positions, normals, indices }];
  const isFine = grid.stride === 1;
  const bare = isFine ? { ...marched, origin: cellsOrigin(grid), lod: 0 } : finishCoarseMesh(grid, marched, undefined);
  const mesh = finishMesh(bare, block, terrain, isDrawn);
  return { block, checkpoints: [], mesh, openings: mesh && !isFine ? findOpenings(block) : undefined };
}

export const BuildChunk = { name: 'buildChunk', run: buildChunk };

export const AdoptMarched = { name: 'adoptMarched', run: adoptMarched };
