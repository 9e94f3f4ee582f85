import {
  Controls,
  defineCommand,
  defineSystem,
  emit,
  entityOf,
  findPlayer,
  has,
  liquidAt,
  placeSubmarine,
  playersOf,
  positionOf,
  pour,
  query,
  raycast,
  resource,
  spawn,
  stableId,
  store,
  TICK_SECONDS,
  vec,
  z,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../../public.js';
import { isExpedition, Kit } from '../components.js';
import { carve, fill } from '../earthworks.js';
import { cutLine } from '../gear/tow-line.js';
import { unload } from '../mining/cargo.js';
import { ORES } from '../mining/components.js';
import { above, nearest, placedAt } from '../places.js';
import { Docked, Outpost, OutpostFounded, Workshop } from './components.js';
import { equipmentOf } from './upgrades.js';

/** Metres within which a submarine lies in an outpost, and within which no other is founded. */
const DOCK_REACH = 8;
const SPACING = 30;
const CHECK_TICKS = 8;
/** Checks for which a submarine must stay surfaced, since a cloud of bubbles looks like a pocket for a moment. */
const SURFACED_CHECKS = 10;
const RECHARGE_SECONDS = 2.5;

const MOON_POOL: ReadonlyVec3 = [-12, -28, 34];
/** The outer end of its tunnel. */
export const MOON_POOL_DOOR: ReadonlyVec3 = vec.add(MOON_POOL, [5, -6, -24]);

/** Boulders that break up the knoll's outline: a radius, and an offset from its middle. */
const SHOULDERS: readonly [number, ...Vec3][] = [
  [11, 14, -10, 4],
  [9, -15, -9, -5],
  [10, -7, -8, 15],
  [7, 17, -12, -11],
  [9, -6, 9, 5],
];

/** A hollow knoll behind the spawn. Its tunnel faces the reef, and comes up under a dome of air with a dry ledge. */
export function buildMoonPool(world: World): void {
  const door = MOON_POOL_DOOR;
  carve(world, 17, vec.add(door, [0, 11, 0]), vec.add(MOON_POOL, [0, 5, 0]));
  fill(world, 'limestone', 16, above(MOON_POOL, -16), above(MOON_POOL, 0));
  for (const [radius, ...offset] of SHOULDERS) fill(world, 'rock', radius, vec.add(MOON_POOL, offset));
  // A pale lining would glare under so many lamps.
  fill(world, 'shale', 12.5, above(MOON_POOL, 1), above(MOON_POOL, -3));
  carve(world, 10, above(MOON_POOL, 1));
  carve(world, 4.6, above(MOON_POOL, -6), door);
  fill(world, 'basalt', 5, vec.add(MOON_POOL, [0, -1.6, 10]));
  pour(world, { liquid: 'air', at: above(MOON_POOL, 7), volume: 2000 });
  spawn(world, [Outpost, { isMoonPool: 1 }], placedAt(above(MOON_POOL, -1)));
}

const isAir = (world: World, point: ReadonlyVec3) => liquidAt(world, ...point)?.liquid === 'air';

const SPREAD: readonly ReadonlyVec3[] = [
  [0, 0, 0],
  [0, 0.7, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
];

/** Whether a pocket of air is close over a place, 3 m wide and under a roof. */
function isUnderPocket(world: World, position: ReadonlyVec3): boolean {
  const inAir = [1, 2, 3, 4, 5]
    .map((height) => above(position, height))
    .find((point) => SPREAD.every((offset) => isAir(world, vec.add(point, offset))));
  return inAir !== undefined && raycast(world, inAir, [0, 1, 0], 32) !== undefined;
}

function watchForPocket(world: World, player: number): void {
  const { surfaced } = store(world, Kit);
  const position = positionOf(world, player);
  const mayFound = equipmentOf(world).air > 0 && nearest(world, Outpost, position, SPACING).length === 0;
  // One that is only passing along a dry tunnel founds nothing.
  const isStill = store(world, Controls).throttle[player] === 0;
  surfaced[player] = mayFound && isStill && isUnderPocket(world, position) ? surfaced[player] + 1 : 0;
  if (surfaced[player] < SURFACED_CHECKS) return;
  spawn(world, [Outpost, {}], placedAt(position));
  emit(world, OutpostFounded, { position });
}

function dock(world: World, player: number): void {
  const kit = store(world, Kit);
  const [outpost] = nearest(world, Outpost, positionOf(world, player), DOCK_REACH);
  const wasAt = kit.dockedAt[player];
  kit.dockedAt[player] = 0;
  // With no outpost at all, the tank is kept full, so that one can always be made.
  if (query(world, [store(world, Outpost)]).length === 0) kit.air[player] = equipmentOf(world).air;
  if (!outpost) return;
  kit.dockedAt[player] = kit.lastOutpost[player] = stableId(world, outpost.entity);
  const [load, { air, charges }] = [unload(world, player), equipmentOf(world)];
  for (const ore of ORES) resource(world, Workshop).stores[ore] += load[ore];
  kit.battery[player] = Math.min(1, kit.battery[player] + (CHECK_TICKS * TICK_SECONDS) / RECHARGE_SECONDS);
  [kit.air[player], kit.charges[player]] = [air, charges];
  if (wasAt !== kit.dockedAt[player]) emit(world, Docked, { entity: stableId(world, player), load });
}

/** Unloads and recharges the submarines that lie in outposts, and founds one where a submarine with an air tank surfaces. */
export const tendOutposts = defineSystem({
  name: 'hadal:tendOutposts',
  every: CHECK_TICKS,
  run(world) {
    if (!isExpedition(world)) return;
    for (const player of playersOf(world)) {
      watchForPocket(world, player);
      dock(world, player);
    }
  },
});

/** Takes a submarine from the outpost that it lies in to another, given by its stable id. What it tows stays behind. */
export const Ferry = defineCommand({
  name: 'hadal:ferry',
  schema: z.strictObject({ to: z.int() }),
  apply(world, { to }) {
    const [player, outpost] = [findPlayer(world), entityOf(world, to)];
    if (player === undefined || outpost === undefined || !has(world, outpost, Outpost)) return;
    if (!isExpedition(world) || !store(world, Kit).dockedAt[player]) return;
    cutLine(world, player);
    placeSubmarine(world, positionOf(world, outpost), player);
  },
});
