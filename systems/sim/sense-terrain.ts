import { Sonar } from '../../components/sonar.js';
import { positionOf, velocityOf } from '../../components/submarine.js';
import { defineSystem, resource, TICK_SECONDS } from '../../src/ecs/index.js';
import { add, along, subtract, type Vec3 } from '../../src/math/vector.js';
import { checkTerrainIn } from '../actions/commands.js';

/** Metres: as far as the hull and the drill read. Sight reads further, but only across. */
const REACH = 7;

/** Meets a terrain function's failure before the tick has changed anything. */
export const senseTerrain = defineSystem({
  name: 'senseTerrain',
  readOnly: true,
  run(world) {
    const next = along(positionOf(world), velocityOf(world), TICK_SECONDS);
    const across = Math.max(REACH, resource(world, Sonar).sight + 1);
    const reach: Vec3 = [across, REACH, across];
    checkTerrainIn(world, { min: subtract(next, reach), max: add(next, reach) });
  },
});
