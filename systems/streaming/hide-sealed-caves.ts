import { ChunkDensity, Meshes, MeshHandle, Streaming } from '../../components/streaming.js';
import { viewsOf } from '../../components/viewer.js';
import { resumeTask, type SteppedTask } from '../../src/ecs/frame-budget.js';
import { defineSystem, resource, store } from '../../src/ecs/index.js';
import { distanceToBox } from '../../src/math/box.js';
import { isAnyInSight } from '../../src/streaming/enclosure.js';
import { shownAt } from '../../src/streaming/octree.js';

/** Metres. Nearer chunks are always drawn, since a camera may be some way from its viewer. */
const NEAREST_HIDDEN = 48;

/** Chunks are checked in turn, so a cave that comes into sight appears within a second or so. */
const cullCaves: SteppedTask = {
  share: 0.018,
  *begin(world) {
    const { chunks, roots } = resource(world, Streaming);
    const { block, openings } = store(world, ChunkDensity);
    const blockAt = (x: number, y: number, z: number) => {
      const node = shownAt(roots, x, y, z);
      return node && block[node.entity!];
    };
    const enclosed = [];
    for (const node of chunks) if (node.level > 0 && openings[node.entity!]) enclosed.push(node);
    for (const node of enclosed) {
      const { entity, generation } = node;
      if (entity === undefined || !node.isShown) continue;
      const ownOpenings = openings[entity];
      let isSealed = ownOpenings !== undefined;
      for (const { id, position } of viewsOf(world)) {
        if (!isSealed || !node.isInView(id)) continue;
        const isNear = distanceToBox(position, node.box) <= NEAREST_HIDDEN;
        isSealed = !isNear && !(yield* isAnyInSight(ownOpenings!, position, blockAt));
      }
      if (node.entity === undefined || node.generation !== generation || openings[entity] !== ownOpenings) continue;
      const { handle, seam } = store(world, MeshHandle);
      for (const handles of [handle, seam]) resource(world, Meshes).conceal(handles[entity], isSealed);
      yield;
    }
  },
};

/** Stops drawing chunks that rock encloses and that no viewer has a line of sight to. */
export const hideSealedCaves = defineSystem({
  name: 'hideSealedCaves',
  run: (world) => resumeTask(world, cullCaves),
});
