import type { Plugin } from '../../components/plugin.js';
import { CommandQueue } from '../../src/ecs/commands.js';
import { FRAME_PHASES, type World } from '../../src/ecs/definitions.js';
import { registryOf } from '../../src/ecs/registry.js';
import type { Snapshot } from '../../src/ecs/saved-data.js';
import { capture } from '../../src/ecs/snapshot.js';
import { InputError } from '../../src/validation/parse.js';
import { compareSnapshots, type Difference } from './difference.js';

/** Sending a command is the one change that a frame may make. */
function captureWithoutCommands(world: World): Snapshot {
  const state = capture(world, 'hash');
  state.resources.delete(CommandQueue.name);
  return state;
}

function runHeadless(run: () => void): void {
  try {
    run();
  } catch (error) {
    // Many frame systems need a screen. Whatever they did before missing it still counts.
    if (error instanceof InputError) throw error;
  }
}

/** Reports each change that these plugins' frame systems make to saved state. False if they have no such system. */
export function watchFrameWrites(
  world: World,
  plugins: readonly Plugin[],
  onWrite: (difference: Difference) => void,
): boolean {
  const registry = registryOf(world);
  const own = plugins.flatMap(({ systems = [] }) => systems);
  const watched = FRAME_PHASES.flatMap((phase) => registry.schedule[phase]).filter((system) => own.includes(system));
  registry.probe = (system, run) => {
    if (!watched.includes(system)) return run();
    const before = captureWithoutCommands(world);
    runHeadless(run);
    const difference = compareSnapshots(before, captureWithoutCommands(world));
    if (difference) onWrite({ ...difference, message: `after system "${system.name}", ${difference.message}` });
  };
  return watched.length > 0;
}
