/**
 * Simulations, and all that a plugin is written with. It loads no renderer.
 * @module hadal
 */
export { corePlugins } from './core-plugins.js';
export { createSimulation } from './create.js';
export { gamePlugins } from './game-plugins.js';
export { rockfall } from '../systems/rockfall/plugin.js';
export { loadSimulation } from './saves/load.js';
export { openReplay, replay, updateRecording, type Replay, type ReplayResult } from './saves/replay.js';
export { readRecipe, type ReadRecipeOptions } from './read-recipe.js';
export type { Simulation, Stats } from './simulation.js';
export type { LoadOptions, ReplayOptions, SimulationOptions } from './options.js';

export type { PlayerHandle, SubmarineState } from './player-handle.js';
export type { ViewerHandle, ViewerOptions } from './viewer-handle.js';
export { fileKind } from '../src/state/file.js';

export * from '../systems/public.js';
export * from '../systems/life/index.js';
export * from '../systems/expedition/index.js';
