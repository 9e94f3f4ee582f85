import { spawnThread } from '#spawn-worker';
import { DEFAULT_DETAIL_DISTANCE, Streaming } from '../components/chunks.js';
import { InstalledLiquids } from '../components/liquids.js';
import { Workers } from '../components/meshes.js';
import { BaseTerrain } from '../components/terrain.js';
import { resource, setResource, type Plugin, type World } from '../src/ecs/index.js';
import { setUpPlugins } from '../src/ecs/roster.js';
import { createWorld, gather } from '../src/ecs/world.js';
import type { Terrain } from '../src/terrain/compile.js';
import type { NodeKind } from '../src/terrain/nodes/define-node.js';
import { BUILT_IN_NODES } from '../src/terrain/recipe.js';
import { inlineExecutor } from '../src/workers/jobs.js';
import { WorkerPool } from '../src/workers/pool.js';
import { describeTerrain } from '../src/workers/worker-api.js';
import { corePlugins } from './core-plugins.js';
import type { RunOptions } from './options.js';
import { schedule } from './schedule.js';
import { Simulation } from './simulation.js';

/** The kinds of recipe node that the options' plugins add. */
export function addedNodes({ plugins = [] }: RunOptions): NodeKind[] {
  const all = gather('node', [{ name: 'terrain', nodes: BUILT_IN_NODES }, ...plugins], (plugin) => plugin.nodes);
  return [...all.values()].slice(BUILT_IN_NODES.length);
}

/** The core's, then the options' own. */
export const pluginsFor = ({ plugins = [] }: RunOptions): Plugin[] => [...new Set([...corePlugins, ...plugins])];

/** Builds a world from checked options. `fill` gives it its state: a spawn point, or all of a save. */
export function assemble(terrain: Terrain, options: RunOptions, fill: (world: World) => void): Simulation {
  const { workers = 0, viewDistance = 0, detailDistance = DEFAULT_DETAIL_DISTANCE } = options;
  const plugins = pluginsFor(options);
  const liquids = [...gather('liquid', plugins, (plugin) => plugin.liquids).values()];
  const world = createWorld(plugins, schedule, (blank) => {
    setResource(blank, BaseTerrain, terrain);
    setResource(blank, InstalledLiquids, liquids);
  });
  setResource(
    world,
    Workers,
    workers > 0 ? new WorkerPool(workers, describeTerrain(terrain), spawnThread) : inlineExecutor(terrain),
  );
  Object.assign(resource(world, Streaming), { viewDistance, detailDistance });
  fill(world);
  setUpPlugins(world, plugins);
  for (const plugin of plugins) plugin.start?.(world);
  return new Simulation(world, plugins);
}
