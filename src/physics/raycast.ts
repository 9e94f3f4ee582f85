import { along, dot, normalize, perAxis, scale, type ReadonlyVec3, type Vec3 } from '../math/vector.js';

export interface DensityReader {
  density(x: number, y: number, z: number): number;
}

export interface RayHit {
  readonly point: Vec3;
  /** Unit length, out of the rock. */
  readonly normal: Vec3;
  readonly distance: number;
}

/** Halvings of the last step, which is under a metre. */
const REFINEMENTS = 12;

/** Unit length, out of the rock; `otherwise` where the field is level. */
function surfaceNormal(ground: DensityReader, [x, y, z]: ReadonlyVec3, otherwise: Vec3): Vec3 {
  const outward: Vec3 = [
    ground.density(x - 0.5, y, z) - ground.density(x + 0.5, y, z),
    ground.density(x, y - 0.5, z) - ground.density(x, y + 0.5, z),
    ground.density(x, y, z - 0.5) - ground.density(x, y, z + 0.5),
  ];
  return dot(outward, outward) > 0 ? normalize(outward) : otherwise;
}

/**
 * The first rock along a ray. It looks wherever the ray passes from one cell to the next, which is where a thin wall
 * is densest, and halfway between.
 */
export function castRay(
  ground: DensityReader,
  from: ReadonlyVec3,
  direction: ReadonlyVec3,
  maxDistance: number,
): RayHit | undefined {
  const unit = normalize(direction);
  const isRock = (t: number) =>
    ground.density(from[0] + t * unit[0], from[1] + t * unit[1], from[2] + t * unit[2]) >= 0;
  const hitBetween = (water: number, rock: number): RayHit => {
    for (let n = 0; n < REFINEMENTS && water < rock; n++) {
      const middle = (water + rock) / 2;
      if (isRock(middle)) rock = middle;
      else water = middle;
    }
    const point = along(from, unit, rock);
    const backward = scale(unit, -1);
    // On a wall one sample thick the gradient spans both faces, and may point either way.
    const normal = surfaceNormal(ground, point, backward);
    return { point, normal: dot(normal, unit) > 0 ? backward : normal, distance: rock };
  };
  if (isRock(0)) return hitBetween(0, 0);

  const spacing = perAxis((axis) => 1 / Math.abs(unit[axis]));
  const nextCrossing = perAxis((axis) => {
    const withinCell = from[axis] - Math.floor(from[axis]);
    return unit[axis] === 0 ? Infinity : (unit[axis] > 0 ? 1 - withinCell : withinCell) * spacing[axis];
  });
  for (let reached = 0; reached < maxDistance;) {
    const axis =
      nextCrossing[0] < nextCrossing[1]
        ? nextCrossing[0] < nextCrossing[2]
          ? 0
          : 2
        : nextCrossing[1] < nextCrossing[2]
          ? 1
          : 2;
    const next = Math.min(nextCrossing[axis], maxDistance);
    const middle = (reached + next) / 2;
    if (isRock(middle)) return hitBetween(reached, middle);
    if (isRock(next)) return hitBetween(middle, next);
    nextCrossing[axis] += spacing[axis];
    reached = next;
  }
  return undefined;
}
