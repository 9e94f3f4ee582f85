import * as z from 'zod/mini';
import { seededRandom } from '../math/random.js';
import { numberIn, wholeNumberIn, withDefault } from '../validation/fields.js';
import { parse } from '../validation/parse.js';
import { FLOOR, PIT, WALL } from './building.js';

const mazeSchema = z.strictObject({
  /** Rooms along each side. The map is twice that and one tiles. */
  columns: wholeNumberIn(1, 1024),
  rows: wholeNumberIn(1, 1024),
  seed: withDefault(z.int(), 0),
  /** The share of walls between rooms that have fallen, and of rooms that are pits. */
  ruin: withDefault(numberIn(0, 1), 0),
});

/** `columns` and `rows` count rooms, not tiles. The same seed gives the same maze. */
export type MazeOptions = z.input<typeof mazeSchema>;

/** Every room can be reached from every other, and from a door in the middle of the top and the bottom side. */
export function generateMaze(options: MazeOptions): { width: number; height: number; tiles: Uint8Array } {
  const { columns, rows, seed, ruin } = parse('generateMaze', mazeSchema, options);
  const random = seededRandom(seed, 'maze');
  const [width, height] = [2 * columns + 1, 2 * rows + 1];
  const tiles = new Uint8Array(width * height).fill(WALL);
  const isRoom = (at: number) =>
    at > 0 && at < tiles.length && (at % width) % 2 === 1 && Math.floor(at / width) % 2 === 1;
  const steps = [1, -1, width, -width];

  const trail = [width + 1];
  tiles[trail[0]] = FLOOR;
  while (trail.length > 0) {
    const room = trail[trail.length - 1];
    const open = steps.filter((step) => isRoom(room + 2 * step) && tiles[room + 2 * step] === WALL);
    if (open.length === 0) {
      trail.pop();
      continue;
    }
    const step = open[Math.floor(random() * open.length)];
    tiles[room + step] = tiles[room + 2 * step] = FLOOR;
    trail.push(room + 2 * step);
  }
  for (let room = 0; room < tiles.length; room++) {
    if (!isRoom(room)) continue;
    for (const step of [1, width]) if (isRoom(room + 2 * step) && random() < ruin) tiles[room + step] = FLOOR;
    if (random() < ruin) tiles[room] = PIT;
  }
  const door = 2 * (columns >> 1) + 1;
  tiles[door] = tiles[door + width * (height - 1)] = FLOOR;
  return { width, height, tiles };
}
