import { scrambleCell } from '../math/random.js';
import type { Terrain } from '../terrain/compile.js';
import { cornerOffsets, sampleCount, type Grid } from '../terrain/grid.js';
import { NaturalGrid } from './natural-grid.js';
import { AXES } from './placement.js';
import { labelOf } from './stored.js';

export const PARTS = 8;

const KNOWN_CORNER = 1;
const KNOWN_CELL = 2;
const SHIFT_STEPS = 1024;

const fraction = (steps: number): number => ((steps & (SHIFT_STEPS - 1)) + 0.5) / SHIFT_STEPS;

/**
 * Splits the cells of a grid into equal parts, each of one of the recipe's materials. A cell whose corners differ is
 * probed at a lattice of points, and any other at one point, which still finds thin veins on average. Each cell shifts
 * its points by its own fixed amount, so that level beds are not measured with the same error all over.
 */
export class CellParts {
  /** PARTS for each cell that `find` has been given, by the index of its lowest corner. */
  readonly materials: Uint16Array;
  private readonly known: Uint8Array;
  private readonly natural: NaturalGrid;

  constructor(
    terrain: Terrain,
    private readonly grid: Grid,
  ) {
    this.materials = new Uint16Array(PARTS * sampleCount(grid));
    this.known = new Uint8Array(sampleCount(grid));
    this.natural = new NaturalGrid(terrain, grid);
  }

  /** The label of the material of all of a cell's parts, or 0 if they differ. */
  soleLabel(cell: number): number {
    const { materials } = this;
    const first = materials[PARTS * cell];
    for (let part = 1; part < PARTS; part++) if (materials[PARTS * cell + part] !== first) return 0;
    return labelOf(first);
  }

  find(candidates: Int32Array, isWanted: (cell: number) => boolean): void {
    const { known, natural, materials } = this;
    const cells: number[] = [];
    for (const cell of candidates) if (!(known[cell] & KNOWN_CELL) && isWanted(cell)) cells.push(cell);
    if (cells.length === 0) return;
    const offsets = cornerOffsets(this.grid);
    const corners: number[] = [];
    for (const cell of cells) {
      known[cell] |= KNOWN_CELL;
      for (let corner = 0; corner < 8; corner++) {
        const at = cell + offsets[corner];
        if (!(known[at] & KNOWN_CORNER)) corners.push(at);
        known[at] |= KNOWN_CORNER;
      }
    }
    natural.findAt(corners);

    const probes = new Uint8Array(cells.length).fill(1);
    let total = 0;
    for (let n = 0; n < cells.length; total += probes[n++]) {
      for (let corner = 1; corner < 8; corner++)
        if (natural.materials[cells[n] + offsets[corner]] !== natural.materials[cells[n]]) probes[n] = PARTS;
    }
    const points = new Float64Array(AXES * total);
    for (let n = 0, point = 0; n < cells.length; n++) {
      natural.moveTo(cells[n]);
      const shift = scrambleCell(natural.x, natural.y, natural.z) >>> 2;
      for (let along = 0; along < probes[n] * (SHIFT_STEPS / PARTS); along += SHIFT_STEPS / PARTS) {
        const dx = fraction(shift + 3 * along);
        natural.place(points, point++, dx, fraction((shift >> 10) + along), fraction((shift >> 20) + 5 * along));
      }
    }
    const found = natural.materialsAt(points);
    for (let n = 0, point = 0; n < cells.length; point += probes[n++]) {
      for (let part = 0; part < PARTS; part++)
        materials[PARTS * cells[n] + part] = found[point + (part & (probes[n] - 1))];
    }
  }
}
