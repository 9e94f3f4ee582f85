// An autopilot: a command with a payload, entities as a queue, and a system that works the pilot's own controls.
import {
  attach,
  Controls,
  controlsToward,
  defineCommand,
  defineComponent,
  defineSystem,
  despawn,
  findPlayer,
  playerOf,
  positionOf,
  query,
  schemas,
  spawn,
  store,
  Transform,
  vec,
  z,
  type Plugin,
  type World,
} from 'hadal';

/** Metres from a waypoint that count as reaching it. */
export const ARRIVAL_RADIUS = 3;

export const Waypoint = defineComponent({ name: 'waypoint', fields: {}, requires: [Transform] });

/** Queries come in the order of spawning, so the first is the next to reach. */
export const waypointsOf = (world: World): number[] => query(world, [store(world, Waypoint)]);

const letGo = (world: World) =>
  attach(world, playerOf(world), Controls, { throttle: 0, yaw: 0, pitch: 0, lift: 0, drill: 0 });

/** Replaces the route. An empty one hands the controls back. */
export const SetRoute = defineCommand({
  name: 'setRoute',
  schema: z.strictObject({ route: z.array(schemas.position).check(z.maxLength(100)) }),
  apply(world, { route }) {
    for (const entity of waypointsOf(world)) despawn(world, entity);
    for (const [x, y, z] of route) spawn(world, Waypoint, [Transform, { x, y, z }]);
    letGo(world);
  },
});

const followRoute = defineSystem({
  name: 'followRoute',
  before: ['steerSubmarine'],
  run(world) {
    const [next] = waypointsOf(world);
    if (next === undefined || findPlayer(world) === undefined) return;
    const target = positionOf(world, next);
    if (vec.distance(positionOf(world), target) < ARRIVAL_RADIUS) {
      despawn(world, next);
      return letGo(world);
    }
    // The drill bites only where there is rock, so holding it clears whatever is in the way.
    attach(world, playerOf(world), Controls, { ...controlsToward(world, target), drill: 1 });
  },
});

export const autopilot: Plugin = {
  name: 'autopilot',
  version: 2,
  migrate(saved) {
    // Version 1 kept each waypoint's place in its own component.
    for (const [id, { x, y, z, ...rest }] of saved.members('waypoint')) {
      saved.members('waypoint').set(id, rest);
      saved.members(Transform.name).set(id, { x, y, z });
    }
  },
  components: [Waypoint],
  commands: [SetRoute],
  systems: [followRoute],
};
