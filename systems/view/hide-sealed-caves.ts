import { ChunkDensity, MeshHandle, Streaming } from '../../components/chunks.js';
import { Meshes } from '../../components/meshes.js';
import { positionOf } from '../../components/submarine.js';
import { defineResource, defineSystem, resource, store } from '../../src/ecs/index.js';
import { distanceToBox } from '../../src/math/box.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import { isAnyInSight } from '../../src/streaming/enclosure.js';
import { shownTouching, type ChunkNode } from '../../src/streaming/octree.js';

/** Milliseconds a frame. Chunks take turns, so a cave that comes into sight appears within a second or so. */
const BUDGET = 0.25;
/** Metres. Nearer chunks are always drawn, since the camera is some way from the submarine. */
const NEAREST_HIDDEN = 48;

const Turns = defineResource({ name: 'sightTurns', saved: false, create: (): ChunkNode[] => [] });

/** Stops drawing chunks that rock encloses and that no line of sight reaches. */
export const hideSealedCaves = defineSystem({
  name: 'hideSealedCaves',
  run(world) {
    const { chunks, roots } = resource(world, Streaming);
    const { block, mouths } = store(world, ChunkDensity);
    const { handle, seam } = store(world, MeshHandle);
    const meshes = resource(world, Meshes);
    const turns = resource(world, Turns);
    if (turns.length === 0)
      for (const node of chunks) if (node.level > 0 && mouths[node.entity!] && handle[node.entity!]) turns.push(node);

    const eye = positionOf(world);
    const blockAt = (point: ReadonlyVec3) => {
      const [node] = shownTouching(roots.values(), { min: point, max: point });
      return node && block[node.entity!];
    };
    const deadline = performance.now() + BUDGET * Math.max(1, 60 * world.frame.seconds);
    for (let node = turns.pop(); node; node = performance.now() < deadline ? turns.pop() : undefined) {
      const { entity, isShown, box } = node;
      if (entity === undefined || !isShown) continue;
      const isSealed =
        !!mouths[entity] && distanceToBox(eye, box) > NEAREST_HIDDEN && !isAnyInSight(mouths[entity], eye, blockAt);
      for (const handles of [handle, seam]) meshes.conceal(handles[entity], isSealed);
    }
  },
});
