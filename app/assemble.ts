import { allPlayersOf } from '../components/player.js';
import { requirePlugin, type Plugin } from '../components/plugin.js';
import { DEFAULT_DETAIL_DISTANCE, Streaming } from '../components/streaming.js';
import { BaseTerrain } from '../components/terrain.js';
import { Workers } from '../components/workers.js';
import { resource, setResource, stableId, type World } from '../src/ecs/index.js';
import { choosePlugins, gather } from '../src/ecs/plugins.js';
import { updateManifest } from '../src/ecs/plugin-manifest.js';
import { createWorld } from '../src/ecs/world.js';
import type { CompileOptions, Terrain } from '../src/terrain/compile.js';
import { BUILT_IN_NODES } from '../src/terrain/recipe.js';
import { players } from '../systems/players/plugin.js';
import { corePlugins } from './core-plugins.js';
import { gamePlugins } from './game-plugins.js';
import type { RunOptions } from './options.js';
import { schedule } from './schedule.js';
import { Simulation } from './simulation.js';
import { createExecutor } from './workers/executor.js';

/** The kinds of recipe node and the materials that the options' plugins add. */
export function terrainAdditions({
  plugins = [],
  without = [],
}: RunOptions): Pick<CompileOptions, 'nodes' | 'materials'> {
  const nodes = gather('node', [{ name: 'terrain', nodes: BUILT_IN_NODES }, ...plugins], (plugin) => plugin.nodes);
  const kept = plugins.filter(({ name }) => !without.includes(name));
  // A bundled plugin's materials give way to others of the same name, as the built-in ones do.
  const isBundled = ({ name }: Plugin) => gamePlugins.some((each) => each.name === name);
  const materials = new Map(
    [kept.filter(isBundled), kept.filter((plugin) => !isBundled(plugin))].flatMap((some) => [
      ...gather('material', some, (plugin) => plugin.materials),
    ]),
  );
  return { nodes: [...nodes.values()].slice(BUILT_IN_NODES.length), materials: [...materials.values()] };
}

/** What a world has unless it is left out. A bundled plugin counts only then, so that a save says that it was. */
const optionalPlugins = (without: readonly string[] = []): Plugin[] => [
  ...corePlugins,
  ...gamePlugins.filter(({ name }) => without.includes(name)),
];

/** All that a world with these options has, in order. */
export const pluginsFor = ({ plugins = [], without = [] }: RunOptions): Plugin[] => [
  players,
  ...choosePlugins(optionalPlugins(without), plugins, without),
];

/** Builds a world from checked options. `fill` gives it its state: a spawn point, or all of a save. */
export function assemble(terrain: Terrain, options: RunOptions, fill: (world: World) => void): Simulation {
  const { workers = 0, viewDistance = 0, detailDistance = DEFAULT_DETAIL_DISTANCE } = options;
  const plugins = pluginsFor(options);
  const leftOut = optionalPlugins(options.without).filter((plugin) => !plugins.includes(plugin));
  const world = createWorld({
    plugins,
    schedule,
    leftOut,
    provide: (blank) => setResource(blank, BaseTerrain, terrain),
  });
  if (viewDistance > 0) requirePlugin(world, 'streaming', 'options: viewDistance');
  setResource(world, Workers, createExecutor(terrain, workers));
  Object.assign(resource(world, Streaming), { viewDistance, detailDistance });
  fill(world);
  const known = updateManifest(world);
  for (const plugin of plugins) {
    // A new plugin has been absent from the start.
    const { absentAfter } = known.get(plugin.name) ?? { absentAfter: 0 };
    if (absentAfter === undefined) continue;
    if (known.has(plugin.name)) plugin.resume?.(world);
    else plugin.setup?.(world);
    for (const player of allPlayersOf(world))
      if (stableId(world, player) > absentAfter) plugin.setupPlayer?.(world, player);
  }
  for (const plugin of plugins) plugin.start?.(world);
  return new Simulation(world);
}
