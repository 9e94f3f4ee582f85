import {
  bodiesWithin,
  densityAt,
  findPlayer,
  has,
  liquidAt,
  positionOf,
  query,
  stableId,
  store,
  vec,
  type Vec3,
  type World,
} from '../../public.js';
import { hullStateOf, isExpedition } from '../components.js';
import { isInSight } from '../places.js';
import { ECHO, Find, Seal, Wreck, type Landmarks } from './components.js';
import type { FindKind, FindName } from './plans.js';
import { isTrove } from './trove-plans.js';
import { holdOn } from './troves.js';

export interface FindState {
  readonly entity: number;
  readonly name: FindName;
  readonly kind: FindKind;
  readonly position: Vec3;
  /** Metres from the submarine. */
  readonly range: number;
  readonly echo: number;
  /** Below the hull's rating, and so not to be had yet. */
  readonly isTooDeep: boolean;
  readonly landmarks: Landmarks;
}

/** The finds and troves not yet taken, from the reef down, as a player's submarine sees them. There are none in Sandbox. */
export function prizesLeft(world: World, player = findPlayer(world)): FindState[] {
  if (!isExpedition(world) || player === undefined) return [];
  const find = store(world, Find);
  const submarine = positionOf(world, player);
  const { rating } = hullStateOf(world, player);
  return Array.from(query(world, [find]), (entity) => {
    const position = positionOf(world, entity);
    const [name, kind, echo] = [find.name[entity]!, find.kind[entity]!, find.echo[entity]];
    const range = vec.distance(position, submarine);
    const landmarks = find.landmarks[entity] ?? {};
    return { entity, name, kind, position, echo, range, isTooDeep: -position[1] > rating, landmarks };
  });
}

/** Those that lead to the ending, or a contract's. */
export const findsLeft = (world: World, player = findPlayer(world)): FindState[] =>
  prizesLeft(world, player).filter(({ name }) => !isTrove(name));

/** The same for the troves, which are optional. */
export const trovesLeft = (world: World, player = findPlayer(world)): FindState[] =>
  prizesLeft(world, player).filter(({ name }) => isTrove(name));

/** Metres from its entrance beyond which a find has been carried out of its housing. */
const STRAYED = 100;

/** Where to make for: its entrance, if it has one and sonar has shown that. */
export const wayTo = ({ position, echo, landmarks: { entrance } }: FindState): Vec3 =>
  echo === ECHO.located && entrance && vec.distance(entrance, position) < STRAYED ? entrance : position;

/** Metres within which a find that has been heard takes over from the next in order. */
const DETOUR = 30;

/** The find to head for. It goes by order rather than distance, so that the bearing does not swing between two. */
export function nextFind(world: World, player = findPlayer(world)): FindState | undefined {
  const heard = findsLeft(world, player).filter(({ echo, isTooDeep }) => echo !== ECHO.none && !isTooDeep);
  return heard.find(({ range }) => range < DETOUR) ?? heard[0];
}

/** The wreck whose hatch is still shut on a find. */
export const wreckHolding = (world: World, find: number): number | undefined =>
  query(world, [store(world, Wreck)]).find((wreck) => store(world, Wreck).find[wreck] === stableId(world, find));

/** Metres from a geode within which a loose boulder may yet break it. */
const FALLING_REACH = 20;

export const isBoulderFalling = (world: World, { position, landmarks: { load } }: FindState): boolean =>
  load !== undefined && densityAt(world, ...load) < 0 && bodiesWithin(world, position, FALLING_REACH).length > 0;

/** Offsets in metres. A pool that runs out through a hole under a find dips there long before it is gone, and leaves puddles. */
const AROUND: readonly Vec3[] = [
  [7, 0, 0],
  [-7, 0, 0],
  [0, 0, 7],
  [0, 0, -7],
];

function liquidOver(world: World, { kind, position }: FindState): string | undefined {
  // The one floats in brine, and the other is taken in air.
  if (kind === 'well' || kind === 'flooded') return undefined;
  const isBrine = (offset: Vec3) => liquidAt(world, ...vec.add(position, offset))?.liquid === 'brine';
  return kind === 'brine' && AROUND.filter(isBrine).length > AROUND.length / 2
    ? 'brine'
    : liquidAt(world, ...position)?.liquid;
}

/** Ticks clear of liquid that free a find: liquid that is only sloshing, or was pushed aside by rock, comes back sooner. */
const DRAINED_TICKS = 24;
/** Ticks in air, in all, that give a mute find its voice. Bubbles will do, if its jar is broken. */
const AIRED_TICKS = 192;

/** Call it once a tick while a player is near. Gives whether the find's liquid lets it be taken. */
export function watchLiquid(world: World, find: FindState): boolean {
  const [{ entity, kind, position }, { drainedTicks }] = [find, store(world, Find)];
  const liquid = liquidOver(world, find);
  const needed = kind === 'mute' ? AIRED_TICKS : DRAINED_TICKS;
  // Rock that was put over a pool may be hiding it.
  const isCovered = liquid || ((kind === 'brine' || kind === 'air') && densityAt(world, ...position) >= 0);
  if (kind === 'mute' ? liquid === 'air' : !isCovered)
    drainedTicks[entity] = Math.min(needed, drainedTicks[entity] + 1);
  else if (kind !== 'mute') drainedTicks[entity] = 0;
  return drainedTicks[entity] === needed;
}

/**
 * What stands between a player and a find now, whatever did at first: `crust`, `fire ice`, `wreck`, `sea` for one that needs
 * air, a liquid's name, `rock`, or one of those that `holdOn` gives.
 */
export function obstacleTo(world: World, find: FindState, player: number): string | undefined {
  const { entity, kind, position } = find;
  const isBuried = densityAt(world, ...position) >= 0;
  if (isBuried && has(world, entity, Seal)) return store(world, Seal).material[entity];
  if (wreckHolding(world, entity) !== undefined) return 'wreck';
  const hold = holdOn(world, find);
  if (hold || kind === 'heavy') return hold;
  if (isBuried) return 'rock';
  if (kind === 'mute' && store(world, Find).drainedTicks[entity] < AIRED_TICKS) return 'sea';
  const liquid = kind === 'mute' ? undefined : liquidOver(world, find);
  if (liquid) return liquid;
  return isInSight(world, positionOf(world, player), position) ? undefined : 'rock';
}
