import { Sonar } from '../../components/sonar.js';
import { positionOf, velocityOf } from '../../components/submarine.js';
import { Ground } from '../../components/terrain.js';
import { defineSystem, resource, TICK_SECONDS, TICKS_PER_SECOND } from '../../src/ecs/index.js';
import { add, along, subtract, type Vec3 } from '../../src/math/vector.js';
import { checkTerrainIn } from '../actions/commands.js';

/** Metres: as far as the hull and the drill read. Sight reads further, but only across. */
const REACH = 7;
/** So rock that nothing reads is forgotten after about a minute. */
const AGEING_TICKS = 8 * TICKS_PER_SECOND;

/** Ages the brick cache, and samples the terrain so that a function that throws does so before any state changes. */
export const senseTerrain = defineSystem({
  name: 'senseTerrain',
  readOnly: true,
  run(world) {
    if (world.tick % AGEING_TICKS === 0) resource(world, Ground).bricks.age();
    const next = along(positionOf(world), velocityOf(world), TICK_SECONDS);
    const across = Math.max(REACH, resource(world, Sonar).sight + 1);
    const reach: Vec3 = [across, REACH, across];
    checkTerrainIn(world, { min: subtract(next, reach), max: add(next, reach) });
  },
});
