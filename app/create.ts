import { setResource } from '../src/ecs/index.js';
import { compileTerrain } from '../src/terrain/compile.js';
import { parse } from '../src/validation/parse.js';
import { FirstSpawn } from '../systems/players/plugin.js';
import { assemble, terrainAdditions } from './assemble.js';
import { simulationOptionsSchema, type SimulationOptions } from './options.js';
import type { Simulation } from './simulation.js';

/** Makes a new world at tick 0, with player 1 in it. Throws an `InputError` that names any bad option. */
export function createSimulation(options: SimulationOptions = {}): Simulation {
  const { seed, terrain, seaLevel, spawn } = parse('options', simulationOptionsSchema, options);
  const compiled = compileTerrain(terrain, seed, {
    ...terrainAdditions(options),
    near: spawn,
    overrides: seaLevel === undefined ? {} : { seaLevel },
  });
  return assemble(compiled, options, (world) => setResource(world, FirstSpawn, spawn));
}
