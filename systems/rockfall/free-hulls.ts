import { positionOf, setPosition, setVelocity } from '../../components/pose.js';
import { Hull } from '../../components/submarine.js';
import { isDeclared, query, store, type World } from '../../src/ecs/index.js';
import { axesOf } from '../../src/math/rotation.js';
import { along, distance, dot, subtract, type ReadonlyVec3 } from '../../src/math/vector.js';
import { DIRECTIONS } from '../../src/physics/open-water.js';
import { rotationOf } from '../physics/bodies.js';
import { bodyStateOf } from '../physics/body-state.js';
import { colliderOf } from '../submarine/place-submarine.js';

/** Gaps between a hull and a piece, in metres. */
export const [TOUCHING, CRUSHING] = [0.3, -0.5];
/** Metres that a hull is moved, at most. */
const FURTHEST = 48;

/** Moves each hull whose gap from a piece is less than this to the nearest water that is clear of the piece. */
export function freeHulls(world: World, piece: number, leastGap: number): void {
  if (!isDeclared(world, Hull)) return;
  const [center, shape] = [positionOf(world, piece), bodyStateOf(world).shapeOf(piece)];
  for (const hull of query(world, [store(world, Hull)])) {
    const [start, collider] = [positionOf(world, hull), colliderOf(world, hull)];
    if (distance(start, center) > shape.reach + collider.radius) continue;
    const [[x, y, z], normal] = [axesOf(rotationOf(world, piece)), new Float64Array(3)];
    const gapAt = (place: ReadonlyVec3): number => {
      const offset = subtract(place, center);
      const metres = shape.distance(dot(offset, x), dot(offset, y), dot(offset, z), normal);
      return metres - collider.radius;
    };
    if (gapAt(start) >= leastGap) continue;
    // Not straight under it, where it would be caught again.
    const isClear = (place: ReadonlyVec3) =>
      [0, 1, 2].every((radii) => gapAt(along(place, [0, collider.radius, 0], radii)) > TOUCHING) &&
      collider.fits(place);
    for (let metres = 1; metres <= FURTHEST; metres++) {
      const aside = DIRECTIONS.map((direction) => along(start, direction, metres)).find(isClear);
      if (!aside) continue;
      setPosition(world, aside, hull);
      setVelocity(world, [0, 0, 0], hull);
      break;
    }
  }
}
