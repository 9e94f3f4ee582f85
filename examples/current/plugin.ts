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
  setVelocity,
  sin,
  spawn,
  store,
  TICK_SECONDS,
  TICKS_PER_SECOND,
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
    setVelocity(world, vec.along(velocityOf(world), currentAt(world, positionOf(world)), DRAG * TICK_SECONDS));
  },
});

/** Drifts with the water, to show it. */
export const Float = defineComponent({
  name: 'float',
  fields: { x: 'f64', y: 'f64', z: 'f64', ticksLeft: 'u16' },
  defaults: { ticksLeft: 60 * TICKS_PER_SECOND },
});

/** Scatters floats within `reach` metres of the submarine along each axis. */
function dropFloats(world: World, count: number, reach: number): void {
  for (let n = 0; n < count; n++) {
    const [x, y, z] = positionOf(world).map((part) => part + (2 * random(world) - 1) * reach);
    spawn(world, [Float, { x, y, z }]);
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
    const { x, y, z, ticksLeft } = float;
    for (const entity of query(world, [float])) {
      const from: Vec3 = [x[entity], y[entity], z[entity]];
      const to = vec.along(from, currentAt(world, from), TICK_SECONDS);
      [x[entity], y[entity], z[entity]] = to;
      if (--ticksLeft[entity] === 0 || densityAt(world, ...to) >= 0) despawn(world, entity);
    }
  },
});

export const current: Plugin = {
  name: 'current',
  components: [Float],
  commands: [DropFloats],
  systems: [carrySubmarine, carryFloats],
  setup: (world) => dropFloats(world, 60, 15),
};
