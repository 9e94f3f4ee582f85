import { InputError } from '../../src/validation/parse.js';
import { createSimulation } from '../create.js';
import { loadSimulation, openReplay, type Replay } from '../load.js';
import type { SimulationOptions } from '../options.js';
import type { Simulation } from '../simulation.js';

export interface WorldOptions extends SimulationOptions {
  /** Goes on from a save. It brings its own seed and terrain; pass `terrain` only if that was a function. */
  save?: Uint8Array | ArrayBuffer;
  /** Plays a recording, ignoring the player's controls, and stops at its end. */
  recording?: Uint8Array | ArrayBuffer;
}

/** A new world, a saved one or a recorded one, whichever the options ask for. */
export async function openWorld({
  save,
  recording,
  ...options
}: WorldOptions): Promise<Pick<Replay, 'sim'> & Partial<Replay>> {
  if (save !== undefined && recording !== undefined) {
    throw new InputError('options: both save and recording are given; expected one of them at most');
  }
  if (recording !== undefined) return openReplay(recording, options);
  if (save === undefined) return { sim: createSimulation(options) };
  const sim = await loadSimulation(save, options);
  letGoOfControls(sim);
  return { sim };
}

/** A save keeps the controls that were held, but no key will ever come up to release them. */
function letGoOfControls(sim: Simulation): void {
  sim.control({ throttle: 0, yaw: 0, pitch: 0, lift: 0, drill: false, deposit: false });
}
