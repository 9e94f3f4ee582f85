import { Awake } from '../../components/body.js';
import { Falling, RockSettled } from '../../components/rockfall.js';
import { Ground, Materials } from '../../components/terrain.js';
import { Velocity } from '../../components/transform.js';
import {
  attach,
  defineSystem,
  despawn,
  emit,
  query,
  resource,
  stableId,
  store,
  TICKS_PER_SECOND,
  type World,
} from '../../src/ecs/index.js';
import { roundEdit } from '../../src/edits/edit.js';
import { resolveStamp } from '../../src/edits/stamp.js';
import { distance } from '../../src/math/vector.js';
import { landPiece } from '../../src/rockfall/land.js';
import { isAwake, rigidOf, stampOf } from '../physics/bodies.js';
import { CRUSHING, freeHulls, TOUCHING } from './free-hulls.js';
import { LONGEST_FALL, moveRock, stampEdit } from './pieces.js';

/** Ticks between looks at whether a piece has come to rest. */
const REST_TICKS = TICKS_PER_SECOND / 2;
/** Metres. A piece whose surface moves less than this between two looks is at rest. */
const AT_REST = 0.04;
/** One that has moved less than this many metres at so many looks is rocking, and loses this share of its speed in a tick of rising. */
const ROCKING = { metres: 0.6, looks: 3, damping: 0.1 };
/** The wait after a failed try doubles this many times at most. */
const MOST_DOUBLINGS = 7;

/** False if it stays a body: it lies on other bodies alone, or the edit is refused. */
function settle(world: World, entity: number): boolean {
  const { stroke, cubicMetres, age } = store(world, Falling);
  const table = resource(world, Materials);
  const stamp = roundEdit(resolveStamp(stampEdit(world, stampOf(world, entity), 'add'), table));
  const landed = landPiece(resource(world, Ground), table.all, stamp, cubicMetres[entity]);
  const moved = (landed.isJoined || age[entity] >= LONGEST_FALL) && moveRock(world, landed, 'add', stroke[entity]);
  if (!moved) return false;
  emit(world, RockSettled, { ...moved, entity: stableId(world, entity) });
  despawn(world, entity);
  return true;
}

/** Metres that a piece's surface has moved, at most, since the last call. */
function movedSinceLook(world: World, entity: number): number {
  const { x, y, z, turnX, turnY, turnZ, turnW, shape } = rigidOf(world, 'rockfall', entity);
  const seen = store(world, Falling);
  const shift = distance([x, y, z], [seen.x[entity], seen.y[entity], seen.z[entity]]);
  const cosine =
    turnX * seen.turnX[entity] + turnY * seen.turnY[entity] + turnZ * seen.turnZ[entity] + turnW * seen.turnW[entity];
  const lingerings = shift < ROCKING.metres ? seen.lingerings[entity] + 1 : 0;
  attach(world, entity, Falling, { lingerings, x, y, z, turnX, turnY, turnZ, turnW });
  return shift + 2 * shape.reach * Math.sqrt(Math.max(0, 1 - cosine * cosine));
}

/** Real rock grinds its edges away, where a rigid body would rock on them for minutes. Sliding and toppling go on freely. */
function grind(world: World, entity: number): void {
  const [{ x, y, z }, { spinX, spinY, spinZ }] = [store(world, Velocity), store(world, Awake)];
  if (y[entity] > 0) for (const column of [x, y, z, spinX, spinY, spinZ]) column[entity] *= 1 - ROCKING.damping;
}

/** Makes the pieces that have come to rest into terrain, one a tick, and lets none crush a hull. */
export const settleRock = defineSystem({
  name: 'hadal:settleRock',
  run(world) {
    const falling = store(world, Falling);
    const { age, lingerings, failures, dueAt } = falling;
    let hasTried = false;
    for (const entity of [...query(world, [falling])]) {
      freeHulls(world, entity, CRUSHING);
      if (lingerings[entity] >= ROCKING.looks && isAwake(world, entity)) grind(world, entity);
      if (++age[entity] < dueAt[entity] || hasTried) continue;
      if (movedSinceLook(world, entity) < AT_REST || age[entity] >= LONGEST_FALL) {
        hasTried = true;
        if (settle(world, entity)) continue;
        freeHulls(world, entity, TOUCHING);
        failures[entity] = Math.min(MOST_DOUBLINGS, failures[entity] + 1);
      } else failures[entity] = 0;
      dueAt[entity] = age[entity] + (REST_TICKS << failures[entity]);
    }
  },
});
