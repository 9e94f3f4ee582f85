import type { World } from '../../../src/ecs/index.js';
import { registryOf } from '../../../src/ecs/registry.js';
import { capture } from '../../../src/ecs/snapshot.js';
import { hashPlain } from '../../../src/state/plain-data.js';

/** Differs whenever anything saved does, plugins' state included, except for the tick. */
export const fingerprintOf = (world: World): string => hashPlain({ ...capture(world, 'hash'), tick: 0 });

export interface Activity {
  /** Whether a command has come from outside. A world that only runs by itself has not been played. */
  readonly wasPlayed: boolean;
  /** Whether a tick was begun and never finished, whoever was stepping the world. */
  readonly isTorn: boolean;
}

/** Listens in on the world's timeline. Read the result between ticks. */
export function watchActivity(world: World): Activity {
  const registry = registryOf(world);
  const timeline = registry.timeline!;
  let wasPlayed = false;
  let unfinishedTicks = 0;
  registry.timeline = {
    admit(command) {
      wasPlayed = true;
      return timeline.admit(command);
    },
    beforeTick() {
      const willRun = timeline.beforeTick();
      if (willRun) unfinishedTicks++;
      return willRun;
    },
    afterTick() {
      unfinishedTicks--;
      timeline.afterTick();
    },
  };
  return {
    get wasPlayed() {
      return wasPlayed;
    },
    get isTorn() {
      return unfinishedTicks > 0;
    },
  };
}
