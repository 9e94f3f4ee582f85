import { along, distance, dot, perAxis, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import { seededRandom } from '../math/random.js';
import { WORLD_REACH } from '../validation/fields.js';
import type { DensityFunction } from './nodes/function.js';

const PROBES = 24;
const NEWTON_STEPS = 40;

const snap = (point: ReadonlyVec3): Vec3 => perAxis((axis) => Math.round(point[axis]));

/** Whole-metre points at distances from 2 m to 2 km. */
export function probePoints(count: number): Vec3[] {
  const random = seededRandom(0, 'probes');
  return Array.from({ length: count }, (_, n) => snap(perAxis(() => (2 * random() - 1) * (2 << (n % 11)))));
}

function nearestPowerOfTwo(value: number): number {
  let power = 1;
  while (power * Math.SQRT2 < value) power *= 2;
  while (power > value * Math.SQRT2) power /= 2;
  return power;
}

/**
 * How fast a field changes across its surface, in units a metre, to a power of two. Samples are clamped and rounded,
 * so they must be scaled by this or a steep field turns blocky and a shallow one loses its shape.
 * `density` is asked on whole metres only, and gives NaN where it has no answer.
 */
export function measureSlope(density: DensityFunction): number {
  const at = (point: ReadonlyVec3) => density(...point);
  const gradient = ([x, y, z]: ReadonlyVec3): Vec3 => [
    (density(x + 1, y, z) - density(x - 1, y, z)) / 2,
    (density(x, y + 1, z) - density(x, y - 1, z)) / 2,
    (density(x, y, z + 1) - density(x, y, z - 1)) / 2,
  ];
  const steepness = (point: ReadonlyVec3) => Math.sqrt(dot(gradient(point), gradient(point)));

  const bisect = (rock: Vec3, water: Vec3): Vec3 => {
    if (distance(rock, water) < 2) return rock;
    const middle = snap(perAxis((axis) => (rock[axis] + water[axis]) / 2));
    return at(middle) >= 0 ? bisect(middle, water) : bisect(rock, middle);
  };
  /** Newton's method, which finds a surface that no probe lies beyond. */
  const descend = (start: Vec3): Vec3[] => {
    let point = start;
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const uphill = gradient(point);
      const next = snap(along(point, uphill, -at(point) / dot(uphill, uphill)));
      if (!next.every((part) => Math.abs(part) <= WORLD_REACH)) return [];
      if (distance(next, point) <= 1) return [next];
      if (at(next) >= 0 !== at(point) >= 0) return [at(point) >= 0 ? bisect(point, next) : bisect(next, point)];
      point = next;
    }
    return [];
  };

  const probes = probePoints(PROBES);
  const rocks = probes.filter((point) => at(point) >= 0);
  const waters = probes.filter((point) => at(point) < 0);
  const onSurface = [
    ...probes.flatMap(descend),
    ...rocks.flatMap((rock, n) => (waters.length ? [bisect(rock, waters[n % waters.length])] : [])),
  ];
  const usable = (sizes: number[]) => sizes.filter((size) => size > 1e-90 && size < 1e90).sort((a, b) => a - b);
  const slopes = usable(onSurface.map(steepness));
  const sizes = slopes.length ? slopes : usable(probes.map((point) => steepness(point) || Math.abs(at(point))));
  return nearestPowerOfTwo(sizes[sizes.length >> 1] ?? 1);
}
