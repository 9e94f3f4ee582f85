import { existsSync } from 'node:fs';
import type { Plugin } from '../../components/plugin.js';
import type { TerrainInput } from '../../src/terrain/compile.js';
import { presets, type PresetName } from '../../src/terrain/presets.js';
import { oneOfNames, refuse } from '../../src/validation/parse.js';
import { createSimulation } from '../create.js';
import { readRecipe } from '../read-recipe.js';
import { loadSimulation } from '../saves/load.js';
import type { Simulation } from '../simulation.js';
import { readBytes, readText } from './files.js';
import { importFile, isModuleFile } from './modules.js';
import { blaming } from './output.js';
import { loadPlugins, splitPluginSource } from './plugins.js';

export interface WorldFlags {
  seed?: number;
  terrain?: string;
  plugin?: string[];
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

/** A save, or without one a new world. */
export async function openWorld(savePath: string | undefined, flags: WorldFlags): Promise<Simulation> {
  if (savePath !== undefined && flags.seed !== undefined) {
    throw new Error(`--seed is for a new world, and ${savePath} has its own; leave one of them out`);
  }
  const inputs = await loadWorldInputs(flags);
  if (savePath === undefined) return createSimulation({ ...inputs, seed: flags.seed });
  const bytes = readBytes(savePath);
  return blaming(savePath, () => loadSimulation(bytes, inputs));
}
