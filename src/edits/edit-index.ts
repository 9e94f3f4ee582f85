import { forEachCell, type Box } from '../math/box.js';
import { scrambleCell } from '../math/random.js';
import { clamp } from '../math/vector.js';

/** Metres along the side of a cell, and of each of the eight slices that it has along each axis. */
const CELL = 32;
const SLICE = CELL / 8;
/** An entry is an edit's index times this, plus the slices that it reaches. So most of a crowded cell needs no look-up. */
const ENTRY_UNIT = 1 << 24;

/** Hashes a cell to 22 bits, as a Map holds only 2^24 keys. Collisions are harmless: results are checked by bounds. */
const cellKey = (x: number, y: number, z: number): number => scrambleCell(x, y, z) >> 10;

/** A byte for each axis, with a bit for each slice of this cell that a box reaches. */
function slicesOf({ min, max }: Box, cell: readonly number[]): number {
  let slices = 0;
  for (let axis = 0; axis < 3; axis++) {
    const sliceAt = (place: number) => clamp(Math.floor((place - CELL * cell[axis]) / SLICE), 0, 7);
    slices |= ((2 << sliceAt(max[axis])) - (1 << sliceAt(min[axis]))) << (8 * axis);
  }
  return slices;
}

/** The first index in a sorted list whose value is at least `value`. */
function lowerBound(list: readonly number[], value: number): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** About how many cells a search of this box visits. */
export const cellsIn = ({ min, max }: Box): number =>
  min.reduce((product, low, axis) => product * ((max[axis] - low) / CELL + 1), 1);

/** A spatial hash of edits, by their indices in the log. They are added in that order. */
export class EditIndex {
  private readonly cells = new Map<number, number[]>();

  add(edit: number, box: Box): void {
    forEachCell(box, CELL, (x, y, z) => {
      const [key, entry] = [cellKey(x, y, z), ENTRY_UNIT * edit + slicesOf(box, [x, y, z])];
      if (!this.cells.get(key)?.push(entry)) this.cells.set(key, [entry]);
    });
  }

  /** The most edits in any cell that a box reaches. */
  mostNear(box: Box): number {
    let most = 0;
    forEachCell(box, CELL, (x, y, z) => (most = Math.max(most, this.cells.get(cellKey(x, y, z))?.length ?? 0)));
    return most;
  }

  /** Visits each edit from index `since` on that overlaps a box, perhaps more than once, and a few others. */
  forEachNear(box: Box, since: number, visit: (edit: number) => void): void {
    forEachCell(box, CELL, (x, y, z) => {
      const entries = this.cells.get(cellKey(x, y, z));
      if (!entries) return;
      const slices = slicesOf(box, [x, y, z]);
      for (let n = lowerBound(entries, ENTRY_UNIT * since); n < entries.length; n++) {
        const shared = entries[n] & slices;
        if (shared & 0xff && shared & 0xff00 && shared & 0xff0000) visit(Math.floor(entries[n] / ENTRY_UNIT));
      }
    });
  }
}
