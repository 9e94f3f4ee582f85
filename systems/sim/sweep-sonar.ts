import { FogOfWar, MAX_SONAR_RANGE, Sonar } from '../../components/sonar.js';
import { positionOf } from '../../components/submarine.js';
import { Ground } from '../../components/terrain.js';
import { defineSystem, resource, TICKS_PER_SECOND } from '../../src/ecs/index.js';
import { clamp, distance } from '../../src/math/vector.js';
import { FOG_CELL } from '../../src/sonar/fog.js';
import { advanceSweep, raysFor } from '../../src/sonar/sweep.js';
import { pingRays } from '../actions/sonar.js';

/** What has been seen stays "visible" for between one and two of these. */
const PERIOD_TICKS = 3 * TICKS_PER_SECOND;

/** Lifts the fog: a little way all round as the submarine travels, and much further behind a ping's front. */
export const sweepSonar = defineSystem({
  name: 'sweepSonar',
  run(world) {
    const fog = resource(world, FogOfWar);
    const ground = resource(world, Ground);
    const sonar = resource(world, Sonar);
    const position = positionOf(world);
    const isNewPeriod = world.tick % PERIOD_TICKS === 0;
    if (isNewPeriod) fog.beginPeriod();
    if (isNewPeriod || distance(position, sonar.lookedFrom) >= FOG_CELL) {
      sonar.lookedFrom = position;
      const rays = raysFor({ radius: clamp(sonar.sight, 1, MAX_SONAR_RANGE), above: FOG_CELL, below: FOG_CELL });
      advanceSweep(fog, ground, position, rays, new Uint8Array(rays.length / 4), 0, Infinity);
    }
    const { ping } = sonar;
    if (ping && !advanceSweep(fog, ground, ping.origin, pingRays(ping.range), ping.stopped, ping.steps, ping.steps++)) {
      sonar.ping = undefined;
    }
  },
});
