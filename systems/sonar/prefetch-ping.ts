import { findPlayer, playerOf } from '../../components/player.js';
import { positionOf } from '../../components/pose.js';
import { Sonar } from '../../components/sonar.js';
import { SamplesAhead, Streaming } from '../../components/streaming.js';
import { BaseTerrain } from '../../components/terrain.js';
import { Workers } from '../../components/workers.js';
import { defineResource, defineSystem, resource, store, type World } from '../../src/ecs/index.js';
import { bareBlock } from '../../src/edits/block.js';
import { distanceToBox, forEachCell } from '../../src/math/box.js';
import { add, distance, subtract, type Vec3 } from '../../src/math/vector.js';
import { nodeKey } from '../../src/streaming/octree.js';
import { SampleGrid } from '../../src/terrain/for-workers.js';
import { CHUNK_CELLS, chunkBox, chunkGrid } from '../../src/terrain/grid.js';
import { shownSamplesAt } from '../streaming/share-samples.js';
import { pingReach } from './commands.js';

/** Metres travelled between lists, and read beyond a ping's reach. */
const LIST_SPACING = 6;
const LEAD = 12;
const NOWHERE: Vec3 = [Infinity, 0, 0];

const Reading = defineResource({
  name: 'reading',
  saved: false,
  create: () => ({
    listedAt: NOWHERE,
    /** Chunks still to read, nearest last. */
    wanted: [] as Vec3[],
    isBusy: false,
  }),
});

/** Forgets the chunks that a ping cannot reach soon, and gives those that it can and that nothing holds. */
function listWanted(world: World, position: Vec3): Vec3[] {
  const ahead = resource(world, SamplesAhead);
  const { radius, above, below } = pingReach(store(world, Sonar).range[playerOf(world)]);
  const reach = radius + LEAD;
  const box = {
    min: subtract(position, [reach, below + LEAD, reach]),
    max: add(position, [reach, above + LEAD, reach]),
  };
  const stale = new Set(ahead.keys());
  const wanted: { at: Vec3; gap: number }[] = [];
  forEachCell(box, CHUNK_CELLS, (...at) => {
    const cube = chunkBox(at, 0);
    const gap = distanceToBox([position[0], cube.min[1], position[2]], cube);
    if (gap <= reach && !stale.delete(nodeKey(0, ...at)) && !shownSamplesAt(world, cube.min)) wanted.push({ at, gap });
  });
  for (const key of stale) ahead.delete(key);
  return wanted.sort((a, b) => b.gap - a.gap).map(({ at }) => at);
}

/** One at a time, so that meshing hardly waits. A failure costs nothing: the tick then samples for itself. */
async function readWanted(world: World): Promise<void> {
  const [reading, ahead, workers] = [resource(world, Reading), resource(world, SamplesAhead), resource(world, Workers)];
  reading.isBusy = true;
  try {
    for (let at = reading.wanted.pop(); at; at = reading.wanted.pop()) {
      const grid = chunkGrid(at, 0);
      ahead.set(nodeKey(0, ...at), bareBlock(grid, await workers.run(SampleGrid, grid)));
    }
  } catch {
    reading.wanted = [];
  }
  reading.isBusy = false;
}

function forgetAll(world: World): void {
  Object.assign(resource(world, Reading), { listedAt: NOWHERE, wanted: [] });
  resource(world, SamplesAhead).clear();
}

/** Has the workers sample the rock that a ping would reach beyond full detail, which spares the tick doing so. */
export const prefetchPing = defineSystem({
  name: 'prefetchPing',
  run(world) {
    const hasHelp = !resource(world, Workers).blocks && resource(world, BaseTerrain).isPortable;
    if (!hasHelp) return;
    if (resource(world, Streaming).chunks.size === 0 || findPlayer(world) === undefined) return forgetAll(world);
    const reading = resource(world, Reading);
    const position = positionOf(world);
    if (distance(position, reading.listedAt) < LIST_SPACING) return;
    reading.listedAt = position;
    reading.wanted = listWanted(world, position);
    if (!reading.isBusy) void readWanted(world);
  },
});
