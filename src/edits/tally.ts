// What a change removes and adds. Each cell holds a whole number of units of each material, which depends on nothing but
// its own corners and its place. So the tallies of any run of changes add up exactly, and one that ends where it began
// has yielded nothing.
import { CellLabels, SHARES } from '../materials/cell-labels.js';
import { CellParts, PARTS } from '../materials/cell-parts.js';
import { LABEL_MASK, labelOf } from '../materials/stored.js';
import type { Terrain } from '../terrain/compile.js';
import { cornerOffsets, sampleCount, type Grid } from '../terrain/grid.js';
import type { Samples } from '../terrain/sampling.js';
import type { Voxels } from './brush.js';
import { withBrushKernels } from './shape.js';

/** A full cell, as simd/fullness.ts gives it. */
const FULL = 1024;
export const UNITS_PER_CUBIC_METRE = FULL * SHARES * PARTS;

/** Units, by material's number. */
export type Amounts = number[];

export interface Tally {
  readonly removed: Amounts;
  readonly added: Amounts;
}

export const emptyTally = (): Tally => ({ removed: [], added: [] });
export const oppositeOf = ({ removed, added }: Tally): Tally => ({ removed: added, added: removed });

function addAmount(amounts: Amounts, material: number, units: number): void {
  amounts[material] = (amounts[material] ?? 0) + units;
}

export function addTally(sum: Tally, { removed, added }: Tally): Tally {
  removed.forEach((units, material) => addAmount(sum.removed, material, units));
  added.forEach((units, material) => addAmount(sum.added, material, units));
  return sum;
}

function excessOf(amounts: Amounts, others: Amounts): Amounts {
  const excess: Amounts = [];
  amounts.forEach((units, material) => {
    if (units > (others[material] ?? 0)) excess[material] = units - (others[material] ?? 0);
  });
  return excess;
}

/** Each material as either removed or added. */
export const netOf = ({ removed, added }: Tally): Tally => ({
  removed: excessOf(removed, added),
  added: excessOf(added, removed),
});

const RESHAPED = 1;
const REPAINTED = 2;

function markDifferences(
  marks: Uint8Array,
  before: Samples | Uint16Array,
  after: Samples | Uint16Array,
  mark: number,
): void {
  for (let at = 0; at < marks.length; at++)
    if ((typeof before === 'number' ? before : before[at]) !== (typeof after === 'number' ? after : after[at]))
      marks[at] |= mark;
}

const corners = new CellLabels();

/** Tallies changes to the cells of one grid of stride 1. */
export class GridTally {
  private readonly offsets: readonly number[];
  private parts: CellParts | undefined;
  /** The change to the current cell: the first `count` of these materials, and the units of each. */
  private readonly cellMaterials = new Uint16Array(2 * (8 + PARTS));
  private readonly cellUnits = new Int32Array(2 * (8 + PARTS));
  private count = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly grid: Grid,
  ) {
    this.offsets = cornerOffsets(grid);
  }

  compare(before: Voxels, after: Voxels, tally: Tally): void {
    if (before.samples === after.samples && before.materials === after.materials) return;
    const [width, height, depth] = this.grid.size;
    const count = sampleCount(this.grid);
    withBrushKernels((heap) => {
      const [samplesAt, listAt] = [heap.allocate(2 * count), heap.allocate(4 * count)];
      const [wasAt, isAt] = [before, after].map(({ samples }) => {
        const out = heap.allocate(2 * count);
        if (typeof samples === 'number') heap.view(Int16Array, samplesAt, count).fill(samples);
        else heap.view(Int16Array, samplesAt, count).set(samples);
        heap.kernels.measureFullness(samplesAt, width, height, depth, out);
        return out;
      });
      const [was, is] = [heap.view(Uint16Array, wasAt, count), heap.view(Uint16Array, isAt, count)];
      const reshaped = () =>
        heap.view(Int32Array, listAt, heap.kernels.listChangedCells(wasAt, isAt, width, height, depth, listAt));
      const hasLabels = before.materials || after.materials;
      const cells = hasLabels ? this.listCells(before, after, was, is) : reshaped();
      if (cells.length === 0) return;
      const hasLayers = this.terrain.placement.layers.length > 0;
      if (hasLayers) (this.parts ??= new CellParts(this.terrain, this.grid)).find(cells);
      if (hasLayers || hasLabels) this.tallyCells(cells, before, after, was, is, tally);
      else this.tallyPlainRock(cells, was, is, tally);
    });
  }

  /** The cells whose content may differ. With stored labels, that can be so of one that is as full as it was. */
  private listCells(before: Voxels, after: Voxels, was: Uint16Array, is: Uint16Array): Int32Array {
    const [width, height, depth] = this.grid.size.map((side) => side | 0);
    const changes = new Uint8Array(was.length);
    markDifferences(changes, before.samples, after.samples, RESHAPED);
    markDifferences(changes, before.materials ?? 0, after.materials ?? 0, REPAINTED);
    for (const step of [1, width, width * height]) {
      for (let at = 0; at + step < changes.length; at++) changes[at] |= changes[at + step];
    }
    const cells = new Int32Array(was.length);
    let count = 0;
    for (let z = 0; z < depth - 1; z++) {
      for (let y = 0; y < height - 1; y++) {
        for (let cell = width * (y + height * z), end = cell + width - 1; cell < end; cell++) {
          const matters = is[cell] === 0 ? 0 : is[cell] === FULL ? REPAINTED : REPAINTED | RESHAPED;
          if (was[cell] !== is[cell] || changes[cell] & matters) cells[count++] = cell;
        }
      }
    }
    return cells.subarray(0, count);
  }

  private tallyPlainRock(cells: Int32Array, was: Uint16Array, is: Uint16Array, tally: Tally): void {
    let [lost, gained] = [0, 0];
    for (let n = 0; n < cells.length; n++) {
      const change = is[cells[n]] - was[cells[n]];
      lost += Math.max(0, -change);
      gained += Math.max(0, change);
    }
    if (lost > 0) addAmount(tally.removed, 0, lost * SHARES * PARTS);
    if (gained > 0) addAmount(tally.added, 0, gained * SHARES * PARTS);
  }

  private tallyCells(
    cells: Int32Array,
    before: Voxels,
    after: Voxels,
    was: Uint16Array,
    is: Uint16Array,
    tally: Tally,
  ): void {
    const { cellMaterials, cellUnits } = this;
    for (let n = 0; n < cells.length; n++) {
      const cell = cells[n];
      this.count = 0;
      if (was[cell] > 0) this.countCell(cell, before, was[cell], -1);
      if (is[cell] > 0) this.countCell(cell, after, is[cell], 1);
      for (let each = 0; each < this.count; each++) {
        const units = cellUnits[each];
        if (units !== 0) addAmount(units < 0 ? tally.removed : tally.added, cellMaterials[each], Math.abs(units));
      }
    }
  }

  private countCell(cell: number, { samples, materials: stored }: Voxels, fullness: number, sign: number): void {
    const { offsets, parts } = this;
    const sole = parts ? parts.soleMaterial(cell) : 0;
    const natural = sole < 0 ? 0 : labelOf(sole);
    if (!stored) return this.countLabel(cell, natural, sign * fullness * SHARES);
    let differences = 0;
    for (let corner = 1; corner < 8; corner++) differences |= stored[cell + offsets[corner]] ^ stored[cell];
    if (!(differences & LABEL_MASK))
      return this.countLabel(cell, stored[cell] & LABEL_MASK || natural, sign * fullness * SHARES);

    corners.read(stored, cell, offsets, natural);
    corners.findShares();
    const isProbed = corners.count > 1 && fullness < FULL;
    if (isProbed) corners.probe(samples as Int16Array, cell, offsets);
    for (let n = 0; n < corners.count; n++) {
      const probes = isProbed ? corners.probes[n] : 0;
      const own = probes > 0 ? Math.round((FULL * corners.rockProbes[n]) / probes) : fullness;
      this.countLabel(cell, corners.labels[n], sign * own * corners.shares[n]);
    }
  }

  private countLabel(cell: number, label: number, unitsPerPart: number): void {
    if (label !== 0) return this.countMaterial(label - 1, unitsPerPart * PARTS);
    for (let part = 0; part < PARTS; part++)
      this.countMaterial(this.parts!.materials[PARTS * cell + part], unitsPerPart);
  }

  private countMaterial(material: number, units: number): void {
    const { cellMaterials, cellUnits } = this;
    let n = 0;
    while (n < this.count && cellMaterials[n] !== material) n++;
    if (n === this.count) cellUnits[this.count++] = 0;
    cellMaterials[n] = material;
    cellUnits[n] += units;
  }
}
