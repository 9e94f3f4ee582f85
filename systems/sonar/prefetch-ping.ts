import { positionOf } from '../../components/pose.js';
import { Sonar } from '../../components/sonar.js';
import { SamplesAhead } from '../../components/streaming.js';
import { BaseTerrain } from '../../components/terrain.js';
import { Transform } from '../../components/transform.js';
import { viewsOf } from '../../components/viewer.js';
import { Workers } from '../../components/workers.js';
import { defineResource, defineSystem, query, resource, store, type World } from '../../src/ecs/index.js';
import { bareBlock } from '../../src/edits/block.js';
import { distanceToBox, forEachCell } from '../../src/math/box.js';
import { add, distance, subtract, type Vec3 } from '../../src/math/vector.js';
import { nodeKey } from '../../src/streaming/octree.js';
import { SampleGrid } from '../../src/terrain/for-workers.js';
import { CHUNK_CELLS, chunkBox, chunkGrid } from '../../src/terrain/grid.js';
import { shownSamplesAt } from '../streaming/share-samples.js';
import { pingReach } from './commands.js';

/** Metres that a sonar travels before the queue is made again. */
const QUEUE_SPACING = 6;
/** Metres sampled beyond a ping's reach. */
const LEAD = 12;

interface Source {
  readonly position: Vec3;
  readonly range: number;
}

const PingPrefetch = defineResource({
  name: 'pingPrefetch',
  saved: false,
  create: () => ({
    /** The sonars that the queue was made for. */
    sources: [] as Source[],
    /** Chunks still to sample, nearest last. */
    queue: [] as Vec3[],
    isBusy: false,
  }),
});

/** The sonars that are within some view. */
function sourcesInView(world: World): Source[] {
  const views = viewsOf(world);
  const sonars = store(world, Sonar);
  return query(world, [sonars, store(world, Transform)])
    .map((entity) => ({ position: positionOf(world, entity), range: sonars.range[entity] }))
    .filter(({ position }) => views.some((view) => distance(view.position, position) <= view.viewDistance));
}

/** Forgets the chunks that no ping can reach soon, and lists those that one can and that have no samples yet. */
function makeQueue(world: World, sources: readonly Source[]): Vec3[] {
  const ahead = resource(world, SamplesAhead);
  const reached = new Map<string, { at: Vec3; gap: number }>();
  for (const { position, range } of sources) {
    const { radius, above, below } = pingReach(range);
    const reach = radius + LEAD;
    const box = {
      min: subtract(position, [reach, below + LEAD, reach]),
      max: add(position, [reach, above + LEAD, reach]),
    };
    forEachCell(box, CHUNK_CELLS, (...at) => {
      const [key, cube] = [nodeKey(0, ...at), chunkBox(at, 0)];
      const gap = distanceToBox([position[0], cube.min[1], position[2]], cube);
      if (gap <= (reached.get(key)?.gap ?? reach)) reached.set(key, { at, gap });
    });
  }
  for (const key of ahead.keys()) if (!reached.delete(key)) ahead.delete(key);
  return [...reached.values()]
    .filter(({ at }) => !shownSamplesAt(world, chunkBox(at, 0).min))
    .sort((a, b) => b.gap - a.gap)
    .map(({ at }) => at);
}

/** Sends one job at a time, so that meshing hardly waits. A failure costs nothing: the tick then samples for itself. */
async function sampleQueue(world: World): Promise<void> {
  const prefetch = resource(world, PingPrefetch);
  const [ahead, workers] = [resource(world, SamplesAhead), resource(world, Workers)];
  prefetch.isBusy = true;
  try {
    for (let at = prefetch.queue.pop(); at; at = prefetch.queue.pop()) {
      const grid = chunkGrid(at, 0);
      ahead.set(nodeKey(0, ...at), bareBlock(grid, await workers.run(SampleGrid, grid)));
    }
  } catch {
    prefetch.queue = [];
  }
  prefetch.isBusy = false;
}

/** Has the workers sample the rock that a ping would reach beyond full detail, which spares the tick doing so. */
export const prefetchPing = defineSystem({
  name: 'hadal:prefetchPing',
  run(world) {
    if (resource(world, Workers).blocks || !resource(world, BaseTerrain).isPortable) return;
    const prefetch = resource(world, PingPrefetch);
    const sources = sourcesInView(world);
    const isSame = ({ position, range }: Source, n: number) =>
      range === sources[n].range && distance(position, sources[n].position) < QUEUE_SPACING;
    if (sources.length === prefetch.sources.length && prefetch.sources.every(isSame)) return;
    prefetch.sources = sources;
    prefetch.queue = makeQueue(world, sources);
    if (!prefetch.isBusy) void sampleQueue(world);
  },
});
