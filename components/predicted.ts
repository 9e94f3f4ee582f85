import { defineHook, defineResource, type World } from '../src/ecs/index.js';
import type { ReadonlyVec3 } from '../src/math/vector.js';

export interface PredictedPose {
  readonly entity: number;
  readonly position: ReadonlyVec3;
  readonly yaw: number;
  readonly pitch: number;
  /** Metres a second. */
  readonly speed: number;
}

/** Where a guest's own vehicle is shown: ahead of the world, by the time that its controls take to come back. */
export const Predicted = defineResource({
  name: 'hadal:predicted',
  saved: false,
  create: (): { pose?: PredictedPose } => ({}),
});

/**
 * Called on a guest for each tick that its own submarine is predicted, just before that moves. A plugin whose system
 * pushes submarines gives the same function here. It may change the entity's velocity, and nothing else.
 */
export const PredictSubmarine = defineHook<(world: World, entity: number) => void>({ name: 'hadal:predictSubmarine' });
