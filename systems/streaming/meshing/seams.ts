import { ChunkDensity, Meshes, MeshHandle, Streaming } from '../../../components/streaming.js';
import { defineResource, resource, store, type World } from '../../../src/ecs/index.js';
import { joinMeshes, type ChunkMesh } from '../../../src/meshing/mesh.js';
import { buildSeam, type MeshedChunk } from '../../../src/meshing/seam.js';
import { shownTouching, type ChunkNode } from '../../../src/streaming/octree.js';
import type { Swap } from '../../../src/streaming/plan.js';

interface Seam {
  /** One for each finer neighbour, keyed by that neighbour's samples. */
  readonly pieces: WeakMap<object, ChunkMesh | undefined>;
  /** The pieces in the seam that is shown. */
  joined?: ChunkMesh[];
}

/** Keyed by the coarse chunk's samples, so that remeshing or unloading a chunk drops its entry. */
const Seams = defineResource({ name: 'seams', saved: false, create: () => new WeakMap<object, Seam>() });

const meshedChunk = (world: World, { entity }: ChunkNode): MeshedChunk => ({
  block: store(world, ChunkDensity).block[entity!]!,
  mesh: resource(world, Meshes).get(store(world, MeshHandle).handle[entity!]),
});

function seamOf(world: World, { block }: MeshedChunk): Seam {
  const seams = resource(world, Seams);
  return seams.get(block) ?? seams.set(block, { pieces: new WeakMap() }).get(block)!;
}

function pieceBetween(world: World, coarse: MeshedChunk, fine: MeshedChunk): ChunkMesh | undefined {
  const { pieces } = seamOf(world, coarse);
  if (!pieces.has(fine.block)) pieces.set(fine.block, buildSeam(coarse, fine));
  return pieces.get(fine.block);
}

/** Builds the pieces that a swap will need, so that its own frame has only to join them. True if all were in time. */
export function prepareSeams(world: World, { incoming, outgoing }: Swap, deadline: number): boolean {
  const { roots } = resource(world, Streaming);
  for (const node of incoming) {
    for (const other of shownTouching(roots, node.box)) {
      if (other.level === node.level || outgoing.includes(other)) continue;
      const coarse = meshedChunk(world, other.level > node.level ? other : node);
      const fine = meshedChunk(world, other.level > node.level ? node : other);
      if (seamOf(world, coarse).pieces.has(fine.block)) continue;
      pieceBetween(world, coarse, fine);
      if (performance.now() >= deadline) return false;
    }
  }
  return true;
}

function updateSeam(world: World, node: ChunkNode, fades: boolean): void {
  const coarse = meshedChunk(world, node);
  const pieces = shownTouching(resource(world, Streaming).roots, node.box)
    .filter(({ level }) => level < node.level)
    .map((neighbour) => pieceBetween(world, coarse, meshedChunk(world, neighbour)))
    .filter((piece) => piece !== undefined);
  const seam = seamOf(world, coarse);
  if (seam.joined?.length === pieces.length && seam.joined.every((piece, n) => piece === pieces[n])) return;
  seam.joined = pieces;
  const meshes = resource(world, Meshes);
  const handles = store(world, MeshHandle).seam;
  meshes.release(handles[node.entity!], fades);
  meshes.show((handles[node.entity!] = meshes.add(joinMeshes(pieces))), fades);
}

/** Rebuilds the seams of every chunk that has changed, and of the coarser ones that touch it. */
export function updateSeams(world: World, fades = false): void {
  const { staleSeams, roots } = resource(world, Streaming);
  const affected = new Set<ChunkNode>();
  for (const node of staleSeams) {
    for (const other of shownTouching(roots, node.box)) {
      if (other.level > node.level || (other === node && node.level > 0)) affected.add(other);
    }
  }
  staleSeams.clear();
  for (const node of affected) updateSeam(world, node, fades);
}
