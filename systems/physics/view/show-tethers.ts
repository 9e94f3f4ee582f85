import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Body, Tether } from '../../../components/body.js';
import { defineResource, defineSystem, entityOf, has, query, resource, store } from '../../../src/ecs/index.js';
import type { World } from '../../../src/ecs/index.js';
import { add, along, distance, normalize, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { BodyPoses } from '../../render/body-poses.js';
import { eyeOf } from '../../render/camera.js';
import { Batch } from '../../render/models/batch.js';
import { shownPose } from '../../render/pose.js';
import { hasVisual } from '../../render/show-visuals.js';
import { Stage } from '../../render/stage.js';
import { raycast } from '../../terrain/queries.js';
import { SolidMaterial } from './show-bodies.js';
import { roundSolid } from './solids.js';

const COLOUR = 0xf0dca0;
const LINKS = 16;
/** Metres, and the least share of its distance from the eye, so that a far line does not break up. */
const RADIUS = { near: 0.04, far: 0.001 };
/** A line is straight if it sags by less than this many metres. */
const TAUT = 0.02;
/** So many slack lines, within so many metres, lie on the rock instead of sinking into it. */
const DRAPED = { most: 8, reach: 64 };

const Lines = defineResource({
  name: 'hadal:tetherLines',
  saved: false,
  create: (world) => new Batch('tethers', roundSolid(6, 1), resource(world, SolidMaterial)),
});

function endOf(world: World, id: number, knot: ReadonlyVec3): ReadonlyVec3 | undefined {
  if (id === 0) return knot;
  const entity = entityOf(world, id);
  if (entity === undefined) return undefined;
  if (!has(world, entity, Body)) return shownPose(world, entity).position;
  const { position, turn } = resource(world, BodyPoses).read(entity);
  return add(position, new Vector3(...knot).applyRotationQuaternionInPlace(turn).asArray());
}

const turn = new Quaternion();

function addLink(lines: Batch, from: ReadonlyVec3, to: ReadonlyVec3, eye: ReadonlyVec3): void {
  const [run, half] = [subtract(to, from), distance(from, to) / 2];
  if (half === 0) return;
  const middle = along(from, run, 0.5);
  Quaternion.FromUnitVectorsToRef(Vector3.UpReadOnly, new Vector3(...normalize(run)), turn, 1e-9);
  lines
    .place(...subtract(middle, eye), Math.max(RADIUS.near, RADIUS.far * distance(middle, eye)))
    .aim(turn.x, turn.y, turn.z, turn.w)
    .stretch(0, half, 0, COLOUR);
}

/** Draws each tether that has no visual of its own, as a parabola of about its length. */
export const showTethers = defineSystem({
  name: 'hadal:showTethers',
  phase: 'view',
  run(world) {
    const [tether, lines, eye] = [store(world, Tether), resource(world, Lines), eyeOf(world)];
    let draped = 0;
    for (const entity of query(world, [tether])) {
      const from = endOf(world, tether.from[entity], [
        tether.fromX[entity],
        tether.fromY[entity],
        tether.fromZ[entity],
      ]);
      const to = endOf(world, tether.to[entity], [tether.toX[entity], tether.toY[entity], tether.toZ[entity]]);
      if (!from || !to || hasVisual(world, entity)) continue;
      const [span, range] = [distance(from, to), distance(from, eye) - tether.length[entity]];
      if (range > resource(world, Stage).camera.maxZ) continue;
      const sag = Math.sqrt((3 / 16) * Math.max(0, tether.length[entity] ** 2 - span ** 2));
      const isDraped = sag > TAUT && range < DRAPED.reach && draped++ < DRAPED.most;
      const links = sag > TAUT || span > 4 ? LINKS : 1;
      for (let link = 1, last = from; link <= links; link++) {
        const point = along(from, subtract(to, from), link / links);
        const drop = (4 * sag * link * (links - link)) / links ** 2;
        const floor = isDraped && drop > 0 ? raycast(world, point, [0, -1, 0], drop) : undefined;
        point[1] -= floor ? floor.distance - 2 * RADIUS.near : drop;
        addLink(lines, last, point, eye);
        last = point;
      }
    }
    lines.show(eye);
  },
});
