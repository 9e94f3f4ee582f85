import { ChunkDensity, ChunkLoaded, Dirty, MeshHandle, Streaming, UNMESHED } from '../../../components/chunks.js';
import { Meshes } from '../../../components/meshes.js';
import { emit, resource, store, type World } from '../../../src/ecs/index.js';
import { joinMeshes, type ChunkMesh } from '../../../src/meshing/mesh.js';
import { buildSeam, type MeshedChunk } from '../../../src/meshing/seam.js';
import { shownTouching, type ChunkNode } from '../../../src/streaming/octree.js';
import { isAllowed, type Swap } from '../../../src/streaming/plan.js';
import { unloadChunk } from '../../actions/survey-chunks.js';
import { Meshing } from './builds.js';

/** For each coarse chunk's samples, its seam's pieces by the samples of the fine neighbour that each joins. */
const seamPieces = new WeakMap<object, Map<object, ChunkMesh | undefined>>();

const meshedChunk = (world: World, { entity }: ChunkNode): MeshedChunk => ({
  block: store(world, ChunkDensity).block[entity!]!,
  mesh: resource(world, Meshes).get(store(world, MeshHandle).handle[entity!]),
});

function mendSeam(world: World, node: ChunkNode, fades: boolean): void {
  const coarse = meshedChunk(world, node);
  const old = seamPieces.get(coarse.block);
  const pieces = new Map<object, ChunkMesh | undefined>();
  for (const neighbour of shownTouching(resource(world, Streaming).roots.values(), node.box)) {
    if (neighbour.level >= node.level) continue;
    const fine = meshedChunk(world, neighbour);
    pieces.set(fine.block, old?.has(fine.block) ? old.get(fine.block) : buildSeam(coarse, fine));
  }
  seamPieces.set(coarse.block, pieces);

  const [before, after] = [old, pieces].map((each) =>
    [...(each?.values() ?? [])].filter((piece) => piece !== undefined),
  );
  const meshes = resource(world, Meshes);
  const { seam } = store(world, MeshHandle);
  const isSame = old && before.length === after.length && before.every((piece, n) => piece === after[n]);
  if (isSame) return;
  meshes.release(seam[node.entity!], fades);
  meshes.show((seam[node.entity!] = meshes.add(joinMeshes(after))), fades);
}

/** Rebuilds the seams of every chunk that has changed, and of the coarser ones that touch it. */
export function mendSeams(world: World, fades = false): void {
  const { unjoined, roots } = resource(world, Streaming);
  const affected = new Set<ChunkNode>();
  for (const node of unjoined) {
    for (const other of shownTouching(roots.values(), node.box)) {
      if (other.level > node.level || (other === node && node.level > 0)) affected.add(other);
    }
  }
  unjoined.clear();
  for (const node of affected) mendSeam(world, node, fades);
}

function perform(world: World, { incoming, outgoing }: Swap): void {
  for (const node of outgoing) unloadChunk(world, node, true);
  for (const node of incoming) {
    node.setShown(true);
    resource(world, Meshes).show(store(world, MeshHandle).handle[node.entity!], true);
    resource(world, Streaming).unjoined.add(node);
    emit(world, ChunkLoaded, { origin: [...node.box.min], lod: node.level });
  }
}

/** Makes the planned swaps whose chunks are ready, until the deadline. True if it made any. */
export function swapChunks(world: World, deadline: number): boolean {
  const { swaps, roots } = resource(world, Streaming);
  const { flags } = store(world, Dirty);
  const isReady = ({ entity }: ChunkNode) => !(flags[entity!] & UNMESHED);
  const planned = swaps.length;
  let kept = 0;
  let isInTime = true;
  for (const swap of swaps) {
    if (isInTime && swap.incoming.every(isReady) && isAllowed(roots, swap)) {
      perform(world, swap);
      // With no deadline, the seams of many swaps are cheaper to mend together.
      if (deadline < Infinity) mendSeams(world, true);
      isInTime = performance.now() < deadline;
    } else swaps[kept++] = swap;
  }
  swaps.length = kept;
  resource(world, Meshing).isPlanOld ||= kept < planned;
  return kept < planned;
}
