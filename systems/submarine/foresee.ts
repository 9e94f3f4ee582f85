import { positionOf, setPosition, setVelocity, velocityOf } from '../../components/pose.js';
import { PredictSubmarine, type PredictedPose } from '../../components/predicted.js';
import { Controls, Hull, Submarine } from '../../components/submarine.js';
import { Ground } from '../../components/terrain.js';
import { Transform, Velocity } from '../../components/transform.js';
import {
  defineResource,
  handlersOf,
  resource,
  store,
  TICK_SECONDS,
  type Component,
  type World,
} from '../../src/ecs/index.js';
import { along, length } from '../../src/math/vector.js';
import { SphereCollider } from '../../src/physics/sphere-collider.js';
import { buoy } from './buoy-submarine.js';
import { steer } from './steer-submarine.js';

/** Enough for a second at top speed, since each frame goes over the same way again. */
const MESHES = 24;

const Lookout = defineResource({
  name: 'hadal:lookout',
  saved: false,
  create: (): { collider?: SphereCollider } => ({}),
});

function move(world: World, entity: number, collider: SphereCollider): void {
  const [position, velocity] = [positionOf(world, entity), velocityOf(world, entity)];
  // A drill will have cleared the way by the time that the hull is there.
  if (store(world, Controls).drill[entity]) return setPosition(world, along(position, velocity, TICK_SECONDS), entity);
  const moved = collider.move(position, velocity, TICK_SECONDS);
  setPosition(world, moved.position, entity);
  setVelocity(world, moved.velocity, entity);
}

function poseOf(world: World, entity: number): PredictedPose {
  const { yaw, pitch } = store(world, Transform);
  const [position, speed] = [positionOf(world, entity), length(velocityOf(world, entity))];
  return { entity, position, yaw: yaw[entity], pitch: pitch[entity], speed };
}

/**
 * A submarine's pose now and after each of the next `ticks`, if nothing else in the world changed. `hold` is called
 * before each tick, to set its `Controls`. It runs the tick's own steps on the entity, and then puts every field back.
 */
export function foresee(world: World, entity: number, ticks: number, hold: (tick: number) => void): PredictedPose[] {
  const [lookout, radius] = [resource(world, Lookout), store(world, Hull).radius[entity]];
  if (lookout.collider?.radius !== radius)
    lookout.collider = new SphereCollider(resource(world, Ground), radius, MESHES);
  const columns = [Transform, Velocity, Submarine, Controls].flatMap((each: Component) =>
    Object.values(store(world, each)),
  );
  const kept = columns.map((column) => column[entity]);
  const path = [poseOf(world, entity)];
  try {
    for (let n = 0; n < ticks; n++) {
      hold(world.tick + n);
      steer(world, entity);
      buoy(world, entity);
      for (const push of handlersOf(world, PredictSubmarine)) push(world, entity);
      move(world, entity, lookout.collider);
      path.push(poseOf(world, entity));
    }
  } finally {
    columns.forEach((column, n) => (column[entity] = kept[n]));
  }
  return path;
}
