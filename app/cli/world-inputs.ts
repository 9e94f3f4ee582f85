import { existsSync } from 'node:fs';
import type { Plugin } from '../../components/plugin.js';
import { planWorld } from '../../src/heightmaps/terrain.js';
import type { TerrainInput } from '../../src/terrain/compile.js';
import { presets, type PresetName } from '../../src/terrain/presets.js';
import { oneOfNames, refuse } from '../../src/validation/parse.js';
import { createSimulation } from '../create.js';
import type { SubmarineState } from '../player-handle.js';
import { readRecipe } from '../read-recipe.js';
import { openSave } from '../saves/load.js';
import { readSave } from '../saves/read-file.js';
import type { Simulation } from '../simulation.js';
import { readBytes, readText } from './files.js';
import { isHeightmapFile, readHeightmapFile } from './heightmap-file.js';
import { importFile, isModuleFile } from './modules.js';
import { withErrorContext } from './output.js';
import { loadPlugins, splitPluginSource } from './plugins.js';

export interface WorldFlags {
  seed?: number;
  terrain?: string;
  plugin?: string[];
  without?: string[];
}

const isPreset = (name: string): name is PresetName => Object.hasOwn(presets, name);

async function loadTerrain(source: string, plugins: readonly Plugin[]): Promise<TerrainInput> {
  if (isPreset(source)) return source;
  if (isModuleFile(source)) {
    const { default: terrain } = await importFile(source);
    if (!terrain) refuse(source, 'the default export', terrain, 'a recipe, or a function (x, y, z) => density');
    return terrain as TerrainInput;
  }
  if (!/[./\\]/.test(source) && !existsSync(source)) {
    refuse('options', '--terrain', source, `a recipe file, or ${oneOfNames(source, Object.keys(presets))}`);
  }
  if (isHeightmapFile(source)) return planWorld(source, await readHeightmapFile(source, {}), {}).recipe;
  return readRecipe(readText(source), { name: source, plugins });
}

/** The library options that `--plugin` and `--terrain` stand for. */
export async function loadWorldInputs(flags: WorldFlags): Promise<{ plugins: Plugin[]; terrain?: TerrainInput }> {
  const plugins = await loadPlugins(flags.plugin);
  return { plugins, terrain: flags.terrain === undefined ? undefined : await loadTerrain(flags.terrain, plugins) };
}

/** The files that those flags name, which no output may replace. */
export const worldInputFiles = ({ terrain, plugin = [] }: WorldFlags): string[] => [
  ...(terrain === undefined || isPreset(terrain) ? [] : [terrain]),
  ...plugin.map((source) => splitPluginSource(source).path),
];

/** Opens the save, or makes a new world if there is none. `--without` adds to what a save was made without. */
export async function openWorld(savePath: string | undefined, flags: WorldFlags, workers = 0): Promise<Simulation> {
  if (savePath !== undefined && flags.seed !== undefined) {
    throw new Error(`--seed is for a new world, and ${savePath} has its own; leave one of them out`);
  }
  const { seed, without = [] } = flags;
  const inputs = { ...(await loadWorldInputs(flags)), workers };
  if (savePath === undefined) return createSimulation({ ...inputs, seed, without });
  const bytes = readBytes(savePath);
  return withErrorContext(savePath, () => {
    const save = readSave(bytes);
    return openSave('save', save, { ...inputs, without: [...save.without, ...without] }).sim;
  });
}

/** That of the player who joined first, if the world has any. */
export const firstSubmarine = (sim: Simulation): SubmarineState | undefined =>
  sim.players.length > 0 ? sim.player(sim.players[0]).submarine : undefined;
