import { findPlayer, positionOf, query, resource, store, vec, type Vec3, type World } from '../public.js';
import { ECHO, Expedition, Find, hullStateOf } from './components.js';
import type { FindName } from './find-plans.js';

export const isExpedition = (world: World): boolean => resource(world, Expedition).mode === 'expedition';

export interface FindState {
  readonly entity: number;
  readonly name: FindName;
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
    const [name, echo] = [find.name[entity]!, find.echo[entity]];
    return { entity, name, position, echo, range: vec.distance(position, submarine), isTooDeep: -position[1] > rating };
  });
}

/** Metres within which a find that has been heard takes over from the next in order. */
const DETOUR = 30;

/** The find to head for. It goes by order rather than distance, so that the bearing does not swing between two. */
export function nextFind(world: World, player = findPlayer(world)): FindState | undefined {
  const heard = findsLeft(world, player).filter(({ echo, isTooDeep }) => echo !== ECHO.none && !isTooDeep);
  return heard.find(({ range }) => range < DETOUR) ?? heard[0];
}
