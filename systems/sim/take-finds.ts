import { Expedition, Find, FindTaken, HullState } from '../../components/expedition.js';
import { Sonar } from '../../components/sonar.js';
import { Drill, playerOf, positionOf } from '../../components/submarine.js';
import { defineSystem, despawn, emit, resource, store, type World } from '../../src/ecs/index.js';
import { FINDS, LAST_FIND } from '../../src/expedition/finds.js';
import { subtract } from '../../src/math/vector.js';
import { findsLeft, type FindState } from '../actions/finds.js';
import { liquidAt } from '../actions/liquids.js';
import { densityAt, raycast } from '../actions/raycast.js';

/** Metres from the submarine's centre at which a find is taken, and within which its liquid is watched. */
const REACH = 6;
const WATCHED = 40;
/** Liquid that is only sloshing, or has been pushed aside by rock, comes back sooner than this. */
const DRAINED_TICKS = 24;

function take(world: World, { entity, name, position }: FindState): void {
  const { kind, reward } = FINDS[name];
  const [hull, sonar, { radius }] = [resource(world, HullState), resource(world, Sonar), store(world, Drill)];
  const player = playerOf(world);
  hull.rating = Math.max(hull.rating, reward.hull ?? 0);
  sonar.range = Math.max(sonar.range, reward.sonar ?? 0);
  radius[player] = Math.max(radius[player], reward.drill ?? 0);
  resource(world, Expedition).logbook.push({ name, tick: world.tick, depth: Math.round(-position[1]) });
  despawn(world, entity);
  emit(world, FindTaken, { name, kind, position, isLast: name === LAST_FIND });
}

function isInReach(world: World, { position, range }: FindState): boolean {
  if (range > REACH || densityAt(world, ...position) >= 0) return false;
  const submarine = positionOf(world);
  return range < 1 || !raycast(world, submarine, subtract(position, submarine), range);
}

/** Takes a find that is near, in plain sight and in open sea, and fits what it earns. */
export const takeFinds = defineSystem({
  name: 'takeFinds',
  run(world) {
    for (const find of findsLeft(world)) {
      if (find.range > WATCHED || find.isTooDeep) continue;
      const { drainedTicks } = store(world, Find);
      const { entity, name, position } = find;
      const wasInLiquid = FINDS[name].kind === 'brine' || FINDS[name].kind === 'air';
      const isCovered = liquidAt(world, ...position) || (wasInLiquid && densityAt(world, ...position) >= 0);
      drainedTicks[entity] = isCovered ? 0 : Math.min(DRAINED_TICKS, drainedTicks[entity] + 1);
      if (drainedTicks[entity] === DRAINED_TICKS && isInReach(world, find)) take(world, find);
    }
  },
});
