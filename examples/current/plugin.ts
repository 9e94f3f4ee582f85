// A tidal current: a system between two built-in ones, deterministic trigonometry and seeded random numbers.
import {
  cos,
  defineCommand,
  defineComponent,
  defineSystem,
  densityAt,
  despawn,
  positionOf,
  query,
  random,
  setPosition,
  setVelocity,
  sin,
  spawn,
  store,
  Submarine,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  Transform,
  vec,
  velocityOf,
  z,
  type Plugin,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from 'hadal';

/** Metres a second. */
export const CURRENT_SPEED = 3;
/** Seconds for the current to swing right round. */
const TIDE_SECONDS = 120;
/** The share of its speed that a drifting submarine loses in a second. A push this strong brings it up to the water's. */
const DRAG = 1.3;

/** Metres a second. It starts toward +x, and its bearing also turns with depth. */
export function currentAt(world: World, [, y]: ReadonlyVec3): Vec3 {
  // Time comes from the tick and the sine from Hadal: the clock and Math.sin differ between machines.
  const bearing = (2 * Math.PI * world.tick * TICK_SECONDS) / TIDE_SECONDS + y / 100;
  return [CURRENT_SPEED * cos(bearing), 0, CURRENT_SPEED * sin(bearing)];
}

const carrySubmarine = defineSystem({
  name: 'carrySubmarine',
  after: ['steerSubmarine'],
  before: ['moveSubmarine'],
  run(world) {
    for (const entity of query(world, [store(world, Submarine)])) {
      const current = currentAt(world, positionOf(world, entity));
      setVelocity(world, vec.along(velocityOf(world, entity), current, DRAG * TICK_SECONDS), entity);
    }
  },
});

/** Drifts with the water, to show it. */
export const Float = defineComponent({
  name: 'float',
  fields: { ticksLeft: 'u16' },
  requires: [Transform],
  defaults: { ticksLeft: 60 * TICKS_PER_SECOND },
});

/** Scatters floats within `reach` metres of the submarine along each axis. */
function dropFloats(world: World, count: number, reach: number): void {
  for (let n = 0; n < count; n++) {
    const [x, y, z] = positionOf(world).map((part) => part + (2 * random(world) - 1) * reach);
    spawn(world, Float, [Transform, { x, y, z }]);
  }
}

export const DropFloats = defineCommand({
  name: 'dropFloats',
  schema: z.strictObject({}),
  apply: (world) => dropFloats(world, 8, 10),
});

const carryFloats = defineSystem({
  name: 'carryFloats',
  run(world) {
    const float = store(world, Float);
    for (const entity of query(world, [float])) {
      const from = positionOf(world, entity);
      const to = vec.along(from, currentAt(world, from), TICK_SECONDS);
      setPosition(world, to, entity);
      if (--float.ticksLeft[entity] === 0 || densityAt(world, ...to) >= 0) despawn(world, entity);
    }
  },
});

export const current: Plugin = {
  name: 'current',
  version: 2,
  migrate(saved) {
    // Version 1 kept each float's place in its own component.
    for (const [id, { x, y, z, ...rest }] of saved.members('float')) {
      saved.members('float').set(id, rest);
      saved.members(Transform.name).set(id, { x, y, z });
    }
  },
  components: [Float],
  commands: [DropFloats],
  systems: [carrySubmarine, carryFloats],
  setup: (world) => dropFloats(world, 60, 15),
};
