// Torpedoes that blast craters: bodies, components, a resource, a command, events, edits and migrations.
import {
  applyImpulse,
  atan2,
  attach,
  Awake,
  bodiesWithin,
  Body,
  BodyStruck,
  cos,
  defineCommand,
  defineComponent,
  defineEvent,
  defineResource,
  defineSystem,
  despawn,
  edit,
  emit,
  entityOf,
  events,
  has,
  headingOf,
  HULL_RADIUS,
  playerOf,
  positionOf,
  query,
  raycast,
  resource,
  sin,
  spawn,
  spawnBody,
  store,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  Transform,
  vec,
  Velocity,
  z,
  type Plugin,
  type SavedWorld,
  type Vec3,
  type World,
} from 'hadal';

/** Metres a second: twice the submarine's best. */
const SPEED = 30;
export const CRATER_RADIUS = 6;
/** Metres: of its warhead, and from the submarine's centre to where it starts. */
const RADIUS = 0.3;
const MUZZLE = HULL_RADIUS + 2 * RADIUS;
/** It weighs as much as the sea, and its motor makes up for the drag, so it runs straight. Out of the water, it falls. */
const GLIDING = { density: 1025, drag: 0 };
/** A blast throws bodies within so many metres, by up to so many newton seconds for each square metre of them. */
const BLAST_REACH = 14;
const BLAST_IMPULSE = 40_000;
const RELOAD_TICKS = TICKS_PER_SECOND / 2;

export const Torpedo = defineComponent({
  name: 'torpedo',
  fields: { ticksLeft: 'u16' },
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
    const [from, heading] = [positionOf(world), headingOf(world)];
    const hit = raycast(world, from, heading, MUZZLE + RADIUS);
    if (hit) return explode(world, hit.point);
    const { yaw, pitch } = store(world, Transform);
    const torpedo = spawnBody(world, {
      shape: 'sphere',
      radius: RADIUS,
      ...GLIDING,
      at: vec.along(from, heading, MUZZLE),
      rotation: [yaw[playerOf(world)], pitch[playerOf(world)], 0],
      velocity: vec.scale(heading, SPEED),
    });
    attach(world, torpedo, Torpedo);
  },
});

function explode(world: World, point: Vec3): void {
  const [x, y, z] = point;
  edit(world, { tool: 'carve', center: point, radius: CRATER_RADIUS });
  const { width, height } = store(world, Body);
  for (const body of bodiesWithin(world, point, BLAST_REACH)) {
    const away = vec.subtract(positionOf(world, body), point);
    const range = vec.length(away);
    if (range === 0 || has(world, body, Torpedo)) continue;
    const impulse = BLAST_IMPULSE * width[body] * height[body] * Math.max(0, 1 - range / BLAST_REACH);
    applyImpulse(world, body, vec.scale(away, impulse / range));
  }
  spawn(world, Blast, [Transform, { x, y, z }]);
  emit(world, Exploded, { point });
  resource(world, Tube).hits++;
}

const runTorpedoes = defineSystem({
  name: 'runTorpedoes',
  run(world) {
    for (const { entity, other = 0, point } of events(world, BodyStruck)) {
      for (const body of [entityOf(world, entity), entityOf(world, other)]) {
        if (body === undefined || !has(world, body, Torpedo)) continue;
        despawn(world, body);
        explode(world, point);
      }
    }
    const torpedo = store(world, Torpedo);
    for (const entity of query(world, [torpedo])) if (--torpedo.ticksLeft[entity] === 0) despawn(world, entity);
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
function movePlaces(saved: SavedWorld): void {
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

/** In version 2 a torpedo was no body. */
function addBodies(saved: SavedWorld): void {
  for (const id of saved.members('torpedo').keys()) {
    const { yaw, pitch } = saved.members(Transform.name).get(id)!;
    const [a, b] = [Number(yaw) / 2, Number(pitch) / 2];
    const turn = { turnX: cos(a) * sin(b), turnY: -sin(a) * cos(b), turnZ: sin(a) * sin(b), turnW: cos(a) * cos(b) };
    saved.members(Body.name).set(id, { width: 2 * RADIUS, height: 2 * RADIUS, depth: 2 * RADIUS, ...GLIDING, ...turn });
    saved.members(Awake.name).set(id, {});
  }
}

export const torpedoes: Plugin = {
  name: 'torpedoes',
  needs: ['physics'],
  version: 3,
  migrate(saved, from) {
    if (from < 2) movePlaces(saved);
    addBodies(saved);
  },
  components: [Torpedo, Blast],
  resources: [Tube],
  commands: [Fire],
  systems: [runTorpedoes, fadeBlasts],
};
