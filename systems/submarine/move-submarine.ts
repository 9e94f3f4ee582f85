import { positionOf, setPosition, setVelocity, velocityOf } from '../../components/pose.js';
import { Collided, Hull } from '../../components/submarine.js';
import { defineSystem, emit, query, stableId, store, TICK_SECONDS, type World } from '../../src/ecs/index.js';
import { along, clamp, perAxis } from '../../src/math/vector.js';
import { WORLD_REACH } from '../../src/validation/fields.js';
import { colliderOf, freeHull } from './place-submarine.js';

/** Metres a second. Slower than this is leaning on the rock, not striking it. */
const KNOCK_SPEED = 1;

function move(world: World, entity: number): void {
  freeHull(world, entity);

  const collider = colliderOf(world, entity);
  const { position, velocity, impact } = collider.move(
    positionOf(world, entity),
    velocityOf(world, entity),
    TICK_SECONDS,
  );
  const within = perAxis((axis) => clamp(position[axis], -WORLD_REACH, WORLD_REACH));
  setPosition(world, within, entity);
  setVelocity(world, velocity, entity);
  if (!impact || impact.speed < KNOCK_SPEED) return;
  const point = along(position, impact.normal, -collider.radius);
  emit(world, Collided, { entity: stableId(world, entity), ...impact, point });
}

/** Moves each hull by its velocity, sliding along rock. */
export const moveSubmarine = defineSystem({
  name: 'moveSubmarine',
  run(world) {
    for (const entity of query(world, [store(world, Hull)])) move(world, entity);
  },
});
