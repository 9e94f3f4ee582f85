import { ChunkDensity, Streaming } from '../../components/chunks.js';
import { resource, store, type World } from '../../src/ecs/index.js';
import type { Block } from '../../src/edits/block.js';
import { add, type ReadonlyVec3 } from '../../src/math/vector.js';
import { shownTouching } from '../../src/streaming/octree.js';

/** The samples of the full-detail chunk on show whose cells begin at or hold this sample, if there is one. */
export function chunkSamplesAt(world: World, sample: ReadonlyVec3): Block | undefined {
  const { roots } = resource(world, Streaming);
  if (roots.size === 0) return undefined;
  const point = add(sample, [0.5, 0.5, 0.5]);
  const [node] = shownTouching(roots.values(), { min: point, max: point });
  return node?.level === 0 ? store(world, ChunkDensity).block[node.entity!] : undefined;
}
