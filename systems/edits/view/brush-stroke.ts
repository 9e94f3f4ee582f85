import { playersOf } from '../../../components/player.js';
import { positionOf } from '../../../components/pose.js';
import { HULL_RADIUS } from '../../../components/submarine.js';
import { Ground, Materials } from '../../../components/terrain.js';
import { resource, send, type World } from '../../../src/ecs/index.js';
import { editBounds, hasPatch, isHard, type Edit } from '../../../src/edits/edit.js';
import { editRequest, editsFor } from '../../../src/edits/request.js';
import { resolveEdit } from '../../../src/edits/resolve.js';
import { distanceToEdit } from '../../../src/edits/shape.js';
import { along, distance, dot, normalize, perAxis, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';
import type { Aim } from '../../input/view-plugin.js';
import { raycast } from '../../terrain/queries.js';
import { EditTerrain } from '../commands.js';
import { isTooLargeToSend } from '../cost.js';
import { requestFor, type Brush } from './brush-request.js';
import { createRockMemory } from './rock-memory.js';
import { traceSweep, type Leg } from './trace-sweep.js';

/** Positions are sent in these steps of a metre. Flatten needs finer ones, or its plane would wobble. */
const STEPS = 8;
const FINE_STEPS = 64;
/** A brush has moved once it is this share of its radius from where it was. Less is a trembling hand. */
const LEAST_MOVE = 0.08;
/** Ground whose normal rises more than this, a slope under 20 degrees, is flattened dead level. */
const NEARLY_LEVEL = 0.94;
const UP: ReadonlyVec3 = [0, 1, 0];

const rounded = (point: ReadonlyVec3, steps: number) => perAxis((axis) => Math.round(point[axis] * steps) / steps || 0);

/** Tries the edit on a copy of the samples. Smoothing needs its neighbours baked, so it is taken on trust. */
function changesShape(world: World, edit: Edit): boolean {
  if (hasPatch(edit)) return true;
  const ground = resource(world, Ground);
  return ground.isReshapedBy(resolveEdit(ground, edit));
}

/** One press of a brush. Call the result for each application; `brushNow` lets the wheel work in mid-stroke. */
export function beginBrushStroke(world: World, brushNow: () => Brush): (aim: Aim) => void {
  const memory = isHard(brushNow()) ? createRockMemory(world) : undefined;
  let plane: { point: ReadonlyVec3; normal: ReadonlyVec3 } | undefined;
  let last: { point: ReadonlyVec3; radius: number } | undefined;
  let hasBegun = false;

  const heightOverPlane = (point: ReadonlyVec3) =>
    plane ? dot(subtract(point, plane.point), normalize(plane.normal)) : 0;
  const placed = (point: ReadonlyVec3) =>
    plane ? rounded(along(point, normalize(plane.normal), -heightOverPlane(point)), FINE_STEPS) : rounded(point, STEPS);

  function sendLeg(brush: Brush, { from, to }: Leg): void {
    // Far from the plane, flatten would hang a slab in the water or hollow out a cave unseen.
    if (Math.abs(heightOverPlane(to)) > 2 * brush.radius) return;
    const request = requestFor(brush, { from: from && placed(from), to: placed(to) });
    if (plane && plane.normal !== UP) request.normal = plane.normal;
    if (hasBegun) request.continues = true;
    const edits = editsFor(editRequest.parse(request), resource(world, Materials));
    if (from && isTooLargeToSend(world, edits)) {
      const middle = along(from, subtract(to, from), 0.5);
      sendLeg(brush, { from, to: middle });
      return sendLeg(brush, { from: middle, to });
    }
    const buries = (player: number) =>
      edits.some((edit) => distanceToEdit(edit, positionOf(world, player)) < HULL_RADIUS);
    if (brush.tool === 'fill' && playersOf(world).some(buries)) return;
    if (brush.tool !== 'paint' && !edits.some((edit) => changesShape(world, edit))) return;
    for (const edit of edits) memory?.remember(editBounds(edit));
    send(world, EditTerrain, request);
    hasBegun = true;
  }

  return ({ from: eye, direction, reach, hit }) => {
    const brush = brushNow();
    const see = (way: ReadonlyVec3) => (memory ? memory.cast(eye, way, reach) : raycast(world, eye, way, reach)?.point);
    const point = memory && hasBegun ? see(direction) : hit?.point;
    if (!point) return void (last = undefined);
    if (brush.tool === 'flatten' && hit) {
      plane ??= { point: rounded(point, STEPS), normal: hit.normal[1] > NEARLY_LEVEL ? UP : rounded(hit.normal, 64) };
    }

    if (last?.radius === brush.radius && distance(last.point, point) < LEAST_MOVE * brush.radius + 1 / STEPS) {
      const isDoneInOne = brush.tool === 'paint' || (isHard(brush) && brush.strength === 1);
      if (!isDoneInOne) sendLeg(brush, { to: last.point });
      return;
    }
    const seenToward = (probe: ReadonlyVec3) => see(normalize(subtract(probe, eye)));
    const legs = last ? traceSweep(last.point, point, Math.max(brush.radius, 1.5), seenToward) : [{ to: point }];
    for (const leg of legs) sendLeg(brush, leg);
    last = { point, radius: brush.radius };
  };
}
