import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { Body } from '../../components/body.js';
import { Transform, Velocity } from '../../components/transform.js';
import { defineResource, store } from '../../src/ecs/index.js';
import type { Vec3 } from '../../src/math/vector.js';
import { keepHistory, type History } from './interpolation.js';
import { isJump } from './pose.js';

/** A field's value before the latest tick, or `now` for an entity that is newer than that. */
const before = ({ columns }: History, field: string, entity: number, now: number): number =>
  columns.get(field)![entity] ?? now;

const sizeOf = (x: number, y: number, z: number) => Math.sqrt(x * x + y * y + z * z);

/** Bodies as this frame shows them: between the last two ticks. It makes no garbage, since there may be thousands. */
export const BodyPoses = defineResource({
  name: 'hadal:bodyPoses',
  saved: false,
  create(world) {
    const [{ x, y, z }, velocity] = [store(world, Transform), store(world, Velocity)];
    const { turnX, turnY, turnZ, turnW } = store(world, Body);
    const places = keepHistory(world, Transform);
    const turns = keepHistory(world, Body, ['turnX', 'turnY', 'turnZ', 'turnW']);
    const pose = { position: [0, 0, 0] as Vec3, turn: new Quaternion() };
    const earlier = new Quaternion();

    /** The next call overwrites what this gives. */
    function read(entity: number, lag = 1 - world.frame.alpha) {
      const { position, turn } = pose;
      const backX = before(places, 'x', entity, x[entity]) - x[entity];
      const backY = before(places, 'y', entity, y[entity]) - y[entity];
      const backZ = before(places, 'z', entity, z[entity]) - z[entity];
      const speed = sizeOf(velocity.x[entity], velocity.y[entity], velocity.z[entity]);
      if (turns.added.has(entity) || isJump(sizeOf(backX, backY, backZ), speed)) lag = 0;
      position[0] = x[entity] + backX * lag;
      position[1] = y[entity] + backY * lag;
      position[2] = z[entity] + backZ * lag;
      turn.set(turnX[entity], turnY[entity], turnZ[entity], turnW[entity]);
      if (lag === 0) return pose;
      earlier.set(
        before(turns, 'turnX', entity, turn.x),
        before(turns, 'turnY', entity, turn.y),
        before(turns, 'turnZ', entity, turn.z),
        before(turns, 'turnW', entity, turn.w),
      );
      Quaternion.SlerpToRef(turn, earlier, lag, turn);
      return pose;
    }

    return { read };
  },
});
