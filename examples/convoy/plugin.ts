// Two escorts that keep station on the player: submarines that a system pilots, found by query.
import {
  attach,
  Controls,
  controlsToward,
  cos,
  defineCommand,
  defineComponent,
  defineSystem,
  entityOf,
  playerOf,
  positionOf,
  query,
  raycast,
  sin,
  spawnSubmarine,
  stableId,
  store,
  Transform,
  vec,
  velocityOf,
  z,
  type Plugin,
  type Vec3,
  type World,
} from 'hadal';

/** `leader` is a stable id. The station is in metres to the leader's right, and ahead of it. */
export const Escort = defineComponent({ name: 'escort', fields: { leader: 'u32', right: 'f64', ahead: 'f64' } });

/** Each escort's station, as [right, ahead]. */
const FORMATIONS = {
  wedge: [
    [-6, 8],
    [6, 8],
  ],
  file: [
    [0, -14],
    [0, -22],
  ],
};
/** Seconds by which an escort aims ahead of its station, to make up for its own slowness. */
const LEAD = 1;
/** Metres from a station within which an escort turns to face the way that its leader does. */
const ON_STATION = 2.5;

export function stationOf(world: World, escort: number, leader: number): Vec3 {
  const { right, ahead } = store(world, Escort);
  const yaw = store(world, Transform).yaw[leader];
  const aside = vec.along(positionOf(world, leader), [cos(yaw), 0, sin(yaw)], right[escort]);
  return vec.along(aside, [sin(yaw), 0, -cos(yaw)], ahead[escort]);
}

function controlsFor(world: World, escort: number, leader: number) {
  const target = vec.along(stationOf(world, escort, leader), velocityOf(world, leader), LEAD);
  const position = positionOf(world, escort);
  const gap = vec.distance(position, target);
  if (gap < ON_STATION) {
    const { yaw, pitch } = store(world, Transform);
    return { throttle: 0, lift: 0, drill: 0, yaw: sin(yaw[leader] - yaw[escort]), pitch: -pitch[escort] };
  }
  const isBlocked = raycast(world, position, vec.subtract(target, position), Math.min(gap, 12)) !== undefined;
  return { ...controlsToward(world, target, escort), drill: Number(isBlocked) };
}

const keepStation = defineSystem({
  name: 'keepStation',
  before: ['steerSubmarine'],
  // Controls are held, so a pilot need not think at every tick.
  every: 4,
  run(world) {
    const escorts = store(world, Escort);
    for (const escort of query(world, [escorts])) {
      const leader = entityOf(world, escorts.leader[escort]);
      const adrift = { throttle: 0, yaw: 0, pitch: 0, lift: 0, drill: 0 };
      attach(world, escort, Controls, leader === undefined ? adrift : controlsFor(world, escort, leader));
    }
  },
});

export function escortsOf(world: World, leader: number): number[] {
  const escorts = store(world, Escort);
  return query(world, [escorts]).filter((escort) => escorts.leader[escort] === stableId(world, leader));
}

/** For the escorts of whoever sends it. */
export const FormUp = defineCommand({
  name: 'formUp',
  schema: z.strictObject({ formation: z.enum(['wedge', 'file']) }),
  apply(world, { formation }) {
    escortsOf(world, playerOf(world)).forEach((escort, n) => {
      const [right, ahead] = FORMATIONS[formation][n];
      attach(world, escort, Escort, { right, ahead });
    });
  },
});

export const convoy: Plugin = {
  name: 'convoy',
  needs: ['submarine'],
  components: [Escort],
  commands: [FormUp],
  systems: [keepStation],
  setupPlayer(world, player) {
    for (const [right, ahead] of FORMATIONS.wedge) {
      const escort = spawnSubmarine(world, { at: vec.add(positionOf(world, player), [right, 0, -ahead]) });
      attach(world, escort, Escort, { leader: stableId(world, player), right, ahead });
    }
  },
};
