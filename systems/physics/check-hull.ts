import { positionOf, velocityOf } from '../../components/pose.js';
import type { World } from '../../src/ecs/index.js';
import { length } from '../../src/math/vector.js';
import { refuse } from '../../src/validation/parse.js';
import { checkPoint } from '../terrain/queries.js';

/** Metres a second. A tick's work grows with speed. */
const MAX_SPEED = 10_000;

/** Refuses what a system or a damaged save has written that a tick could never finish with. */
export function checkHull(world: World, entity: number): void {
  const speed = length(velocityOf(world, entity));
  if (!(speed <= MAX_SPEED)) refuse('submarine', 'speed', speed, `at most ${MAX_SPEED} m/s`);
  checkPoint('submarine', ...positionOf(world, entity));
}
