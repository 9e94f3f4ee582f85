import { resource, type World } from '../../src/ecs/index.js';
import { Effects } from './effects.js';
import { Fog } from './fog.js';

/** What a visual may suit itself to. */
export function drawingOf(world: World) {
  const { isLean, reducedMotion } = resource(world, Effects);
  return {
    /** Metres from the eye at which the fog hides everything. */
    visibility: resource(world, Fog).visibility,
    /** Whether there is no GPU, so that every triangle counts. */
    isLean,
    /** Whether the player has asked for less motion and flashing. */
    isMotionReduced: reducedMotion.matches,
  };
}
