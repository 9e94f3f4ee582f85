// What a change removes and adds. Each cell holds a whole number of units of each material, which depends on nothing but
// its own corners and its place. So the tallies of any run of changes add up exactly, and one that ends where it began
// has yielded nothing.
import { CellLabels, SHARES } from '../materials/cell-labels.js';
import { CellParts, PARTS } from '../materials/cell-parts.js';
import { NaturalGrid } from '../materials/natural-grid.js';
import { labelOf } from '../materials/stored.js';
import { MAX_MATERIALS } from '../materials/table.js';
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

/** The cubic metres of rock in a grid of stride 1, as a tally counts them. */
export const rockIn = (samples: Int16Array, [width, height, depth]: Grid['size']): number =>
  withBrushKernels((heap) => {
    const [input, output] = [heap.put(samples), heap.allocate(2 * samples.length)];
    heap.kernels.measureFullness(input, width, height, depth, output);
    const fullness = heap.view(Uint16Array, output, samples.length);
    let sum = 0;
    for (let z = 0; z < depth - 1; z++) {
      for (let y = 0; y < height - 1; y++) {
        const row = (width * (y + height * z)) | 0;
        for (let x = 0; x < width - 1; x++) sum += fullness[row + x];
      }
    }
    return sum / FULL;
  });

/** Voxels with each cell's fullness, and its one label or MIXED. */
interface Cells {
  readonly voxels: Voxels;
  readonly fullness: Uint16Array;
  readonly labels: Int16Array;
}

const MIXED = -1;

const holdsNatural = ({ fullness, labels }: Cells, cell: number): boolean => labels[cell] <= 0 && fullness[cell] > 0;

const corners = new CellLabels();
/** The change to the current cell: some materials, and the units of each. */
const [cellMaterials, cellUnits] = [new Uint16Array(2 * (8 + PARTS)), new Int32Array(2 * (8 + PARTS))];
/** By material: the units lost, and then gained, in the current comparison. Zero between comparisons. */
const moved = new Float64Array(2 * MAX_MATERIALS);

/** Tallies changes to the cells of one grid of stride 1. */
export class GridTally {
  private readonly offsets: readonly number[];
  private parts: CellParts | undefined;
  /** Of `cellMaterials`. */
  private count = 0;
  /** The places in `moved` that are not zero. */
  private readonly touched: number[] = [];

  /** `readAround` is as for `NaturalGrid`. */
  constructor(
    private readonly terrain: Terrain,
    private readonly grid: Grid,
    private readonly readAround?: () => Samples,
  ) {
    this.offsets = cornerOffsets(grid);
  }

  compare(before: Voxels, after: Voxels, tally: Tally): void {
    if (before.samples === after.samples && before.materials === after.materials) return;
    const [width, height, depth] = this.grid.size;
    const count = sampleCount(this.grid);
    const hasLayers = this.terrain.placement.layers.length > 0;
    const naturalLabel = hasLayers ? 0 : labelOf(0);
    withBrushKernels((heap) => {
      const { kernels } = heap;
      const [input, wasAt, isAt, oldAt, newAt] = [0, 1, 2, 3, 4].map(() => heap.allocate(2 * count));
      const [listAt, naturalAt] = [heap.allocate(4 * count), heap.allocate(4 * count)];
      const sort = (voxels: Voxels, fullnessAt: number, labelsAt: number): Cells => {
        const { samples, materials } = voxels;
        const [values, labels] = [heap.view(Int16Array, input, count), heap.view(Int16Array, labelsAt, count)];
        if (typeof samples === 'number') values.fill(samples);
        else values.set(samples);
        kernels.measureFullness(input, width, height, depth, fullnessAt);
        if (!materials) labels.fill(naturalLabel);
        else {
          values.set(materials);
          kernels.labelCells(input, width, height, depth, naturalLabel, labelsAt);
        }
        return { voxels, fullness: heap.view(Uint16Array, fullnessAt, count), labels };
      };
      const [was, is] = [sort(before, wasAt, oldAt), sort(after, isAt, newAt)];
      const listed = kernels.listChangedCells(wasAt, isAt, oldAt, newAt, width, height, depth, listAt);
      if (listed === 0) return;
      const cells = heap.view(Int32Array, listAt, listed);
      if (hasLayers) this.findParts(cells, was, is, heap.view(Int32Array, naturalAt, listed));
      this.tallyCells(cells, was, is);
    });
    for (const at of this.touched.splice(0)) {
      addAmount(at & 1 ? tally.added : tally.removed, at >> 1, moved[at]);
      moved[at] = 0;
    }
  }

  private findParts(cells: Int32Array, was: Cells, is: Cells, scratch: Int32Array): void {
    let count = 0;
    for (let n = 0; n < cells.length; n++)
      if (holdsNatural(was, cells[n]) || holdsNatural(is, cells[n])) scratch[count++] = cells[n];
    if (count === 0) return;
    this.parts ??= new CellParts(new NaturalGrid(this.terrain, this.grid, this.readAround), this.grid);
    this.parts.find(scratch.subarray(0, count));
  }

  private move(material: number, units: number): void {
    if (units === 0) return;
    const at = 2 * material + (units > 0 ? 1 : 0);
    if (moved[at] === 0) this.touched.push(at);
    moved[at] += Math.abs(units);
  }

  private tallyCells(cells: Int32Array, was: Cells, is: Cells): void {
    const { parts } = this;
    const [unitsPerStep, partCount] = [SHARES * PARTS, PARTS];
    for (let n = 0; n < cells.length; n++) {
      const cell = cells[n];
      const label = is.labels[cell];
      if (label !== MIXED && (label === was.labels[cell] || was.fullness[cell] === 0)) {
        const units = (is.fullness[cell] - was.fullness[cell]) * unitsPerStep;
        const sole = label || parts!.labels[cell];
        if (sole > 0) this.move(sole - 1, units);
        else for (let part = 0; part < partCount; part++) this.move(parts!.materials[~sole + part], units / partCount);
        continue;
      }
      this.count = 0;
      this.countCell(cell, was, -1);
      this.countCell(cell, is, 1);
      for (let each = 0; each < this.count; each++) this.move(cellMaterials[each], cellUnits[each]);
    }
  }

  private countCell(cell: number, cells: Cells, sign: number): void {
    const [fullness, label] = [cells.fullness[cell], cells.labels[cell]];
    if (fullness === 0) return;
    if (label > 0) return this.countLabel(cell, label, sign * fullness * SHARES);
    const { offsets, parts } = this;
    const natural = parts ? Math.max(0, parts.labels[cell]) : labelOf(0);
    if (label !== MIXED) return this.countLabel(cell, natural, sign * fullness * SHARES);

    corners.read(cells.voxels.materials!, cell, offsets, natural);
    corners.findShares();
    const isProbed = corners.count > 1 && fullness < FULL;
    if (isProbed) corners.probe(cells.voxels.samples as Int16Array, cell, offsets);
    for (let n = 0; n < corners.count; n++) {
      const probes = isProbed ? corners.probes[n] : 0;
      const own = probes > 0 ? Math.round((FULL * corners.rockProbes[n]) / probes) : fullness;
      this.countLabel(cell, corners.labels[n], sign * own * corners.shares[n]);
    }
  }

  private countLabel(cell: number, label: number, unitsPerPart: number): void {
    if (label !== 0) return this.countMaterial(label - 1, unitsPerPart * PARTS);
    const { labels, materials } = this.parts!;
    for (let part = 0; part < PARTS; part++) this.countMaterial(materials[~labels[cell] + part], unitsPerPart);
  }

  private countMaterial(material: number, units: number): void {
    let n = 0;
    while (n < this.count && cellMaterials[n] !== material) n++;
    if (n === this.count) cellUnits[this.count++] = 0;
    cellMaterials[n] = material;
    cellUnits[n] += units;
  }
}
