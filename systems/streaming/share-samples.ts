// The simulation copies samples from chunks where it can, which is quicker than evaluating the terrain again.
import { ChunkDensity, SamplesAhead, Streaming } from '../../components/streaming.js';
import { resource, store, type World } from '../../src/ecs/index.js';
import type { Block } from '../../src/edits/block.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import { nodeKey, shownAt } from '../../src/streaming/octree.js';
import { CHUNK_CELLS } from '../../src/terrain/grid.js';

/** The exact samples of the shown full-detail chunk that holds this sample, if there is one. */
export function shownSamplesAt(world: World, [x, y, z]: ReadonlyVec3): Block | undefined {
  const node = shownAt(resource(world, Streaming).roots, x, y, z);
  const block = node?.level === 0 ? store(world, ChunkDensity).block[node.entity!] : undefined;
  return block?.isApproximate ? undefined : block;
}

/** The same, or else those that were prefetched for a ping. */
export function chunkSamplesAt(world: World, sample: ReadonlyVec3): Block | undefined {
  if (resource(world, Streaming).roots.size === 0) return undefined;
  const [x, y, z] = sample.map((part) => Math.floor(part / CHUNK_CELLS));
  return shownSamplesAt(world, sample) ?? resource(world, SamplesAhead).get(nodeKey(0, x, y, z));
}
