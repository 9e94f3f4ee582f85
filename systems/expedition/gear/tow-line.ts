import { bodiesWithin, despawn, entityOf, positionOf, stableId, store, tether, vec, type World } from '../../public.js';
import { equipmentOf } from '../base/upgrades.js';
import { Kit } from '../components.js';

export const isTowing = (world: World, player: number): boolean =>
  entityOf(world, store(world, Kit).line[player]) !== undefined;

export function cutLine(world: World, player: number): void {
  const { line } = store(world, Kit);
  if (isTowing(world, player)) despawn(world, entityOf(world, line[player])!);
  line[player] = 0;
}

/** The nearest body that the line reaches. */
function bodyToTow(world: World, player: number): number | undefined {
  const position = positionOf(world, player);
  const rangeTo = (body: number) => vec.distance(positionOf(world, body), position);
  return bodiesWithin(world, position, equipmentOf(world).line)
    .sort((a, b) => rangeTo(a) - rangeTo(b))
    .at(0);
}

/** Hooks the nearest body, or lets go of the one that is hooked. */
export function toggleLine(world: World, player: number): void {
  if (isTowing(world, player)) return cutLine(world, player);
  const body = bodyToTow(world, player);
  if (body !== undefined) store(world, Kit).line[player] = stableId(world, tether(world, body, player));
}
