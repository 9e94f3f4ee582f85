// Crates to tow into a bay: bodies, a tether from the submarine, and a query for what is near.
import {
  attach,
  bodiesWithin,
  defineCommand,
  defineComponent,
  defineSystem,
  despawn,
  entityOf,
  has,
  playerOf,
  positionOf,
  query,
  spawnBody,
  stableId,
  store,
  tether,
  Tether,
  TICK_SECONDS,
  vec,
  wakeBody,
  z,
  type Plugin,
  type Recipe,
  type Vec3,
  type World,
} from 'hadal';

/** Metres. */
export const BAY = { center: [22, -1, -36] as Vec3, radius: 10 };
export const HOOK_REACH = 12;
const LINE_LENGTH = 6;
/** Metres a second. */
const WINCH_SPEED = 2;

/** They rise from 45 m around the harbour's middle. */
const reefs = {
  type: 'subtraction',
  from: {
    type: 'sum',
    of: [
      { type: 'plane', height: 8 },
      { type: 'fractal', frequency: 0.025, amplitude: 22, octaves: 4 },
    ],
  },
  remove: { type: 'sphere', center: [8, 25, -18], radius: 52 },
  smooth: 6,
} as const;

/** A level floor among reefs, with a hollow for the bay. */
export const harbour: Recipe = {
  spawn: [0, 6, 8],
  density: {
    type: 'subtraction',
    from: { type: 'union', of: [{ type: 'plane' }, reefs] },
    remove: { type: 'sphere', center: vec.add(BAY.center, [0, 13, 0]), radius: 16 },
  },
  life: { fish: 0.5 },
};

export const Crate = defineComponent({ name: 'crate', fields: {} });

/** It marks a `Tether` from a submarine. */
export const TowLine = defineComponent({ name: 'towLine', fields: {} });

export const cratesOf = (world: World): number[] => query(world, [store(world, Crate)]);

export const cratesInBay = (world: World): number[] =>
  bodiesWithin(world, BAY.center, BAY.radius).filter((body) => has(world, body, Crate));

export const towLineOf = (world: World, player: number): number | undefined =>
  query(world, [store(world, TowLine)]).find((line) => store(world, Tether).from[line] === stableId(world, player));

/** Any body will do, such as one from the Drop tool. */
export function nearestToHook(world: World, player: number): number | undefined {
  const from = positionOf(world, player);
  const rangeOf = (body: number) => vec.distance(from, positionOf(world, body));
  return bodiesWithin(world, from, HOOK_REACH).sort((a, b) => rangeOf(a) - rangeOf(b))[0];
}

/** Hooks the nearest body, or lets go of the one in tow. */
export const Tow = defineCommand({
  name: 'tow',
  schema: z.strictObject({}),
  apply(world) {
    const player = playerOf(world);
    const [line, body] = [towLineOf(world, player), nearestToHook(world, player)];
    if (line !== undefined) despawn(world, line);
    else if (body !== undefined) attach(world, tether(world, player, body), TowLine);
  },
});

const winchIn = defineSystem({
  name: 'winchIn',
  run(world) {
    const { length, from, to } = store(world, Tether);
    for (const line of query(world, [store(world, TowLine)])) {
      const [player, body] = [entityOf(world, from[line]), entityOf(world, to[line])];
      if (player === undefined || body === undefined) continue;
      // As after a teleport.
      if (vec.distance(positionOf(world, player), positionOf(world, body)) > 2 * length[line] + HOOK_REACH)
        despawn(world, line);
      else if (length[line] > LINE_LENGTH) {
        length[line] = Math.max(LINE_LENGTH, length[line] - WINCH_SPEED * TICK_SECONDS);
        wakeBody(world, body);
      }
    }
  },
});

function setup(world: World): void {
  // A pyramid of six, a little denser than the sea.
  for (let row = 0; row < 3; row++) {
    for (let n = 0; n < 3 - row; n++) {
      const at: Vec3 = [2.2 * (n + row / 2) - 8, 1 + 2 * row, -8];
      attach(world, spawnBody(world, { shape: 'box', size: [2, 2, 2], at, density: 1300 }), Crate);
    }
  }
  // Buoys on moorings mark the bay.
  for (const [x, z] of [
    [-1, -1],
    [-1, 1],
    [1, -1],
    [1, 1],
  ]) {
    const anchor = vec.add(BAY.center, [x * BAY.radius, 1, z * BAY.radius]);
    const at = vec.add(anchor, [0, 7, 0]);
    tether(world, spawnBody(world, { shape: 'sphere', radius: 0.9, at, density: 300, colour: '#FF5A36' }), anchor);
  }
}

export const crates: Plugin = {
  name: 'crates',
  needs: ['physics'],
  components: [Crate, TowLine],
  commands: [Tow],
  systems: [winchIn],
  setup,
};
