import { existsSync, statSync } from 'node:fs';
import { BaseTerrain } from '../../../components/terrain.js';
import { resource } from '../../../src/ecs/index.js';
import { messageOf } from '../../../src/validation/parse.js';
import { gamePlugins, withDependents } from '../../game-plugins.js';
import { createWorldIn } from '../../game/open-world.js';
import { modeOf, type Mode } from '../../modes.js';
import { openSave } from '../../saves/load.js';
import { readSave } from '../../saves/read-file.js';
import type { Simulation } from '../../simulation.js';
import { readBytes } from '../files.js';
import { importFile } from '../modules.js';
import { withErrorContext } from '../output.js';
import { soleExport, splitPluginSource } from '../plugins.js';
import { loadWorldInputs, type WorldFlags } from '../world-inputs.js';

export interface ServedWorldFlags extends WorldFlags {
  mode?: string;
}

type Log = (text: string) => void;

/** As the game would: with its bundled plugins. The flags that make a world may stay, so that one line starts and restarts it. */
export async function openServedWorld(path: string, flags: ServedWorldFlags, log: Log): Promise<Simulation> {
  const { seed, mode = 'sandbox' } = flags;
  const { plugins: own, terrain } = await loadWorldInputs(flags);
  const isNew = !existsSync(path) || statSync(path).size === 0;
  const bytes = isNew ? undefined : readBytes(path);
  const save = bytes && (await withErrorContext(path, () => readSave(bytes)));
  const without = withDependents([...(save?.without ?? []), ...(flags.without ?? [])], own);
  const bundled = gamePlugins.filter(({ name }) => !own.some((plugin) => plugin.name === name));
  // Its one worker compresses saves.
  const options = { plugins: [...bundled, ...own], without, workers: 1 };
  if (!save) {
    const sim = await createWorldIn(mode as Mode, { ...options, seed, terrain });
    // The mode is laid out now, and not while the first guest waits.
    try {
      sim.step();
    } catch (error) {
      await sim.dispose();
      throw error;
    }
    return sim;
  }

  const given = typeof terrain === 'function' ? terrain : undefined;
  const { sim, missingPlugins } = await withErrorContext(path, () =>
    openSave('save', save, { ...options, terrain: given }),
  );
  const kept = (what: string) => log(`${path} exists, so it keeps its own ${what}.`);
  if (seed !== undefined && seed !== resource(sim.world, BaseTerrain).seed) kept('seed');
  if (flags.mode !== undefined && mode !== modeOf(sim.world)) kept('mode');
  for (const name of missingPlugins.keys())
    log(`${path} was made with the plugin "${name}". Its data is kept; --plugin brings it back.`);
  return sim;
}

/** Undefined if there is nothing to bundle, or it cannot be. Guests in browsers are then told what they lack. */
export async function pageModuleFor(sim: Simulation, flags: WorldFlags, log: Log): Promise<string | undefined> {
  const sources = [];
  for (const { path, name } of (flags.plugin ?? []).map(splitPluginSource))
    sources.push({ path, name: name ?? soleExport(path, await importFile(path)) });
  const terrain = resource(sim.world, BaseTerrain).source && { path: flags.terrain!, name: 'default' };
  if (sources.length === 0 && !terrain) return undefined;
  try {
    return await (await import('./bundle-plugins.js')).bundleForPage(sources, terrain);
  } catch (error) {
    log(`Browsers cannot be sent the plugins, so only programs that have them can join: ${messageOf(error)}`);
    return undefined;
  }
}
