// Ray casts and point tests against the marching-cubes triangles that are drawn, computed a cell at a time.
// Interpolated density would not do: it differs from them inside a cell, and can miss a thin wall altogether.
import { along, dot, normalize, scale, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import type { BrickReader } from '../terrain/bricks.js';
import { ALL_ROCK, ALL_WATER, CellSurface, signPattern } from './cell-surface.js';

export interface RockReader extends BrickReader {
  density(x: number, y: number, z: number): number;
}

export interface RayHit {
  readonly point: Vec3;
  /** Unit length, out of the rock. */
  readonly normal: Vec3;
  /** Metres along the ray. */
  readonly distance: number;
}

/** The cosine of the most by which a smooth normal may lean from its triangle's. */
const LEAST_AGREEMENT = 0.5;

const surface = new CellSurface();

/** Whether a point is in rock or on its surface. */
export function isInRock(rock: BrickReader, x: number, y: number, z: number): boolean {
  const cellX = Math.floor(x);
  const cellY = Math.floor(y);
  const cellZ = Math.floor(z);
  const samples = rock.samplesAt(cellX, cellY, cellZ);
  const pattern = signPattern(samples, cellX, cellY, cellZ);
  if (pattern === ALL_WATER || pattern === ALL_ROCK) return pattern === ALL_ROCK;
  return surface.march(samples as Int16Array, pattern, cellX, cellY, cellZ).contains(x - cellX, y - cellY, z - cellZ);
}

/**
 * The t at which the ray (x, y, z) + t (dx, dy, dz) passes from water into rock; Infinity if that exceeds `limit`. It
 * visits each cell on its way (Amanatides and Woo's traversal), and reads no rock beyond the hit.
 */
export function findEntry(
  rock: BrickReader,
  x: number,
  y: number,
  z: number,
  dx: number,
  dy: number,
  dz: number,
  limit: number,
): number {
  let cellX = Math.floor(x) | 0;
  let cellY = Math.floor(y) | 0;
  let cellZ = Math.floor(z) | 0;
  let exitX = exitFrom(cellX, x, dx);
  let exitY = exitFrom(cellY, y, dy);
  let exitZ = exitFrom(cellZ, z, dz);
  for (let reached = 0; reached <= limit;) {
    const samples = rock.samplesAt(cellX, cellY, cellZ);
    const pattern = signPattern(samples, cellX, cellY, cellZ);
    if (pattern !== ALL_WATER && pattern !== ALL_ROCK) {
      // From where it enters the cell, so that neither a long ray nor a far place loses precision.
      const further = surface
        .march(samples as Int16Array, pattern, cellX, cellY, cellZ)
        .intersect(x - cellX + reached * dx, y - cellY + reached * dy, z - cellZ + reached * dz, dx, dy, dz, 1);
      if (further < Infinity) return reached + further <= limit ? Math.max(0, reached + further) : Infinity;
    }
    if (exitX <= exitY && exitX <= exitZ) {
      reached = exitX;
      exitX = exitFrom((cellX += dx > 0 ? 1 : -1), x, dx);
    } else if (exitY <= exitZ) {
      reached = exitY;
      exitY = exitFrom((cellY += dy > 0 ? 1 : -1), y, dy);
    } else {
      reached = exitZ;
      exitZ = exitFrom((cellZ += dz > 0 ? 1 : -1), z, dz);
    }
  }
  return Infinity;
}

/** The t at which a ray leaves a cell along one axis. */
const exitFrom = (cell: number, start: number, step: number): number =>
  step === 0 ? Infinity : ((step > 0 ? cell + 1 : cell) - start) / step;

/** The unit normal from the density's gradient, out of the rock. NaN where the density is constant. */
const smoothNormal = (rock: RockReader, [x, y, z]: ReadonlyVec3): Vec3 =>
  normalize([
    rock.density(x - 0.5, y, z) - rock.density(x + 0.5, y, z),
    rock.density(x, y - 0.5, z) - rock.density(x, y + 0.5, z),
    rock.density(x, y, z - 0.5) - rock.density(x, y, z + 0.5),
  ]);

/** The first rock along a ray. From inside rock, the hit is at distance 0. */
export function castRay(
  rock: RockReader,
  from: ReadonlyVec3,
  direction: ReadonlyVec3,
  maxDistance: number,
): RayHit | undefined {
  const unit = normalize(direction);
  if (isInRock(rock, from[0], from[1], from[2])) {
    const smooth = smoothNormal(rock, from);
    return { point: [...from], normal: dot(smooth, unit) <= 0 ? smooth : scale(unit, -1), distance: 0 };
  }
  const distance = findEntry(rock, from[0], from[1], from[2], unit[0], unit[1], unit[2], maxDistance);
  if (distance === Infinity) return undefined;
  const point = along(from, unit, distance);
  const flat = normalize([surface.normal[0], surface.normal[1], surface.normal[2]]);
  // On a wall one sample thick the gradient spans both faces, and may point any way.
  const smooth = smoothNormal(rock, point);
  return { point, normal: dot(smooth, flat) > LEAST_AGREEMENT && dot(smooth, unit) < 0 ? smooth : flat, distance };
}
