import { playerOf } from '../../components/player.js';
import { headingOf, positionOf, velocityOf } from '../../components/pose.js';
import { TOP_SPEED } from '../../components/submarine.js';
import { Transform } from '../../components/transform.js';
import { store, type World } from '../../src/ecs/index.js';
import { atan2, wrapAngle } from '../../src/math/trigonometry.js';
import { along, clamp, length, subtract, type ReadonlyVec3 } from '../../src/math/vector.js';

/** Control for each radian off course. */
const TURN_GAIN = 3;
/** Seconds. Steering from where the submarine is about to be makes it slow down in time. */
const LOOK_AHEAD = 0.5;
/** Metres from the target within which lift eases off. */
const LIFT_RANGE = 4;

/** The controls that a pilot would hold now to reach a point in a straight line. It does not avoid rock. */
export function controlsToward(world: World, target: ReadonlyVec3, entity = playerOf(world)) {
  const { yaw, pitch } = store(world, Transform);
  const [x, y, z] = subtract(target, along(positionOf(world, entity), velocityOf(world, entity), LOOK_AHEAD));
  const [noseX, , noseZ] = headingOf(world, entity);
  const level = length([x, 0, z]);
  const yawError = wrapAngle(atan2(x, -z) - yaw[entity]);
  const ahead = x * noseX + z * noseZ;
  return {
    yaw: clamp(yawError * TURN_GAIN, -1, 1),
    // The nose stays level for the last few metres, where the bearing swings wildly; lift does the rest.
    pitch: clamp((atan2(y, level + 2 * LIFT_RANGE) - pitch[entity]) * TURN_GAIN, -1, 1),
    throttle: Math.abs(yawError) > 1 ? 0 : clamp((2 * ahead) / TOP_SPEED, 0, 1),
    lift: clamp(y / LIFT_RANGE, -1, 1),
  };
}
