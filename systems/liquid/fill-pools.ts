import { Liquids, Springs } from '../../components/liquid.js';
import { playersOf } from '../../components/player.js';
import { positionOf } from '../../components/pose.js';
import { defineResource, defineSystem, resource } from '../../src/ecs/index.js';
import { fillBasin } from '../../src/liquid/basin.js';
import { distance, perAxis, type Vec3 } from '../../src/math/vector.js';
import { LIQUID_DISTANCE } from './mesh-liquids.js';
import { springsNear } from './springs.js';

/** Metres from a player to a pool's site. The margin is for the camera, and for a pool that lies off its site. */
export const POOL_REACH = LIQUID_DISTANCE + 48;
/** A player's position is rounded to this many metres. Few pools come into reach in one such step. */
const LOOK_GRID = 2;

/** By player. A second look from one place finds nothing new, so no result depends on this. */
const LookedFrom = defineResource({ name: 'hadal:poolsLookedFrom', saved: false, create: (): Vec3[] => [] });

/** Brings the recipe's pools into being before any player is near enough to see them. */
export const fillPools = defineSystem({
  name: 'hadal:fillPools',
  run(world) {
    const lookedFrom = resource(world, LookedFrom);
    playersOf(world).forEach((player, n) => {
      const position = positionOf(world, player);
      const place = perAxis((axis) => LOOK_GRID * Math.round(position[axis] / LOOK_GRID));
      if (lookedFrom[n] && distance(lookedFrom[n], place) === 0) return;
      for (const { key, site, fluid, volume } of springsNear(world, 'pool', place, POOL_REACH)) {
        fillBasin(resource(world, Liquids), fluid, site, volume);
        resource(world, Springs).set(key, volume);
      }
      lookedFrom[n] = place;
    });
  },
});
