import { forEachCell, boxAround } from '../math/box.js';
import { along, normalize, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import type { BrickReader } from '../terrain/bricks.js';
import type { SphereCollider } from './sphere-collider.js';
import { isInRock } from './raycast.js';

/** Toward the 26 neighbours of a cell, highest first, since open water is usually above. */
export const DIRECTIONS: Vec3[] = [];
forEachCell(boxAround([0, 0, 0], 1), 1, (...offset) => {
  if (offset.some(Boolean)) DIRECTIONS.push(normalize(offset));
});
DIRECTIONS.sort((a, b) => b[1] - a[1]);

/** A place near `start`, and within about `maxDistance` of it, where the hull fits. */
export function findOpenWater(
  ground: BrickReader,
  hull: SphereCollider,
  start: ReadonlyVec3,
  maxDistance: number,
): Vec3 | undefined {
  const tryAt = (point: ReadonlyVec3) => (isInRock(ground, ...point) ? undefined : hull.settle(point));
  let found = tryAt(start);
  for (let distance = 1; !found && distance <= maxDistance; distance += Math.ceil(distance / 8)) {
    for (const direction of DIRECTIONS) found ??= tryAt(along(start, direction, distance));
  }
  return found;
}
