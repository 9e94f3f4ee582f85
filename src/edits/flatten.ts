import { along, dot, length, perAxis, scale, type ReadonlyVec3 } from '../math/vector.js';
import { STEPS_TO_CLAMP } from '../terrain/sampling.js';
import { roundEdit, type Edit } from './edit.js';
import type { EditedTerrain } from './edited-terrain.js';

/** The cosine of the angle, about 11 degrees, within which ground counts as lying along the plane. */
const ALIGNED = 0.98;
/** Steepness is rounded to this many steps a unit, so that it does not drift from one use to the next. */
const STEPS = 32;
const LEAST_STEEPNESS = 0.25;
const MOST_STEEPNESS = 4;

/**
 * Where the ground already lies on the plane, scales the normal to the steepness of the field there. The soft edge
 * mixes the plane's field with the ground's, and an uneven mix of two steepnesses would move a surface that both share.
 */
export function matchSteepness(ground: EditedTerrain, edit: Edit): Edit {
  const { clamp, stepsPerMetre } = ground.terrain;
  const depthAt = (point: ReadonlyVec3) => (ground.density(...point) * STEPS_TO_CLAMP) / (clamp * stepsPerMetre);
  const middle = perAxis((axis) => (edit.from[axis] + edit.to[axis]) / 2);
  const fall = perAxis((axis) => {
    const way = perAxis((other) => Number(other === axis));
    return (depthAt(along(middle, way, -0.25)) - depthAt(along(middle, way, 0.25))) / 0.5;
  });
  const steepness = dot(fall, edit.normal);
  const isOnPlane = Math.abs(depthAt(middle)) < steepness / 2 && steepness > ALIGNED * length(fall);
  if (!isOnPlane || steepness < LEAST_STEEPNESS || steepness > MOST_STEEPNESS) return edit;
  return roundEdit({ ...edit, normal: scale(edit.normal, Math.round(steepness * STEPS) / STEPS) });
}
