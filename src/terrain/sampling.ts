import type { Box } from '../math/box.js';
import { perAxis } from '../math/vector.js';
import { loadKernels } from '../wasm/heap.js';
import { link, writeWgsl } from './evaluate/link.js';
import { listVarying, Pass, patchOfTable, type Table } from './evaluate/pass.js';
import type { Interval, Node, Patch } from './evaluate/patch.js';
import { specialise } from './evaluate/specialise.js';
import type { Expression } from './expression.js';
import { gridBox, sampleCount, type Grid } from './grid.js';
import type { Shader } from './shader.js';
import { wasm, type Kernels } from './simd.generated.js';

/** Density is stored as Int16, this many steps to the clamp. Rounding is always down, which keeps the sign. */
export const STEPS_TO_CLAMP = 32768;
export const SOLID = STEPS_TO_CLAMP - 1;
export const OPEN = -STEPS_TO_CLAMP;

/** A grid's samples, or the one value that they all have. */
export type Samples = Int16Array | number;

/** Windows reach a little past the clamp, so that rounding in their arithmetic cannot change a sample. */
const WINDOW_MARGIN = 1.001;

/** Its limits are SOLID and OPEN written out: reading exported constants doubles its cost. */
export const quantise = (steps: number): number =>
  steps >= 32767 ? 32767 : steps <= -32768 ? -32768 : Math.floor(steps) | 0;

export function isUniform(samples: Int16Array): boolean {
  for (let i = 1; i < samples.length; i++) if (samples[i] !== samples[0]) return false;
  return true;
}

/** Of the flat nodes' tables. Grids above one another share a footprint, and come close together in time. */
const MAX_TABLE_BYTES = 8 << 20;
/** About what the objects around a table's numbers take. */
const TABLE_OVERHEAD = 256;

/** Metres along a region. A grid that is much smaller starts from its region's patch, which has lost most branches. */
const REGION_SIDE = 32;
const MAX_REGIONS = 128;

export const withTerrainKernels = loadKernels<Kernels>(wasm);

/** Turns an expression into stored samples, which are cut off at `clamp` either side of zero. */
export class Sampler {
  private readonly root: Node;
  private readonly stepsPerUnit: number;
  private readonly reach: number;
  /** By footprint, oldest first. */
  private readonly tables = new Map<string, Map<Node, Table>>();
  private tableBytes = 0;
  /** Oldest first. */
  private readonly regions = new Map<string, Patch>();

  constructor(expression: Expression, clamp = 1) {
    this.root = link(expression);
    this.stepsPerUnit = STEPS_TO_CLAMP / clamp;
    this.reach = clamp * WINDOW_MARGIN;
  }

  private saturation({ min, max }: Interval): number | undefined {
    return min > this.reach ? SOLID : max < -this.reach ? OPEN : undefined;
  }

  /** SOLID or OPEN if bounds alone show the whole grid to be so. Evaluates no noise. */
  uniformValue(grid: Grid): number | undefined {
    return this.saturation(specialise(this.root, gridBox(grid)));
  }

  private tableOf({ origin, size, stride }: Grid): (node: Node, make: () => Table) => Table {
    const bytesOf = ({ columns }: Table) => columns.byteLength + TABLE_OVERHEAD;
    for (const [key, tables] of this.tables) {
      if (this.tableBytes <= MAX_TABLE_BYTES) break;
      for (const table of tables.values()) this.tableBytes -= bytesOf(table);
      this.tables.delete(key);
    }
    const key = `${origin[0]},${origin[2]},${size[0]},${size[2]},${stride}`;
    const tables = this.tables.get(key) ?? new Map<Node, Table>();
    return (node, make) => {
      if (!tables.has(node)) this.tableBytes += bytesOf(tables.set(node, make()).get(node)!);
      this.tables.set(key, tables);
      return tables.get(node)!;
    };
  }

  /** What to specialise for a box: the patch of the region around it, if it is a small part of one. */
  private startFor(box: Box): Node | Patch {
    const min = perAxis((axis) => REGION_SIDE * Math.floor(box.min[axis] / REGION_SIDE));
    const max = perAxis((axis) => min[axis] + REGION_SIDE);
    if (box.max.some((end, axis) => end > max[axis] || end - box.min[axis] > REGION_SIDE / 2)) return this.root;
    const [{ regions }, key] = [this, min.join()];
    if (!regions.has(key)) regions.set(key, specialise(this.root, { min, max }));
    if (regions.size > MAX_REGIONS) regions.delete(regions.keys().next().value!);
    return regions.get(key)!;
  }

  sampleGrid(grid: Grid): Samples {
    const box = gridBox(grid);
    const rough = specialise(this.startFor(box), box);
    return (
      this.saturation(rough) ??
      withTerrainKernels((heap) => {
        const [pass, tableOf] = [new Pass(heap, grid.size[0] * grid.size[2], grid), this.tableOf(grid)];
        const patch = specialise(rough, box, (node, narrowed) =>
          patchOfTable(
            node,
            tableOf(node, () => pass.tabulate(narrowed())),
          ),
        );
        return this.saturation(patch) ?? this.sampleLevels(pass, patch, grid);
      })
    );
  }

  /** A level at a time, because terrain is layered: on one level, bounds are tight and flat parts are ready. */
  private sampleLevels(pass: Pass, patch: Patch, grid: Grid): Samples {
    const [{ heap, kernels }, box, varying] = [pass, gridBox(grid), listVarying(patch)];
    const [width, height, depth] = grid.size;
    const [stored, out] = [heap.allocate(2 * sampleCount(grid)), pass.take()];
    for (let level = 0; level < height; level++) {
      pass.enterLevel(grid.origin[1] + level * grid.stride, varying, box);
      const isDecided = this.saturation(patch) !== undefined;
      const values = isDecided ? pass.uniform(patch.min) : pass.evaluate(patch, pass.window(this.reach), out);
      kernels.storeSamples(stored + 2 * width * level, width * height, values, width, depth, this.stepsPerUnit);
    }
    const samples = heap.view(Int16Array, stored, sampleCount(grid));
    return isUniform(samples) ? samples[0] : samples.slice();
  }

  private atPoints<Result>(points: ArrayLike<number>, read: (pass: Pass, patch: Patch) => Result): Result {
    return withTerrainKernels((heap) => {
      const pass = new Pass(heap, points.length / 3, undefined);
      const tabulate = (node: Node, narrowed: () => Patch) => patchOfTable(node, pass.tabulate(narrowed()));
      return read(pass, specialise(this.root, pass.place(points), tabulate));
    });
  }

  /** For loose whole-metre points, as x, y, z. Each gets the value that a grid would give it. */
  samplePoints(points: Int32Array): Int16Array {
    return this.atPoints(points, (pass, patch) => {
      const values = pass.evaluate(patch, pass.window(this.reach), pass.take());
      const stored = pass.take();
      pass.kernels.storeSamples(stored, 0, values, pass.count, 1, this.stepsPerUnit);
      return pass.heap.view(Int16Array, stored, pass.count).slice();
    });
  }

  /** The same in the terrain's units, neither clamped nor rounded. */
  valuesAt(points: ArrayLike<number>): Float64Array {
    return this.atPoints(points, (pass, patch) => pass.valuesOf(patch).subarray(0, pass.count));
  }

  /** An f32 expression of the sample's place, if the GPU can do all of it. */
  writeWgsl(shader: Shader): string | undefined {
    return writeWgsl(this.root, shader);
  }
}
