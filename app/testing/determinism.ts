import * as z from 'zod/mini';
import { TICK_SECONDS } from '../../src/ecs/definitions.js';
import { registryOf } from '../../src/ecs/registry.js';
import type { Snapshot } from '../../src/ecs/saved-data.js';
import { capture } from '../../src/ecs/snapshot.js';
import { wholeNumberIn } from '../../src/validation/fields.js';
import { parse } from '../../src/validation/parse.js';
import { createSimulation } from '../create.js';
import type { SimulationOptions } from '../options.js';
import { loadSimulation } from '../saves/load.js';
import { openReplay } from '../saves/replay.js';
import type { Simulation } from '../simulation.js';
import { compareSnapshots, type Difference } from './difference.js';
import { watchFrameWrites } from './frame-writes.js';

/** The world to check, and what to do in it. */
export interface DeterminismOptions extends SimulationOptions {
  /** Default 256. */
  ticks?: number;
  /** Called before each tick of each run, to send commands. It must go by `sim.tick`, and keep no state of its own. */
  script?: (sim: Simulation) => void;
}

const ADVICE = {
  rerun: ['a second run', 'Look for Math.random, the clock, or a variable outside the world.'],
  load: [
    'a run loaded from a save',
    'Look for state that is not saved: a variable outside the world, `saved: false`, or an entity kept without `stableId`.',
  ],
  replay: ['a replay', 'Look for a change from outside that is not a command.'],
  frame: ['a run with frames', 'A frame system must send a command, or keep its state in `saved: false`.'],
};

/** What `checkDeterminism` rejects with. Its message names the likely causes. */
export class DeterminismError extends Error {
  override name = 'DeterminismError';

  constructor(
    /** The run that differed from the first. */
    readonly check: keyof typeof ADVICE,
    /** Ticks completed when the difference showed. */
    readonly tick: number,
    readonly difference: Difference,
  ) {
    super(`${ADVICE[check][0]} differs at tick ${tick}: ${difference.message}. ${ADVICE[check][1]}`);
  }
}

/** Notes the first system that calls Math.random, since a one-in-a-thousand chance would seldom show as a difference. */
function watchForRandom(sim: Simulation, onCall: (system: string) => void): void {
  registryOf(sim.world).probe = ({ name }, run) => {
    const { random } = Math;
    Math.random = () => {
      onCall(name);
      return random();
    };
    try {
      run();
    } finally {
      Math.random = random;
    }
  };
}

/**
 * Runs a world, then runs it again, from three saves, and as a replay, comparing all saved state at every tick.
 * A last run has frames, which must change none of it.
 * Rejects with a `DeterminismError` that says where they first differ.
 */
export async function checkDeterminism({ ticks = 256, script, ...options }: DeterminismOptions): Promise<void> {
  parse('checkDeterminism', z.object({ ticks: wholeNumberIn(1, 100_000) }), { ticks });
  const { plugins, without, terrain, workers, viewDistance } = options;
  const loadOptions = { plugins, without, terrain, workers, viewDistance };
  const saveTicks = new Set([0, Math.ceil(ticks / 3), Math.ceil((2 * ticks) / 3)]);
  const states: Snapshot[] = [];
  const saves: Uint8Array[] = [];
  const opened: Simulation[] = [];
  let randomCall: DeterminismError | undefined;

  /** Visits each tick with its commands queued, which is how a save and a replay hold it too. */
  function play(sim: Simulation, isScripted: (tick: number) => boolean, visit: () => void): void {
    opened.push(sim);
    for (; ; sim.step()) {
      if (sim.tick < ticks && isScripted(sim.tick)) script?.(sim);
      visit();
      if (sim.tick >= ticks) return;
    }
  }

  function follow(check: DeterminismError['check'], sim: Simulation, isScripted: (tick: number) => boolean): void {
    play(sim, isScripted, () => {
      const difference = compareSnapshots(states[sim.tick], capture(sim.world, 'hash'));
      if (difference) throw new DeterminismError(check, sim.tick, difference);
    });
  }

  /** Frames may send commands, so this run is not compared with the first. */
  function playFrames(sim: Simulation): void {
    opened.push(sim);
    let write: DeterminismError | undefined;
    const hasFrameSystems = watchFrameWrites(sim.world, plugins ?? [], (difference) => {
      write ??= new DeterminismError('frame', sim.tick, difference);
    });
    for (let frame = 0; hasFrameSystems && frame < ticks; frame++) {
      script?.(sim);
      sim.frame(TICK_SECONDS);
      if (write) throw write;
    }
  }

  try {
    const first = createSimulation(options);
    watchForRandom(first, (system) => {
      randomCall ??= new DeterminismError('rerun', first.tick, { message: `system "${system}" calls Math.random` });
    });
    play(
      first,
      () => true,
      () => {
        if (first.tick !== states.length)
          throw new Error('checkDeterminism: the script steps the world; expected it only to send commands');
        states.push(capture(first.world, 'hash'));
        if (saveTicks.has(first.tick)) saves.push(first.saveNow());
      },
    );
    follow('rerun', createSimulation(options), () => true);
    if (randomCall) throw randomCall;
    for (const save of saves) {
      const loaded = await loadSimulation(save, loadOptions);
      const savedAt = loaded.tick;
      follow('load', loaded, (tick) => tick > savedAt);
    }
    follow('replay', openReplay(await first.recording(), loadOptions).sim, () => false);
    playFrames(createSimulation(options));
  } finally {
    await Promise.all(opened.map((sim) => sim.dispose()));
  }
}
