import { TerrainChanging } from '../../components/edits.js';
import { velocityOf } from '../../components/pose.js';
import { Falling, LooseRock } from '../../components/rockfall.js';
import { Ground } from '../../components/terrain.js';
import { despawn, onHook, query, resource, store, type World } from '../../src/ecs/index.js';
import { editBounds, type Edit } from '../../src/edits/edit.js';
import { contains } from '../../src/math/box.js';
import { clamp, perAxis, type ReadonlyVec3 } from '../../src/math/vector.js';
import { MAX_SPEED, MAX_SPIN } from '../../src/physics/bodies/solver.js';
import { findSplits, mayRemoveRock } from '../../src/rockfall/find-splits.js';
import { WORLD_REACH } from '../../src/validation/fields.js';
import { spinOf, stampOf } from '../physics/bodies.js';
import { spawnPiece } from './pieces.js';

/** Cuts that wait to be searched. Each edit looks through them all, so beyond this the oldest are given up. */
const MAX_CUTS = 2048;

/** Notes where an edit may part the rock. A search whose seed it takes goes on from what is left. */
function noteCuts(world: World, edit: Edit, stroke: number): () => void {
  const ground = resource(world, Ground);
  const loose = resource(world, LooseRock);
  const box = editBounds(edit);
  const isReached = (point: ReadonlyVec3) => contains(box, point);
  const searched = loose.cuts.filter(
    (cut) => (cut.seeds.some(isReached) || cut.small.some(isReached)) && ground.log.strokes.isActive(cut.stroke),
  );
  const watched = searched.flatMap(({ seeds, small }) => [...seeds, ...small]);
  const splits = findSplits(ground, edit, watched);
  return () => {
    const heirs = new Map(splits.flatMap(({ seeds, taken }) => taken.map((point) => [point, seeds] as const)));
    const renew = (points: ReadonlyVec3[]) =>
      [...new Set(points.flatMap((point) => heirs.get(point) ?? [point]))].map((point) => perAxis((n) => point[n]));
    if (heirs.size > 0) for (const cut of searched) [cut.seeds, cut.small] = [renew(cut.seeds), renew(cut.small)];
    for (const { seeds } of splits) if (seeds.length > 1) loose.cuts.push({ stroke, seeds, small: [] });
    if (loose.cuts.length > MAX_CUTS) loose.cuts.splice(0, loose.cuts.length - MAX_CUTS);
  };
}

const within = (vector: ReadonlyVec3, most: number) => perAxis((axis) => clamp(vector[axis], -most, most));

/** Takes a stroke's pieces out of the world, and keeps them for a redo. */
function putAway(world: World, undone: number): void {
  const falling = store(world, Falling);
  for (const entity of query(world, [falling]).filter((each) => falling.stroke[each] === undone)) {
    const { volume, center, rotation } = stampOf(world, entity);
    resource(world, LooseRock).undone.push({
      stroke: undone,
      cubicMetres: falling.cubicMetres[entity],
      volume,
      at: within(center, WORLD_REACH),
      rotation,
      velocity: within(velocityOf(world, entity), MAX_SPEED),
      spin: within(spinOf(world, entity), MAX_SPIN),
    });
    despawn(world, entity);
  }
}

function bringBack(world: World, redone: number): void {
  const loose = resource(world, LooseRock);
  for (const piece of loose.undone) if (piece.stroke === redone) spawnPiece(world, piece);
  loose.undone = loose.undone.filter(({ stroke }) => stroke !== redone);
}

export const followEdits = onHook(TerrainChanging, (world, { edit, editor: { cause }, stroke, rewound }) => {
  if (rewound) return () => (cause === 'undo' ? putAway : bringBack)(world, rewound.stroke);
  return cause !== 'rockfall' && mayRemoveRock(edit) ? noteCuts(world, edit, stroke) : undefined;
});
