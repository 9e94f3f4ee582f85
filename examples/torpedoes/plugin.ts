// Torpedoes that blast craters: components, a resource, a command, an event, rays and edits.
import {
  defineCommand,
  defineComponent,
  defineEvent,
  defineResource,
  defineSystem,
  despawn,
  edit,
  emit,
  headingOf,
  positionOf,
  query,
  raycast,
  resource,
  spawn,
  store,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  vec,
  z,
  type Plugin,
  type Vec3,
  type World,
} from 'hadal';

/** Metres a second: twice the submarine's best. */
const SPEED = 30;
export const CRATER_RADIUS = 6;
const RELOAD_TICKS = TICKS_PER_SECOND / 2;

export const Torpedo = defineComponent({
  name: 'torpedo',
  fields: { x: 'f64', y: 'f64', z: 'f64', headingX: 'f64', headingY: 'f64', headingZ: 'f64', ticksLeft: 'u16' },
  defaults: { ticksLeft: 5 * TICKS_PER_SECOND },
});

/** The flash of a hit. `progress` runs from 0 to 1. */
export const Blast = defineComponent({ name: 'blast', fields: { x: 'f64', y: 'f64', z: 'f64', progress: 'f32' } });

export const Tube = defineResource({ name: 'tube', create: () => ({ readyAt: 0, hits: 0 }) });

export const Exploded = defineEvent<{ point: Vec3 }>({ name: 'exploded' });

export const Fire = defineCommand({
  name: 'fire',
  schema: z.strictObject({}),
  apply(world) {
    const tube = resource(world, Tube);
    if (world.tick < tube.readyAt) return;
    tube.readyAt = world.tick + RELOAD_TICKS;
    const [x, y, z] = positionOf(world);
    const [headingX, headingY, headingZ] = headingOf(world);
    spawn(world, [Torpedo, { x, y, z, headingX, headingY, headingZ }]);
  },
});

function explode(world: World, point: Vec3): void {
  const [x, y, z] = point;
  edit(world, { tool: 'carve', center: point, radius: CRATER_RADIUS });
  spawn(world, [Blast, { x, y, z }]);
  emit(world, Exploded, { point });
  resource(world, Tube).hits++;
}

const runTorpedoes = defineSystem({
  name: 'runTorpedoes',
  after: ['moveSubmarine'],
  run(world) {
    const torpedo = store(world, Torpedo);
    const { x, y, z, headingX, headingY, headingZ, ticksLeft } = torpedo;
    const step = SPEED * TICK_SECONDS;
    for (const entity of query(world, [torpedo])) {
      const from: Vec3 = [x[entity], y[entity], z[entity]];
      const heading: Vec3 = [headingX[entity], headingY[entity], headingZ[entity]];
      // A ray over the whole step cannot jump a thin wall.
      const hit = raycast(world, from, heading, step);
      [x[entity], y[entity], z[entity]] = vec.along(from, heading, step);
      if (hit) explode(world, hit.point);
      if (hit || --ticksLeft[entity] === 0) despawn(world, entity);
    }
  },
});

const BLAST_SECONDS = 0.4;

const fadeBlasts = defineSystem({
  name: 'fadeBlasts',
  run(world) {
    const blast = store(world, Blast);
    for (const entity of query(world, [blast])) {
      blast.progress[entity] += TICK_SECONDS / BLAST_SECONDS;
      if (blast.progress[entity] >= 1) despawn(world, entity);
    }
  },
});

export const torpedoes: Plugin = {
  name: 'torpedoes',
  components: [Torpedo, Blast],
  resources: [Tube],
  commands: [Fire],
  systems: [runTorpedoes, fadeBlasts],
};
