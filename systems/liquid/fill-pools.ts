import { Liquids, Springs } from '../../components/liquid.js';
import { playersOf } from '../../components/player.js';
import { positionOf } from '../../components/pose.js';
import { defineResource, defineSystem, resource, type World } from '../../src/ecs/index.js';
import { fillBasin } from '../../src/liquid/basin.js';
import { distance, perAxis, type Vec3 } from '../../src/math/vector.js';
import { LIQUID_DISTANCE } from './mesh-liquids.js';
import { springsNear } from './springs.js';

/** Metres from a player to a pool's site. The margin is for the camera, and for a pool that lies off its site. */
export const POOL_REACH = LIQUID_DISTANCE + 48;
/** Metres within which a pool is filled at once. Further ones take turns, so that an arrival costs no long tick. */
const NEAR = 112;
/** The further sites that are tried for a player in one tick, nearest first. Most hold no pool, and cost little. */
const SITES_PER_TICK = 4;
/** A player's position is rounded to this many metres. Few pools come into reach in one such step. */
const LOOK_GRID = 2;

/** By player: a place from which no pool is left to fill. No result depends on this. */
const LookedFrom = defineResource({ name: 'hadal:poolsLookedFrom', saved: false, create: (): Vec3[] => [] });

/** Gives whether it came to the last of them. */
function fillAround(world: World, place: Vec3): boolean {
  const waiting = [...springsNear(world, 'pool', place, POOL_REACH)]
    .map((spring) => ({ ...spring, range: distance(spring.site, place) }))
    .sort((a, b) => a.range - b.range);
  let turns = SITES_PER_TICK;
  for (const { key, site, fluid, volume, range } of waiting) {
    if (turns === 0) return false;
    const isFilled = fillBasin(resource(world, Liquids), fluid, site, volume);
    resource(world, Springs).set(key, volume);
    if (range > NEAR) turns = isFilled ? 0 : turns - 1;
  }
  return true;
}

/** Brings the recipe's pools into being before any player is near enough to see them. */
export const fillPools = defineSystem({
  name: 'hadal:fillPools',
  run(world) {
    const lookedFrom = resource(world, LookedFrom);
    playersOf(world).forEach((player, n) => {
      const position = positionOf(world, player);
      const place = perAxis((axis) => LOOK_GRID * Math.round(position[axis] / LOOK_GRID));
      if (lookedFrom[n] && distance(lookedFrom[n], place) === 0) return;
      if (fillAround(world, place)) lookedFrom[n] = place;
    });
  },
});
