import { InputError, oneOfNames, refuse } from '../../src/validation/parse.js';
import { ChooseMode } from '../../systems/expedition/commands.js';
import { MODES, type Mode } from '../../systems/expedition/components.js';
import { createSimulation } from '../create.js';
import type { SimulationOptions } from '../options.js';
import { loadSimulation } from '../saves/load.js';
import { openReplay, type Replay } from '../saves/replay.js';
import type { Simulation } from '../simulation.js';

export interface WorldOptions extends SimulationOptions {
  /** Of a new world. Default `sandbox`, which has every tool. An `expedition` takes place in `ocean`. */
  mode?: Mode;
  /** Goes on from a save. It brings its own seed and terrain; pass `terrain` only if that was a function. */
  save?: Uint8Array | ArrayBuffer;
  /** Plays a recording, ignoring the player's controls, and stops at its end. */
  recording?: Uint8Array | ArrayBuffer;
}

/** A new world, a saved one or a recorded one, whichever the options ask for. */
export async function openWorld({
  save,
  recording,
  mode,
  ...options
}: WorldOptions): Promise<Pick<Replay, 'sim'> & Partial<Replay>> {
  if (save !== undefined && recording !== undefined) {
    throw new InputError('options: both save and recording are given; expected one of them at most');
  }
  if (mode !== undefined && (save ?? recording)) refuse('options', 'mode', mode, 'none, since a file brings its own');
  if (recording !== undefined) return openReplay(recording, options);
  if (save === undefined) return { sim: await createWorldIn(mode ?? 'sandbox', options) };
  const sim = await loadSimulation(save, options);
  letGoOfControls(sim);
  return { sim };
}

async function createWorldIn(mode: Mode, options: SimulationOptions): Promise<Simulation> {
  if (!MODES.includes(mode)) refuse('options', 'mode', mode, oneOfNames(String(mode), [...MODES]));
  const sim = createSimulation(options);
  try {
    if (mode !== 'sandbox') sim.send(ChooseMode, { mode });
  } catch (error) {
    await sim.dispose();
    throw error;
  }
  return sim;
}

/** A save keeps the controls that were held, but no key will ever come up to release them. */
function letGoOfControls(sim: Simulation): void {
  sim.control({ throttle: 0, yaw: 0, pitch: 0, lift: 0, drill: false, deposit: false });
}
