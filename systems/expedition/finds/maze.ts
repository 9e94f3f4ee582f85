import { vec, type ReadonlyVec3, type Vec3, type World } from '../../public.js';
import { oneOf } from '../chance.js';
import { carve, slab } from '../earthworks.js';
import { above } from '../places.js';
import type { Landmarks } from './components.js';

/** Cells each way from the middle one, metres between cells, and the radius of a corridor. */
const MAZE = { reach: 2, cell: 11, corridor: 3.6 };
/** Metres from its middle to its southern edge. */
export const MAZE_EDGE = (MAZE.reach + 0.5) * MAZE.cell;

const WAYS: readonly ReadonlyVec3[] = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
];

/** A level maze in a block of crust, with a door in its southern side. Gives the way from that to its furthest cell. */
export function cutMaze(
  world: World,
  middle: ReadonlyVec3,
): Required<Pick<Landmarks, 'entrance' | 'course' | 'crumbles'>> {
  const placeOf = (cell: ReadonlyVec3) => vec.along(middle, cell, MAZE.cell);
  const [width, height] = [2 * MAZE_EDGE + 3, 13];
  slab(world, 'crust', above(middle, height / 2), width, height);
  const path: Vec3[] = [[0, 0, MAZE.reach]];
  const seen = new Set([path[0].join()]);
  let longest: Vec3[] = [];
  // Depth first, which makes long corridors and few forks.
  while (path.length > 0) {
    const here = path.at(-1)!;
    const open = WAYS.map((way) => vec.add(here, way)).filter(
      (cell) => cell.every((place) => Math.abs(place) <= MAZE.reach) && !seen.has(cell.join()),
    );
    if (path.length > longest.length) longest = [...path];
    if (open.length === 0) path.pop();
    else {
      path.push(oneOf(world, open));
      seen.add(path.at(-1)!.join());
      carve(world, MAZE.corridor, placeOf(here), placeOf(path.at(-1)!));
    }
  }
  // The entrance is well clear of the crust, so that a straight way to it never stalls on that.
  const [door, entrance] = [1, 3].map((cells) => placeOf([0, 0, MAZE.reach + cells]));
  carve(world, MAZE.corridor, placeOf(longest[0]), door);
  carve(world, 8, placeOf([0, 0, MAZE.reach + 1.4]), placeOf([0, 0, MAZE.reach + 3]));
  const size: Vec3 = [width + 4, height + 4, width + 4];
  return { entrance, course: [door, ...longest.map(placeOf)], crumbles: { center: [...middle], size } };
}
