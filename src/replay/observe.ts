import type { World } from '../ecs/definitions.js';
import { registryOf } from '../ecs/registry.js';
import type { SentCommand } from '../ecs/saved-data.js';
import { checkpointOf, isCheckpoint } from './recorder.js';

export interface Observer {
  /** For each command from outside the tick that is queued. */
  onCommand?(command: SentCommand): void;
  /** Commands that it queues are in time for the tick. */
  beforeTick?(): void;
  /** Once a second, `checkpoint` is the start of the hash. */
  afterTick?(checkpoint: number | undefined): void;
}

/** Follows a world's commands and ticks, without disturbing its recording. It gives a function that stops that. */
export function observeTimeline(world: World, observer: Observer): () => void {
  const inner = registryOf(world).timeline!;
  let current: Observer = observer;
  registryOf(world).timeline = {
    admit: (command) => inner.admit(command) && (current.onCommand?.(command), true),
    beforeTick: () => (current.beforeTick?.(), inner.beforeTick()),
    afterTick() {
      const checkpoint = inner.afterTick() ?? (isCheckpoint(world.tick) ? checkpointOf(world) : undefined);
      current.afterTick?.(checkpoint);
      return checkpoint;
    },
  };
  return () => void (current = {});
}
