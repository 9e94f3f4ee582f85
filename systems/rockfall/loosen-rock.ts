import { Falling, LooseRock, RockLoosened, type Cut } from '../../components/rockfall.js';
import { Edits, Ground, Materials, MaterialsOfGround } from '../../components/terrain.js';
import { defineSystem, emit, query, resource, stableId, store, type World } from '../../src/ecs/index.js';
import { DISCARDED } from '../../src/edits/strokes.js';
import { along, subtract, type ReadonlyVec3 } from '../../src/math/vector.js';
import { floodFrom, type Piece } from '../../src/rockfall/flood.js';
import { liftPiece, type Lifted } from '../../src/rockfall/lift.js';
import { indexOfPoint } from '../../src/terrain/grid.js';
import { WORLD_REACH } from '../../src/validation/fields.js';
import { LONGEST_FALL, moveRock, spawnPiece } from './pieces.js';

/** A tick begins no more searches once it has read this many samples. Each search counts as so many at least. */
const WORK = { perTick: 4096, least: 512 };
/** Further pieces wait their turn. */
const MOST_FALLING = 32;
/** A piece with fewer samples or cubic metres than this crumbles. */
const SMALLEST_PIECE = 4;

const isCrumb = ({ points }: Piece): boolean => points.length < 3 * SMALLEST_PIECE;

/** Cuts that were made in this piece before it could fall, or that it was cut from since, have parted held rock too. */
function markCutsIn(world: World, { center, volume: { size, distances } }: Lifted): void {
  const grid = { origin: along(center, subtract(size, [1, 1, 1]), -0.5), size, stride: 1 };
  for (const cut of resource(world, LooseRock).cuts) {
    if (!cut.wasHeld && [...cut.seeds, ...cut.small].some((seed) => distances[indexOfPoint(grid, seed)] <= 0))
      decide(cut, true);
  }
}

function decide(cut: Cut, wasHeld: boolean): void {
  Object.assign(cut, { wasHeld, seeds: [...cut.seeds, ...cut.small], small: [] });
}

/** Gives the samples that it read. */
function breakOff(world: World, { stroke, wasHeld }: Cut, piece: Piece, point: ReadonlyVec3): number {
  const lifted = liftPiece(resource(world, MaterialsOfGround), resource(world, Materials).all, piece);
  const { volume, hole, center } = lifted;
  const isInWorld = center.every((part) => Math.abs(part) <= WORLD_REACH);
  const moved = isInWorld && moveRock(world, { volume: hole, center }, 'cut', stroke);
  if (moved) {
    if (wasHeld) markCutsIn(world, lifted);
    const { cubicMetres } = moved;
    const falls = !isCrumb(piece) && cubicMetres >= SMALLEST_PIECE;
    const entity = falls && stableId(world, spawnPiece(world, { stroke, cubicMetres, volume, at: center }));
    emit(world, RockLoosened, { ...moved, point, ...(entity !== false && { entity }) });
  }
  return hole.distances.length;
}

/** Follows one of a cut's seeds, and gives the samples that it read. Each search is whole, so none spans an edit. */
function followSeed(world: World, cut: Cut): number {
  const [ground, seed] = [resource(world, Ground), cut.seeds.pop()];
  let work = 0;
  if (seed && ground.sample(...seed) >= 0) {
    const { piece, work: read } = floodFrom(ground, seed);
    work = read;
    if (cut.wasHeld === undefined) {
      if (piece) cut.small.push(seed);
      else decide(cut, true);
    } else if (piece && (cut.wasHeld || isCrumb(piece))) work += breakOff(world, cut, piece, seed);
  }
  if (cut.wasHeld === undefined && cut.seeds.length === 0) decide(cut, false);
  return work;
}

/** Searches the cuts that edits have made, and breaks off what they have left loose. */
export const loosenRock = defineSystem({
  name: 'hadal:loosenRock',
  run(world) {
    const loose = resource(world, LooseRock);
    if (loose.cuts.length + loose.undone.length === 0) return;
    const log = resource(world, Edits);
    const isKept = ({ stroke }: { stroke: number }) => log.strokes.states[stroke] !== DISCARDED;
    const falling = store(world, Falling);
    const hasRoom = () =>
      query(world, [falling]).filter((entity) => falling.age[entity] < LONGEST_FALL).length < MOST_FALLING;
    for (let work = 0; work < WORK.perTick && hasRoom();) {
      const open = loose.cuts.filter(
        ({ stroke, seeds, small }) => log.strokes.isActive(stroke) && seeds.length + small.length,
      );
      // One that found nothing to hold it goes last, since another may yet show that something did.
      const cut = open.find(({ wasHeld }) => wasHeld !== false) ?? open.at(0);
      if (!cut) break;
      work += Math.max(WORK.least, followSeed(world, cut));
    }
    loose.cuts = loose.cuts.filter((cut) => isKept(cut) && cut.seeds.length + cut.small.length > 0);
    loose.undone = loose.undone.filter(isKept);
  },
});
