import fc from 'fast-check';
import type { FlatMesh } from 'hadal/kernels';

export const SEEDED = { seed: 16, numRuns: 300 };

/** Grids whose samples are multiples of a quarter, so that many equal each other and the level 0. */
export const grids = (sample = fc.integer({ min: -8, max: 8 }).map((n) => n / 4)) =>
  fc.tuple(fc.integer({ min: 1, max: 13 }), fc.integer({ min: 1, max: 13 })).chain((size) => {
    const count = size[0] * size[1];
    const values = fc.array(sample, { minLength: count, maxLength: count }).map((list) => Float32Array.from(list));
    return fc.record({ size: fc.constant(size), values });
  });

export const sampled = ([width, height]: readonly number[], at: (x: number, y: number) => number): Float32Array =>
  Float32Array.from({ length: width * height }, (_, n) => at(n % width, Math.floor(n / width)));

export const pointsOf = (ring: ArrayLike<number>): number[][] =>
  Array.from({ length: ring.length / 2 }, (_, n) => [ring[2 * n], ring[2 * n + 1]]);

export function trianglesOf({ positions, indices }: FlatMesh): number[][][] {
  const points = pointsOf(positions);
  return Array.from({ length: indices.length / 3 }, (_, n) => [0, 1, 2].map((side) => points[indices[3 * n + side]]));
}

export const sidesOf = (polygon: number[][]) => polygon.map((from, n) => [from, polygon[(n + 1) % polygon.length]]);

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function area(polygon: number[][]): number {
  const [x, y] = polygon[0];
  return sum(sidesOf(polygon).map(([a, b]) => (a[0] - x) * (b[1] - y) - (b[0] - x) * (a[1] - y))) / 2;
}

/** How many times the polygons go counter-clockwise round a point. */
export function winding(polygons: number[][][], x: number, y: number): number {
  let turns = 0;
  for (const [[ax, ay], [bx, by]] of polygons.flatMap(sidesOf)) {
    if (ay > y !== by > y && ax + ((y - ay) / (by - ay)) * (bx - ax) > x) turns += by > ay ? 1 : -1;
  }
  return turns;
}
