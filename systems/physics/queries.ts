import { Awake, Body, SleepingBodies } from '../../components/body.js';
import { Transform } from '../../components/transform.js';
import { query, resource, stableId, store, type World } from '../../src/ecs/index.js';
import { boxAround, type Box } from '../../src/math/box.js';
import { along, distance, dot, normalize, subtract, type ReadonlyVec3, type Vec3 } from '../../src/math/vector.js';
import { Rigid } from '../../src/physics/bodies/rigid.js';
import { refuse } from '../../src/validation/parse.js';
import { checkPoint, raycast, type RockHit } from '../terrain/queries.js';
import { bodyStateOf } from './body-state.js';

/** Where a ray met a body. It is told from a hit on rock by its `entity`. */
export interface BodyHit extends Omit<RockHit, 'material'> {
  readonly entity: number;
}

/** Metres from a surface that count as on it, and the most steps that a ray takes toward one. */
const ON_SURFACE = 1e-5;
const MOST_STEPS = 256;

const [rigid, normal] = [new Rigid(), new Float64Array(3)];

/** Visits each body for which `isNear` holds of the ball around it, in order of stable id. Sleepers outside `bounds` cost nothing. */
function forEachNear(
  world: World,
  bounds: Box,
  isNear: (center: Vec3, reach: number) => boolean,
  visit: (body: Rigid) => void,
): void {
  const [state, { x, y, z }] = [bodyStateOf(world), store(world, Transform)];
  const sleepers = resource(world, SleepingBodies)
    .within(bounds)
    .map(({ entity }) => entity);
  const bodies = query(world, [store(world, Awake), store(world, Body)]).concat(sleepers);
  for (const entity of bodies.sort((a, b) => stableId(world, a) - stableId(world, b)))
    if (isNear([x[entity], y[entity], z[entity]], state.shapeOf(entity).reach)) visit(state.read(entity, false, rigid));
}

/** The bodies that have any part within `radius` of a point. */
export function bodiesWithin(world: World, center: ReadonlyVec3, radius: number): number[] {
  checkPoint('bodiesWithin', ...center);
  if (!(radius >= 0)) refuse('bodiesWithin', 'radius', radius, 'a number, 0 or more');
  const found: number[] = [];
  forEachNear(
    world,
    boxAround(center, radius),
    (middle, reach) => distance(middle, center) <= reach + radius,
    (body) => {
      if (body.distanceTo(...center, normal) <= radius) found.push(body.entity);
    },
  );
  return found;
}

/** As `raycast`, but a body in the way is hit too, and then the hit has its `entity`. The ray passes through `ignored`. */
export function raycastAll(
  world: World,
  from: ReadonlyVec3,
  direction: ReadonlyVec3,
  maxDistance = 256,
  ignored?: number,
): RockHit | BodyHit | undefined {
  let hit: RockHit | BodyHit | undefined = raycast(world, from, direction, maxDistance);
  const unit = normalize(direction);
  let [entering, leaving] = [0, 0];
  const isOnRay = (center: Vec3, reach: number) => {
    const nearest = dot(subtract(center, from), unit);
    [entering, leaving] = [Math.max(0, nearest - reach), Math.min(hit?.distance ?? maxDistance, nearest + reach)];
    return entering <= leaving && distance(center, along(from, unit, nearest)) <= reach;
  };
  const half = (hit?.distance ?? maxDistance) / 2;
  forEachNear(world, boxAround(along(from, unit, half), half), isOnRay, (body) => {
    // Each step goes as far as the surface is known to be. A piece of rock knows that only roughly.
    const longest = body.shape.kind === 'rock' ? 0.5 : Infinity;
    for (let run = entering, step = 0; body.entity !== ignored && run <= leaving && step < MOST_STEPS; step++) {
      const point = along(from, unit, run);
      const gap = body.distanceTo(...point, normal);
      if (gap < ON_SURFACE)
        return void (hit = { entity: body.entity, point, normal: [normal[0], normal[1], normal[2]], distance: run });
      const closing = -dot(unit, [normal[0], normal[1], normal[2]]);
      // A convex shape lies wholly behind its tangent plane.
      run += longest < Infinity ? Math.min(longest, gap) : closing > 0 ? gap / closing : Infinity;
    }
  });
  return hit;
}
