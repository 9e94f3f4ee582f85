import { resource, type World } from '../../../src/ecs/index.js';
import { scale, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { Stage } from '../stage.js';
import { silt } from './kind.js';
import { emitParticles } from './show-particles.js';

/** A cloud of the look's sand from a point of the rock. `size` is about the metres that it spreads. */
export function raiseSilt(world: World, at: ReadonlyVec3, normal: ReadonlyVec3, size: number): void {
  const colour = resource(world, Stage).look.sand;
  emitParticles(world, silt, { at, count: 4, push: scale(normal, size / 2), scale: size, colour });
}
