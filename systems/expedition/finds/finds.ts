import {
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
import { ECHO, Find, Seal, Wreck } from './components.js';
import type { FindKind, FindName } from './plans.js';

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
}

/** Those not yet taken, from the reef down, as a player's submarine sees them. There are none in Sandbox. */
export function findsLeft(world: World, player = findPlayer(world)): FindState[] {
  if (!isExpedition(world) || player === undefined) return [];
  const find = store(world, Find);
  const submarine = positionOf(world, player);
  const { rating } = hullStateOf(world, player);
  return Array.from(query(world, [find]), (entity) => {
    const position = positionOf(world, entity);
    const [name, kind, echo] = [find.name[entity]!, find.kind[entity]!, find.echo[entity]];
    const range = vec.distance(position, submarine);
    return { entity, name, kind, position, echo, range, isTooDeep: -position[1] > rating };
  });
}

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

/** Whether a find is in the fluid that it can be taken from: air for one that is mute under water, and else the sea. */
export function isInRightFluid(world: World, { kind, position }: FindState): boolean {
  const liquid = liquidAt(world, ...position)?.liquid;
  if (kind === 'mute') return liquid === 'air';
  // Rock that was put over a pool may be hiding it.
  return !liquid && !((kind === 'brine' || kind === 'air') && densityAt(world, ...position) >= 0);
}

/**
 * What stands between a player and a find now, whatever did at first: `crust`, `fire ice`, `wreck`, `sea` for one that needs
 * air, a liquid's name, or `rock`.
 */
export function obstacleTo(world: World, find: FindState, player: number): string | undefined {
  const { entity, kind, position } = find;
  const isBuried = densityAt(world, ...position) >= 0;
  if (isBuried && has(world, entity, Seal)) return store(world, Seal).material[entity];
  if (wreckHolding(world, entity) !== undefined) return 'wreck';
  if (isBuried) return 'rock';
  if (!isInRightFluid(world, find)) return kind === 'mute' ? 'sea' : liquidAt(world, ...position)?.liquid;
  return isInSight(world, positionOf(world, player), position) ? undefined : 'rock';
}
