// The rules of the troves that more than rock and liquid keep.
import {
  bodiesWithin,
  massOf,
  defineSystem,
  densityAt,
  edit,
  emit,
  headingOf,
  liquidAt,
  positionOf,
  pour,
  query,
  raycast,
  setPosition,
  store,
  TICK_SECONDS,
  vec,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../../public.js';
import { Outpost } from '../base/components.js';
import { isExpedition } from '../components.js';
import { Creature, type SpeciesName } from '../creatures/components.js';
import { HEAD_RADIUS } from '../creatures/leviathan.js';
import { creaturesNear } from '../creatures/swim.js';
import { above, nearest, playersNear } from '../places.js';
import { Find, FindFreed, SEAL_REACH, type Landmarks } from './components.js';
import type { FindKind } from './plans.js';
import { isTrove } from './trove-plans.js';

/** Metres within which an outpost winches a trove in or powers its lock, through rock too. */
export const WINCH_REACH = 18;
/** Metres within which the eel lies on its hoard. */
const COILS = 9;
/** Metres within which a creature works a lock. */
export const KEY_REACH = 14;
const UNLOCKING_SECONDS = 6;
/** Metres within which a player counts as trying a trove. */
const AT_HAND = 60;
const CHECK_TICKS = 8;

const creatureNear = (world: World, species: SpeciesName, point: ReadonlyVec3, within?: number): number | undefined =>
  creaturesNear(world, species, point, within).at(0)?.entity;

const isByOutpost = (world: World, point: ReadonlyVec3) => nearest(world, Outpost, point, WINCH_REACH).length > 0;

/** Offsets in metres, too far apart for one stream of bubbles. */
const ROOM: readonly ReadonlyVec3[] = [
  [0, 0.5, 0],
  [3, 1, 0],
  [-3, 1, 0],
  [0, 1, 3],
  [0, 1, -3],
];

const isDry = (world: World, point: ReadonlyVec3): boolean =>
  ROOM.filter((offset) => liquidAt(world, ...vec.add(point, offset))?.liquid === 'air').length >= ROOM.length - 1;

interface Trove {
  readonly entity: number;
  readonly kind: FindKind;
  readonly position: ReadonlyVec3;
}

/** The rock that is straight over a place, if any is. */
export const roofOver = (world: World, point: ReadonlyVec3): Vec3 | undefined =>
  raycast(world, above(point, 1), [0, 1, 0], -point[1])?.point;

/** A barrow's lenses that are in shade, or the bones or keys that are still in rock. */
export const coveredSpots = (world: World, { entity, kind }: Pick<Trove, 'entity' | 'kind'>): Vec3[] =>
  (store(world, Find).landmarks[entity]?.spots ?? []).filter((spot) =>
    kind === 'shaded' ? roofOver(world, spot) : densityAt(world, ...spot) >= 0,
  );

/** Metres from the middle of a pan within which a body lies in it, and the kilograms that tip it: all three of its weights. */
export const PAN = { reach: 3, load: 24_000 };

export const loadOn = (world: World, pan: ReadonlyVec3): number =>
  bodiesWithin(world, pan, PAN.reach).reduce((sum, body) => sum + massOf(world, body), 0);

/** What keeps a trove now, besides rock and liquid: `sky`, `lock`, `dark`, `weight`, `eel`, `flood`, `shade`, `balance`, `keys`, `bones` or `leviathan`. */
export function holdOn(world: World, { entity, kind, position }: Trove): string | undefined {
  const isLocked = store(world, Find).unlocked[entity] < 1;
  switch (kind) {
    case 'aloft':
      return position[1] > 0 ? 'sky' : undefined;
    case 'locked':
      return isLocked ? 'lock' : undefined;
    case 'unlit':
      return isLocked ? 'dark' : undefined;
    case 'heavy':
      return isByOutpost(world, position) ? undefined : 'weight';
    case 'coiled':
      return creatureNear(world, 'eel', position, COILS) === undefined ? undefined : 'eel';
    case 'flooded':
      return isLocked ? 'flood' : undefined;
    case 'shaded':
      return isLocked ? 'shade' : undefined;
    case 'scales':
      return isLocked ? 'balance' : undefined;
    case 'keyed':
      return isLocked ? 'keys' : undefined;
    case 'fossil':
      return isLocked ? 'bones' : undefined;
    case 'borne': {
      const bearer = creatureNear(world, 'leviathan', position);
      return bearer === undefined || store(world, Creature).mood[bearer] === 'stunned' ? undefined : 'leviathan';
    }
    default:
      return undefined;
  }
}

export function crumble(world: World, { crumbles }: Landmarks): void {
  if (crumbles) edit(world, { tool: 'paint', shape: 'box', material: 'chalk', ...crumbles });
}

export function spoilTroves(world: World, blast: ReadonlyVec3, radius: number): void {
  const { name, isSpoilt, landmarks } = store(world, Find);
  // As far as a blast tells on a seal.
  const isHit = (point: ReadonlyVec3) => vec.distance(point, blast) <= radius + SEAL_REACH;
  for (const { entity, position } of nearest(world, Find, blast)) {
    const { work = position, spots = [] } = landmarks[entity] ?? {};
    if (![position, work, ...spots].some(isHit)) continue;
    if (isTrove(name[entity]!)) isSpoilt[entity] = 1;
    crumble(world, landmarks[entity] ?? {});
  }
}

/** It trails over the back of the leviathan's head. */
function ride(world: World, trove: number): void {
  const bearer = creatureNear(world, 'leviathan', positionOf(world, trove));
  if (bearer === undefined) return;
  const back = vec.along(positionOf(world, bearer), headingOf(world, bearer), -HEAD_RADIUS);
  setPosition(world, above(back, HEAD_RADIUS + 2), trove);
}

/** A ray's charge, or the glow of a nautilus that is not shut. An outpost has both power and light. */
function isKeyNear(world: World, { kind, position }: Trove): boolean {
  const key =
    kind === 'shaded' ? undefined : creatureNear(world, kind === 'locked' ? 'ray' : 'nautilus', position, KEY_REACH);
  const isGiving = key !== undefined && (kind === 'locked' || store(world, Creature).mood[key] === 'calm');
  return isGiving || isByOutpost(world, position);
}

function unlock(world: World, trove: Trove, seconds: number): void {
  const [{ entity, kind, position }, { unlocked }] = [trove, store(world, Find)];
  if (unlocked[entity] === 1) return;
  if (kind === 'scales' && loadOn(world, store(world, Find).landmarks[entity]!.work!) >= PAN.load) unlocked[entity] = 1;
  if (kind === 'flooded' && isDry(world, position)) unlocked[entity] = 1;
  if (store(world, Find).landmarks[entity]?.spots && coveredSpots(world, trove).length === 0) unlocked[entity] = 1;
  if ((kind === 'locked' || kind === 'unlit' || kind === 'shaded') && isKeyNear(world, trove))
    unlocked[entity] = Math.min(1, unlocked[entity] + seconds / UNLOCKING_SECONDS);
  if (unlocked[entity] === 1) emit(world, FindFreed, { kind, position: [...position] });
}

/** Cubic metres a second. */
const SPRING_RATE = 20;
const SPRING_TICKS = 32;

/** A spring feeds a well's cistern until the cask is up, so that brine that was spilt is no loss. */
function feedCistern(world: World, { entity, position }: Trove): void {
  const { work: mouth, spring } = store(world, Find).landmarks[entity]!;
  if (world.tick % SPRING_TICKS !== 0 || position[1] > mouth![1] || liquidAt(world, ...spring!)) return;
  pour(world, { liquid: 'brine', at: spring!, volume: SPRING_RATE * SPRING_TICKS * TICK_SECONDS });
}

export const tendTroves = defineSystem({
  name: 'hadal:tendTroves',
  run(world) {
    if (!isExpedition(world)) return;
    const find = store(world, Find);
    for (const entity of query(world, [find])) {
      const kind = find.kind[entity]!;
      if (kind === 'borne') ride(world, entity);
      if (world.tick % CHECK_TICKS !== 0) continue;
      const position = positionOf(world, entity);
      if (playersNear(world, position, AT_HAND).length === 0) continue;
      find.tried[entity] += CHECK_TICKS * TICK_SECONDS;
      unlock(world, { entity, kind, position }, CHECK_TICKS * TICK_SECONDS);
      if (kind === 'well') feedCistern(world, { entity, kind, position });
    }
  },
});
