import type { ReadonlyVec3 } from '../math/vector.js';
import { memoize } from '../state/memoize.js';
import { compileTerrain } from './compile.js';
import { offshore, SHORES, TRENCH, type Zone } from './ocean-zones.js';

/** Worlds of different seeds may run side by side. */
const MAX_SEEDS = 16;
const offshoreSampler = memoize(
  MAX_SEEDS,
  (seed: number) => seed,
  (seed) => compileTerrain({ density: offshore, slope: 1 }, seed).sampler,
);

/** Only the trench goes deeper than this. */
const UNDER_THE_BASIN = -300;

function zoneOf(metresOffshore: number, y: number): Zone {
  if (y < UNDER_THE_BASIN || Math.abs(metresOffshore - TRENCH.middle) < TRENCH.halfWidth) return 'trench';
  if (metresOffshore < SHORES.kelpForest) return 'reef';
  if (metresOffshore < SHORES.caves) return 'kelpForest';
  return metresOffshore < SHORES.brineBasin ? 'caves' : 'brineBasin';
}

/** As `zoneAt`, and much quicker for many points. */
export function zonesAt(seed: number, points: readonly ReadonlyVec3[]): Zone[] {
  if (points.length === 0) return [];
  const metres = offshoreSampler(seed).valuesAt(points.flat());
  return points.map(([, y], n) => zoneOf(metres[n], y));
}

/** The zone of `ocean` that a point lies in or over. */
export const zoneAt = (seed: number, point: ReadonlyVec3): Zone => zonesAt(seed, [point])[0];
