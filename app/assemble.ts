import { spawnThread } from '#spawn-worker';
import { DEFAULT_DETAIL_DISTANCE, Streaming } from '../components/chunks.js';
import { InstalledLiquids } from '../components/liquids.js';
import { Workers } from '../components/meshes.js';
import { BaseTerrain } from '../components/terrain.js';
import { resource, setResource, type World } from '../src/ecs/index.js';
import { createWorld, gather } from '../src/ecs/world.js';
import type { Terrain } from '../src/terrain/compile.js';
import type { NodeKind } from '../src/terrain/nodes/define-node.js';
import { BUILT_IN_NODES } from '../src/terrain/recipe.js';
import { inlineExecutor } from '../src/workers/jobs.js';
import { WorkerPool } from '../src/workers/pool.js';
import { describeTerrain } from '../src/workers/worker-api.js';
import { corePlugins, Roster } from './core-plugins.js';
import type { RunOptions } from './options.js';
import { schedule } from './schedule.js';
import { Simulation } from './simulation.js';

/** The kinds of recipe node that the options' plugins add. */
export function addedNodes({ plugins = [] }: RunOptions): NodeKind[] {
  const all = gather('node', [{ name: 'terrain', nodes: BUILT_IN_NODES }, ...plugins], (plugin) => plugin.nodes);
  return [...all.values()].slice(BUILT_IN_NODES.length);
}

/** Builds a world from checked options. `fill` gives it its state: a spawn point, or all of a save. */
export function assemble(terrain: Terrain, options: RunOptions, fill: (world: World) => void): Simulation {
  const { workers = 0, viewDistance = 0, detailDistance = DEFAULT_DETAIL_DISTANCE } = options;
  const plugins = [...new Set([...corePlugins, ...(options.plugins ?? [])])];
  const world = createWorld(plugins, schedule);
  setResource(world, BaseTerrain, terrain);
  setResource(
    world,
    Workers,
    workers > 0 ? new WorkerPool(workers, describeTerrain(terrain), spawnThread) : inlineExecutor(terrain),
  );
  Object.assign(resource(world, Streaming), { viewDistance, detailDistance });
  setResource(world, InstalledLiquids, [...gather('liquid', plugins, (plugin) => plugin.liquids).values()]);
  fill(world);
  const roster = resource(world, Roster);
  for (const plugin of plugins) {
    if (roster.has(plugin.name)) continue;
    roster.add(plugin.name);
    plugin.setup?.(world);
  }
  for (const plugin of plugins) plugin.start?.(world);
  return new Simulation(world, plugins);
}
