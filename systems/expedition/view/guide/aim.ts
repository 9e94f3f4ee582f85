import { shownPose, turnBetween } from '../../../public-view.js';
import { vec, type ReadonlyVec3, type World } from '../../../public.js';

/** Metres by which a course may pass a find: half of the distance from which one is taken. */
const NEAR_MISS = 3;
/** Radians that are not worth correcting yet. */
const SLACK = 0.25;

/** The turns in radians, to the right and upward, that would point the nose at a place; 0 for one that is needless. */
export function turnsToward(world: World, place: ReadonlyVec3): { right: number; up: number } {
  const { position, yaw, pitch } = shownPose(world);
  const [x, y, z] = vec.subtract(place, position);
  const level = Math.hypot(x, z);
  const needed = (turn: number, reach: number) =>
    Math.abs(turn) > SLACK && reach * Math.min(1, Math.abs(turn)) > NEAR_MISS ? turn : 0;
  return {
    right: needed(turnBetween(yaw, Math.atan2(x, -z)), level),
    up: needed(Math.atan2(y, level) - pitch, Math.hypot(level, y)),
  };
}
