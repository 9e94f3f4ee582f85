import { Liquids } from '../../components/liquid.js';
import { playersOf } from '../../components/player.js';
import { positionOf } from '../../components/pose.js';
import { resumeTask, type SteppedTask } from '../../src/ecs/frame-budget.js';
import { defineResource, defineSystem, resource } from '../../src/ecs/index.js';
import { searchBasin } from '../../src/liquid/basin.js';
import { distance, type Vec3 } from '../../src/math/vector.js';
import { POOL_REACH } from './fill-pools.js';
import { springsNear } from './springs.js';

/** Metres before a pool appears at which its basin is read, and that a player travels between looks for more. */
const LEAD = 28;
const LOOK_SPACING = 4;

const Prefetched = defineResource({
  name: 'prefetchedPools',
  saved: false,
  create: () => ({ pools: new Set<string>(), lookedFrom: new Map<number, Vec3>() }),
});

const searchBasins: SteppedTask = {
  share: 0.02,
  *begin(world) {
    const { pools, lookedFrom } = resource(world, Prefetched);
    const places = playersOf(world).map((player) => positionOf(world, player));
    for (const [n, place] of places.entries()) {
      if (lookedFrom.has(n) && distance(lookedFrom.get(n)!, place) < LOOK_SPACING) continue;
      lookedFrom.set(n, place);
      for (const { key, site, fluid, volume } of springsNear(world, 'pool', place, POOL_REACH + LEAD)) {
        if (pools.has(key)) continue;
        pools.add(key);
        yield;
        yield* searchBasin(resource(world, Liquids), fluid, site, volume);
      }
    }
  },
};

/** Reads the rock of pools that are about to appear. Reading a basin all in one tick would drop a frame. */
export const prefetchPools = defineSystem({
  name: 'hadal:prefetchPools',
  run: (world) => resumeTask(world, searchBasins),
});
