import { FRAME_PHASES, TICK_PHASES } from '../../../src/ecs/definitions.js';
import type { Phase, System, World } from '../../../src/ecs/index.js';
import { registryOf } from '../../../src/ecs/registry.js';
import type { Row } from './rows.js';

/** Browsers blur their clock to about 0.1 ms, so only a mean over many runs says much. */
const RUNS_AVERAGED = 64;

const [INPUT, ...AFTER_TICKS] = FRAME_PHASES;
const PHASES_IN_ORDER: readonly Phase[] = [INPUT, ...TICK_PHASES, ...AFTER_TICKS];

/** Mean time a run, in the order of the schedule. */
export function createSystemTimer(world: World) {
  const times = new Map<System, number[]>();

  function time(system: System, run: () => void): void {
    const start = performance.now();
    run();
    const latest = times.get(system) ?? [];
    if (latest.push(performance.now() - start) > RUNS_AVERAGED) latest.shift();
    times.set(system, latest);
  }

  function meanOf(system: System): number {
    const latest = times.get(system) ?? [];
    return latest.reduce((sum, time) => sum + time / latest.length, 0);
  }

  function read(): Row[] {
    const slowest = Math.max(Number.MIN_VALUE, ...[...times.keys()].map(meanOf));
    return PHASES_IN_ORDER.flatMap((phase): Row[] => [
      { kind: 'heading', name: phase, value: TICK_PHASES.some((each) => each === phase) ? 'ms a tick' : 'ms a frame' },
      ...registryOf(world).schedule[phase].map((system): Row => {
        const mean = meanOf(system);
        const value = times.has(system) ? mean.toFixed(3) : '–';
        return { kind: 'field', name: system.name, value, share: mean / slowest };
      }),
    ]);
  }

  return { read, time };
}
