import { positionOf, velocityOf } from '../../components/pose.js';
import { FogOfWar, MAX_SONAR_RANGE, Sonar } from '../../components/sonar.js';
import { BaseTerrain, Ground } from '../../components/terrain.js';
import {
  defineSystem,
  query,
  resource,
  store,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  type World,
} from '../../src/ecs/index.js';
import { add, along, clamp, distance, subtract, type Vec3 } from '../../src/math/vector.js';
import { FOG_CELL } from '../../src/sonar/fog.js';
import { advanceSweep, raysFor } from '../../src/sonar/sweep.js';
import { checkTerrainIn } from '../terrain/queries.js';
import { pingRays } from './commands.js';

const sightOf = (world: World, entity: number): number => clamp(store(world, Sonar).sight[entity], 1, MAX_SONAR_RANGE);

/** What has been seen stays "visible" for between one and two runs of this. */
export const ageFog = defineSystem({
  name: 'hadal:ageFog',
  every: 3 * TICKS_PER_SECOND,
  run(world) {
    resource(world, FogOfWar).beginPeriod();
    const sonar = store(world, Sonar);
    for (const entity of query(world, [sonar])) sonar.lookedFrom[entity] = undefined;
  },
});

/** Samples what is in sight first, so that a terrain function that throws does so before any state changes. */
export const senseSight = defineSystem({
  name: 'hadal:senseSight',
  readOnly: true,
  run(world) {
    if (resource(world, BaseTerrain).isPortable) return;
    for (const entity of query(world, [store(world, Sonar)])) {
      const next = along(positionOf(world, entity), velocityOf(world, entity), TICK_SECONDS);
      const reach: Vec3 = [sightOf(world, entity) + 1, FOG_CELL + 1, sightOf(world, entity) + 1];
      checkTerrainIn(world, { min: subtract(next, reach), max: add(next, reach) });
    }
  },
});

/** Lifts the fog: a little way all round as a sonar travels, and much further behind its ping's front. */
export const sweepSonar = defineSystem({
  name: 'sweepSonar',
  run(world) {
    const fog = resource(world, FogOfWar);
    const ground = resource(world, Ground);
    const sonar = store(world, Sonar);
    for (const entity of query(world, [sonar])) {
      const [position, lookedFrom, ping] = [positionOf(world, entity), sonar.lookedFrom[entity], sonar.ping[entity]];
      if (!lookedFrom || distance(position, lookedFrom) >= FOG_CELL) {
        sonar.lookedFrom[entity] = position;
        const rays = raysFor({ radius: sightOf(world, entity), above: FOG_CELL, below: FOG_CELL });
        advanceSweep(fog, ground, position, rays, new Uint8Array(rays.length / 4), 0, Infinity);
      }
      if (
        ping &&
        !advanceSweep(fog, ground, ping.origin, pingRays(ping.range), ping.stopped, ping.steps, ping.steps++)
      ) {
        sonar.ping[entity] = undefined;
      }
    }
  },
});
