import { positionOf, velocityOf } from '../../components/submarine.js';
import { defineSystem, TICK_SECONDS } from '../../src/ecs/index.js';
import { boxAround } from '../../src/math/box.js';
import { along } from '../../src/math/vector.js';
import { checkTerrainIn } from '../actions/commands.js';

/** Metres: as far as the hull and the drill read. */
const REACH = 7;

/** Meets a terrain function's failure before the tick has changed anything. */
export const senseTerrain = defineSystem({
  name: 'senseTerrain',
  readOnly: true,
  run(world) {
    checkTerrainIn(world, boxAround(along(positionOf(world), velocityOf(world), TICK_SECONDS), REACH));
  },
});
