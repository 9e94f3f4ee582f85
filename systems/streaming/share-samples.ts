import { ChunkDensity, SamplesAhead, Streaming } from '../../components/streaming.js';
import { resource, store, type World } from '../../src/ecs/index.js';
import type { Block } from '../../src/edits/block.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import { nodeKey, shownAt } from '../../src/streaming/octree.js';
import { CHUNK_CELLS } from '../../src/terrain/grid.js';

/** The exact samples of the full-detail chunk on show whose cells begin at or hold this sample, if there is one. */
export function shownSamplesAt(world: World, [x, y, z]: ReadonlyVec3): Block | undefined {
  const node = shownAt(resource(world, Streaming).roots.values(), x, y, z);
  const block = node?.level === 0 ? store(world, ChunkDensity).block[node.entity!] : undefined;
  return block?.isApproximate ? undefined : block;
}

/** The same, or else those that were read ahead. */
export function chunkSamplesAt(world: World, sample: ReadonlyVec3): Block | undefined {
  if (resource(world, Streaming).roots.size === 0) return undefined;
  const [x, y, z] = sample.map((part) => Math.floor(part / CHUNK_CELLS));
  return shownSamplesAt(world, sample) ?? resource(world, SamplesAhead).get(nodeKey(0, x, y, z));
}
