import {
  allPlayersOf,
  attach,
  defineSystem,
  densityAt,
  despawn,
  Drill,
  emit,
  liquidAt,
  playersOf,
  positionOf,
  raycast,
  resource,
  Sonar,
  stableId,
  store,
  vec,
  type World,
} from '../public.js';
import { Expedition, Find, FindTaken, HullState } from './components.js';
import { FINDS, LAST_FIND } from './find-plans.js';
import { findsLeft, type FindState } from './finds.js';

/** Metres from the submarine's centre at which a find is taken, and within which its liquid is watched. */
const REACH = 6;
const WATCHED = 40;
/** Liquid that is only sloshing, or has been pushed aside by rock, comes back sooner than this. */
const DRAINED_TICKS = 24;

/** Gives a player's submarine all that the logbook has earned. */
export function equip(world: World, player: number): void {
  attach(world, player, HullState);
  const [{ rating }, { range }, { radius }] = [store(world, HullState), store(world, Sonar), store(world, Drill)];
  for (const { name } of resource(world, Expedition).logbook) {
    const { hull = 0, sonar = 0, drill = 0 } = FINDS[name].reward;
    rating[player] = Math.max(rating[player], hull);
    range[player] = Math.max(range[player], sonar);
    radius[player] = Math.max(radius[player], drill);
  }
}

function take(world: World, player: number, { entity, name, position }: FindState): void {
  resource(world, Expedition).logbook.push({ name, tick: world.tick, depth: Math.round(-position[1]) });
  for (const each of allPlayersOf(world)) equip(world, each);
  despawn(world, entity);
  const { kind } = FINDS[name];
  emit(world, FindTaken, { entity: stableId(world, player), name, kind, position, isLast: name === LAST_FIND });
}

function isInReach(world: World, player: number, { position, range }: FindState): boolean {
  if (range > REACH || densityAt(world, ...position) >= 0) return false;
  const submarine = positionOf(world, player);
  return range < 1 || !raycast(world, submarine, vec.subtract(position, submarine), range);
}

function watchLiquid(world: World, { entity, name, position }: FindState): void {
  const { drainedTicks } = store(world, Find);
  const wasInLiquid = FINDS[name].kind === 'brine' || FINDS[name].kind === 'air';
  const isCovered = liquidAt(world, ...position) || (wasInLiquid && densityAt(world, ...position) >= 0);
  drainedTicks[entity] = isCovered ? 0 : Math.min(DRAINED_TICKS, drainedTicks[entity] + 1);
}

/** Takes a find that is near a player, in plain sight and in open sea. Every player gets what it earns. */
export const takeFinds = defineSystem({
  name: 'takeFinds',
  run(world) {
    const watched = new Set<number>();
    for (const player of playersOf(world)) {
      for (const find of findsLeft(world, player)) {
        if (find.range > WATCHED || find.isTooDeep) continue;
        if (!watched.has(find.entity)) watchLiquid(world, find);
        watched.add(find.entity);
        const isDrained = store(world, Find).drainedTicks[find.entity] === DRAINED_TICKS;
        if (isDrained && isInReach(world, player, find)) take(world, player, find);
      }
    }
  },
});
