import { positionOf, spawnBody, velocityOf } from '../../app/index.js';
import { simulate } from './worlds.js';

export const GRAVITY = 9.8;
/** A floor at y = 0, with no submarine. Under the sky, unless `seaLevel` says otherwise. */
export const bare = (options = {}) =>
  simulate({ terrain: { density: { type: 'plane' } }, seaLevel: -1000, without: ['submarine', 'sonar'], ...options });

/** Spawns a body, and gives its entity with its live place and velocity. */
export function drop(sim, request) {
  const entity = spawnBody(sim.world, request);
  return {
    entity,
    get at() {
      return positionOf(sim.world, entity);
    },
    get velocity() {
      return velocityOf(sim.world, entity);
    },
  };
}

export const cube = (at, more = {}) => ({ shape: 'box', size: [1, 1, 1], at, ...more });
export const ball = (at, more = {}) => ({ shape: 'sphere', radius: 0.5, at, ...more });
export const untilAsleep = (sim, seconds = 30) =>
  sim.runUntil(() => sim.stats().awakeBodies === 0, { maxTicks: 64 * seconds });
