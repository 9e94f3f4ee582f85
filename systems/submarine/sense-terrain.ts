import { positionOf, velocityOf } from '../../components/pose.js';
import { Hull } from '../../components/submarine.js';
import { BaseTerrain } from '../../components/terrain.js';
import { defineSystem, query, resource, store, TICK_SECONDS } from '../../src/ecs/index.js';
import { boxAround } from '../../src/math/box.js';
import { along } from '../../src/math/vector.js';
import { checkTerrainIn } from '../terrain/queries.js';
import { colliderOf } from './place-submarine.js';

/** Metres beyond a hull that it and its drill read. */
const REACH = 5.4;

/** Samples the terrain first, so that a terrain function that throws does so before any state changes. */
export const senseTerrain = defineSystem({
  name: 'senseTerrain',
  readOnly: true,
  run(world) {
    if (resource(world, BaseTerrain).isPortable) return;
    for (const entity of query(world, [store(world, Hull)])) {
      const next = along(positionOf(world, entity), velocityOf(world, entity), TICK_SECONDS);
      checkTerrainIn(world, boxAround(next, colliderOf(world, entity).radius + REACH));
    }
  },
});
