import { BaseTerrain, Materials } from '../../components/terrain.js';
import { resource, setResource } from '../../src/ecs/index.js';
import { restore } from '../../src/ecs/restore.js';
import { migratePlugins, PluginManifest, type MigratedPlugins } from '../../src/ecs/plugin-manifest.js';
import type { FileKind } from '../../src/state/file.js';
import { reviveTerrain } from '../../src/terrain/identity.js';
import { parse } from '../../src/validation/parse.js';
import { assemble, pluginsFor, terrainAdditions } from '../assemble.js';
import { withBundled } from '../game-plugins.js';
import { loadOptionsSchema, type LoadOptions } from '../options.js';
import type { Simulation } from '../simulation.js';
import { reading, readSave, type FileBytes } from './read-file.js';
import type { SaveContent } from './save-content.js';

export interface OpenedSave extends Omit<MigratedPlugins, 'manifest'> {
  readonly sim: Simulation;
  /** The plugins that it was made with and the options lack, but for those that only draw. */
  readonly missingPlugins: MigratedPlugins['manifest'];
}

export function openSave(
  kind: FileKind,
  { plugins: saved, without, state, probes }: SaveContent,
  given: LoadOptions,
): OpenedSave {
  parse('options', loadOptionsSchema, given);
  const leftOut = given.without ?? without;
  const wanted = [...saved.keys()].filter((name) => !leftOut.includes(name));
  const options = { ...given, without: leftOut, plugins: withBundled(given.plugins ?? [], wanted) };
  const plugins = pluginsFor(options);
  const { manifest, ...migrated } = reading(kind, () => migratePlugins(saved, state, plugins));
  const terrain = reading(kind, () =>
    reviveTerrain(state.resources.get(BaseTerrain.name), probes, options.terrain, {
      ...terrainAdditions(options),
      savedMaterials: state.resources.get(Materials.name),
    }),
  );
  const sim = assemble(terrain, options, (world) =>
    reading(kind, () => {
      restore(world, state);
      setResource(world, PluginManifest, manifest);
    }),
  );
  const missing = [...resource(sim.world, PluginManifest)].filter(
    ([name, { affectsState }]) => affectsState && !plugins.some((each) => each.name === name),
  );
  return { sim, ...migrated, missingPlugins: new Map(missing) };
}

/** Opens a save. Going on from it gives the same hashes as never having stopped. */
export function loadSimulation(file: FileBytes, options: LoadOptions = {}): Promise<Simulation> {
  return new Promise((resolve) => resolve(openSave('save', readSave(file), options).sim));
}
