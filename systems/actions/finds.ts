import { ECHO, Expedition, Find, HullState } from '../../components/expedition.js';
import { positionOf } from '../../components/submarine.js';
import { query, resource, store, type World } from '../../src/ecs/index.js';
import type { FindName } from '../../src/expedition/finds.js';
import { distance, type Vec3 } from '../../src/math/vector.js';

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

/** Those not yet taken, from the reef down. There are none in Sandbox. */
export function findsLeft(world: World): FindState[] {
  if (!isExpedition(world)) return [];
  const find = store(world, Find);
  const submarine = positionOf(world);
  const { rating } = resource(world, HullState);
  return Array.from(query(world, [find]), (entity) => {
    const position: Vec3 = [find.x[entity], find.y[entity], find.z[entity]];
    const [name, echo] = [find.name[entity]!, find.echo[entity]];
    return { entity, name, position, echo, range: distance(position, submarine), isTooDeep: -position[1] > rating };
  });
}

/** Metres within which a find that has been heard takes over from the next in order. */
const DETOUR = 30;

/** The find to head for. It goes by order rather than distance, so that the bearing does not swing between two. */
export function nextFind(world: World): FindState | undefined {
  const heard = findsLeft(world).filter(({ echo, isTooDeep }) => echo !== ECHO.none && !isTooDeep);
  return heard.find(({ range }) => range < DETOUR) ?? heard[0];
}
