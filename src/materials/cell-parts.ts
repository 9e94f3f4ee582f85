import { scrambleCell } from '../math/random.js';
import { withRoom } from '../state/with-room.js';
import { cornerOffsets, sampleCount, type Grid } from '../terrain/grid.js';
import type { NaturalGrid } from './natural-grid.js';
import { BATCH_POINTS } from './placement.js';
import { labelOf } from './stored.js';

// V8 inlines a module's own constants, but looks up exported ones on every use.
const COUNT = 8;
export const PARTS = COUNT;

const SHIFT_STEPS = 1024;

const fraction = (steps: number): number => ((steps & (SHIFT_STEPS - 1)) + 0.5) / SHIFT_STEPS;

/** Valid during one `find`. */
const scratch = { corners: new Int32Array(0), cells: new Int32Array(0) };
/** For each cell of a batch: how many points it has. */
const probeCounts = new Uint8Array(BATCH_POINTS);

/**
 * Splits the cells of a grid into equal parts, each of one of the recipe's materials. A cell whose corners differ is
 * probed at a lattice of points, and any other at one point, which still finds thin veins on average. Each cell shifts
 * its points by its own fixed amount, so that level beds are not measured with the same error all over.
 */
export class CellParts {
  /**
   * By the index of a cell's lowest corner: the label of the material of all its parts; or, if they differ, the
   * complement (~) of where they begin in `materials`; or 0 until `find` has been given it.
   */
  readonly labels: Int32Array;
  /** PARTS for each cell whose parts differ. */
  materials = new Int32Array(0);
  private length = 0;
  private readonly isCornerKnown: Uint8Array;
  private readonly offsets: Int32Array;

  constructor(
    private readonly natural: NaturalGrid,
    grid: Grid,
  ) {
    this.labels = new Int32Array(sampleCount(grid));
    this.isCornerKnown = new Uint8Array(sampleCount(grid));
    this.offsets = Int32Array.from(cornerOffsets(grid));
  }

  find(wanted: Int32Array): void {
    const { labels, isCornerKnown, offsets } = this;
    const cells = (scratch.cells = withRoom(scratch.cells, wanted.length));
    const corners = (scratch.corners = withRoom(scratch.corners, labels.length));
    let [cellCount, cornerCount] = [0, 0];
    for (let n = 0, previous = -2; n < wanted.length; n++) {
      const cell = wanted[n];
      if (labels[cell] !== 0) continue;
      cells[cellCount++] = cell;
      // The next cell of a row adds only its odd corners, which are those further along x.
      const step = cell === previous + 1 ? 2 : 1;
      for (let corner = step - 1; corner < 8; corner += step) {
        const at = cell + offsets[corner];
        if (!isCornerKnown[at]) corners[cornerCount++] = at;
        isCornerKnown[at] = 1;
      }
      previous = cell;
    }
    this.natural.findAt(corners.subarray(0, cornerCount));
    for (let first = 0; first < cellCount;) first += this.probeBatch(cells.subarray(first, cellCount));
  }

  /** Probes as many of the cells as fill a batch, and gives their number. */
  private probeBatch(cells: Int32Array): number {
    const { natural, offsets, labels } = this;
    const atCorners = natural.materials;
    let [count, total] = [0, 0];
    for (const room = BATCH_POINTS - COUNT; count < cells.length && total <= room; count++) {
      const cell = cells[count];
      let differences = 0;
      for (let corner = 1; corner < 8; corner++) differences |= atCorners[cell + offsets[corner]] ^ atCorners[cell];
      const probes = (probeCounts[count] = differences ? COUNT : 1);
      natural.moveTo(cell);
      const shift = scrambleCell(natural.x, natural.y, natural.z) >>> 2;
      for (let along = 0; along < probes * (SHIFT_STEPS / COUNT); along += SHIFT_STEPS / COUNT) {
        const dx = fraction(shift + 3 * along);
        natural.place(total++, dx, fraction((shift >> 10) + along), fraction((shift >> 20) + 5 * along));
      }
    }
    const found = natural.evaluate(total);
    const materials = (this.materials = withRoom(
      this.materials,
      this.length + (COUNT * (total - count)) / (COUNT - 1),
    ));
    for (let n = 0, point = 0; n < count; point += probeCounts[n++]) {
      let differences = 0;
      for (let part = 1; part < probeCounts[n]; part++) differences |= found[point + part] ^ found[point];
      labels[cells[n]] = differences ? ~this.length : labelOf(found[point]);
      if (differences) for (let part = 0; part < COUNT; part++) materials[this.length++] = found[point + part];
    }
    return count;
  }
}
