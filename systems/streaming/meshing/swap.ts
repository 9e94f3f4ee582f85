import { ChunkLoaded, Dirty, Meshes, MeshHandle, Streaming, UNMESHED } from '../../../components/streaming.js';
import { emit, resource, store, type World } from '../../../src/ecs/index.js';
import type { ChunkNode } from '../../../src/streaming/octree.js';
import { isAllowed, type Swap } from '../../../src/streaming/plan.js';
import { unloadChunk } from '../stream-chunks.js';
import { Meshing } from './builds.js';
import { updateSeams, prepareSeams } from './seams.js';

function perform(world: World, { incoming, outgoing }: Swap): void {
  for (const node of outgoing) unloadChunk(world, node, true);
  for (const node of incoming) {
    node.setShown(true);
    resource(world, Meshes).show(store(world, MeshHandle).handle[node.entity!], true);
    resource(world, Streaming).staleSeams.add(node);
    emit(world, ChunkLoaded, { origin: [...node.box.min], lod: node.level });
  }
}

/** Makes the planned swaps whose chunks are ready, until the deadline. */
export function swapChunks(world: World, deadline: number): void {
  const { swaps, roots } = resource(world, Streaming);
  const { flags } = store(world, Dirty);
  const isReady = ({ entity }: ChunkNode) => !(flags[entity!] & UNMESHED);
  // With no deadline, the seams of many swaps are cheaper to update together.
  const isPaced = deadline < Infinity;
  const planned = swaps.length;
  let kept = 0;
  let isInTime = performance.now() < deadline;
  for (const swap of swaps) {
    const isDue = isInTime && swap.incoming.every(isReady) && isAllowed(roots, swap);
    if (isDue && (!isPaced || prepareSeams(world, swap, deadline))) {
      perform(world, swap);
      if (isPaced) updateSeams(world, true);
    } else swaps[kept++] = swap;
    if (isDue) isInTime = performance.now() < deadline;
  }
  swaps.length = kept;
  resource(world, Meshing).isPlanOld ||= kept < planned;
}
