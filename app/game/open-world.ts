import { findPlayer } from '../../components/player.js';
import { Controls } from '../../components/submarine.js';
import { isDeclared } from '../../src/ecs/index.js';
import { InputError, oneOfNames, refuse } from '../../src/validation/parse.js';
import { isHosted, SetHosted } from '../../systems/players/guests.js';
import { AT_REST } from '../../systems/submarine/commands.js';
import { createSimulation } from '../create.js';
import { MODE_NAMES, MODES, type Mode } from '../modes.js';
import type { LoadOptions, SimulationOptions } from '../options.js';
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
  /** Opens the `save` in place of `loadSimulation`, and leaves it as it is. `joinGame` gives this. */
  load?: (save: Uint8Array | ArrayBuffer, options: LoadOptions) => Promise<Simulation>;
}

/** A new world, a saved one or a recorded one, whichever the options ask for. */
export async function openWorld({
  save,
  recording,
  mode,
  load,
  ...options
}: WorldOptions): Promise<Pick<Replay, 'sim'> & Partial<Replay>> {
  if (save !== undefined && recording !== undefined) {
    throw new InputError('options: both save and recording are given; expected one of them at most');
  }
  if (mode !== undefined && (save ?? recording)) refuse('options', 'mode', mode, 'none, since a file brings its own');
  if (recording !== undefined) return openReplay(recording, options);
  if (save === undefined) return { sim: await createWorldIn(mode ?? 'sandbox', options) };
  if (load) return { sim: await load(save, options) };
  const sim = await loadSimulation(save, options);
  letGoOfControls(sim);
  if (isHosted(sim.world)) sim.send(SetHosted, { isHosted: false });
  return { sim };
}

export async function createWorldIn(mode: Mode, options: SimulationOptions): Promise<Simulation> {
  if (!MODE_NAMES.includes(mode)) refuse('options', 'mode', mode, oneOfNames(String(mode), MODE_NAMES));
  const sim = createSimulation(options);
  try {
    MODES[mode].begin?.(sim.world);
  } catch (error) {
    await sim.dispose();
    throw error;
  }
  return sim;
}

/** A save keeps the controls that were held, but no key will ever come up to release them. */
function letGoOfControls(sim: Simulation): void {
  if (!isDeclared(sim.world, Controls) || findPlayer(sim.world) === undefined) return;
  sim.control(AT_REST);
}
