// Torpedoes that blast craters: components, a resource, a command, an event, rays, edits and a migration.
import {
  atan2,
  defineCommand,
  defineComponent,
  defineEvent,
  defineResource,
  defineSystem,
  despawn,
  edit,
  emit,
  headingOf,
  playerOf,
  positionOf,
  query,
  raycast,
  resource,
  setPosition,
  setVelocity,
  spawn,
  store,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  Transform,
  vec,
  Velocity,
  velocityOf,
  z,
  type Plugin,
  type SavedWorld,
  type Vec3,
  type World,
} from 'hadal';

/** Metres a second: twice the submarine's best. */
const SPEED = 30;
export const CRATER_RADIUS = 6;
const RELOAD_TICKS = TICKS_PER_SECOND / 2;

export const Torpedo = defineComponent({
  name: 'torpedo',
  fields: { ticksLeft: 'u16' },
  requires: [Transform, Velocity],
  defaults: { ticksLeft: 5 * TICKS_PER_SECOND },
});

/** The flash of a hit. `progress` runs from 0 to 1. */
export const Blast = defineComponent({ name: 'blast', fields: { progress: 'f32' }, requires: [Transform] });

export const Tube = defineResource({ name: 'tube', create: () => ({ readyAt: 0, hits: 0 }) });

export const Exploded = defineEvent<{ point: Vec3 }>({ name: 'exploded' });

export const Fire = defineCommand({
  name: 'fire',
  schema: z.strictObject({}),
  apply(world) {
    const tube = resource(world, Tube);
    if (world.tick < tube.readyAt) return;
    tube.readyAt = world.tick + RELOAD_TICKS;
    const { x, y, z, yaw, pitch } = store(world, Transform);
    const from = playerOf(world);
    const torpedo = spawn(world, Torpedo, [
      Transform,
      { x: x[from], y: y[from], z: z[from], yaw: yaw[from], pitch: pitch[from] },
    ]);
    setVelocity(world, vec.scale(headingOf(world), SPEED), torpedo);
  },
});

function explode(world: World, point: Vec3): void {
  const [x, y, z] = point;
  edit(world, { tool: 'carve', center: point, radius: CRATER_RADIUS });
  spawn(world, Blast, [Transform, { x, y, z }]);
  emit(world, Exploded, { point });
  resource(world, Tube).hits++;
}

const runTorpedoes = defineSystem({
  name: 'runTorpedoes',
  after: ['moveSubmarine'],
  run(world) {
    const torpedo = store(world, Torpedo);
    for (const entity of query(world, [torpedo])) {
      const [from, velocity] = [positionOf(world, entity), velocityOf(world, entity)];
      // A ray over the whole step cannot jump a thin wall.
      const hit = raycast(world, from, velocity, SPEED * TICK_SECONDS);
      setPosition(world, vec.along(from, velocity, TICK_SECONDS), entity);
      if (hit) explode(world, hit.point);
      if (hit || --torpedo.ticksLeft[entity] === 0) despawn(world, entity);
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

/** Version 1 kept places and headings in this plugin's own components. */
function migrate(saved: SavedWorld): void {
  for (const [id, { x, y, z, progress }] of saved.members('blast')) {
    saved.members('blast').set(id, { progress });
    saved.members(Transform.name).set(id, { x, y, z });
  }
  for (const [id, { x, y, z, ticksLeft, ...rest }] of saved.members('torpedo')) {
    const [east, up, south] = [rest.headingX, rest.headingY, rest.headingZ].map(Number);
    const [yaw, pitch] = [atan2(east, -south), atan2(up, vec.length([east, 0, south]))];
    saved.members('torpedo').set(id, { ticksLeft });
    saved.members(Transform.name).set(id, { x, y, z, yaw, pitch });
    saved.members(Velocity.name).set(id, { x: SPEED * east, y: SPEED * up, z: SPEED * south });
  }
}

export const torpedoes: Plugin = {
  name: 'torpedoes',
  version: 2,
  migrate,
  components: [Torpedo, Blast],
  resources: [Tube],
  commands: [Fire],
  systems: [runTorpedoes, fadeBlasts],
};
