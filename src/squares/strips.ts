// Feeds a plane to the kernels a few rows at a time, so that the copy is still in the cache when they read it.
import { loadSamples } from '../meshing/cubes/samples.js';
import { loadKernels, type Heap } from '../wasm/heap.js';
import type { Plane } from './input.js';
import { wasm, type Kernels } from './simd.generated.js';

export type SquaresHeap = Heap<Kernels>;
export const runSquares = loadKernels<Kernels>(wasm);

const STRIP_SAMPLES = 1 << 16;
const MIN_ROWS = 4;
/** The kernels read a row in blocks of 32 samples. */
const OVERRUN_SAMPLES = 32;

export class Strips {
  /** The most rows of cells in a strip. */
  readonly rows: number;
  /** Addresses: the present strip's samples, and the record that simd/plane.ts reads. */
  readonly samples: number;
  readonly record: number;

  /** `gap` is the least share of an edge between a vertex and a sample. `border` rows of NaN go below and above. */
  constructor(
    private readonly heap: SquaresHeap,
    readonly plane: Plane,
    gap: number,
    private readonly border: 0 | 1 = 0,
  ) {
    const { list, width, height, atMidpoints, placement } = plane;
    const { origin, spacing } = placement;
    this.rows = Math.min(height - 1 + 2 * border, Math.max(MIN_ROWS, Math.floor(STRIP_SAMPLES / width)));
    this.record = heap.allocate(48);
    heap.doubles.set(
      [list.iso, atMidpoints ? 0.5 : gap, origin[0], origin[1], spacing[0], spacing[1]],
      this.record / 8,
    );
    this.samples = heap.allocate(4 * (width * (this.rows + 1) + OVERRUN_SAMPLES));
  }

  private blankRow(row: number): void {
    const { width } = this.plane;
    this.heap.view(Float32Array, this.samples + 4 * width * row, width).fill(NaN);
  }

  /** Copies each strip in, and calls `work` with its first row and how many rows of cells it has. */
  forEach(work: (firstRow: number, rows: number) => void): void {
    const { heap, border, plane } = this;
    const { list, width, height } = plane;
    const lastRow = height - 1 + border;
    let firstRow = 0 - border;
    do {
      const rows = Math.min(this.rows, lastRow - firstRow);
      const [from, to] = [Math.max(0, firstRow), Math.min(height, firstRow + rows + 1)];
      loadSamples(heap, list, width * from, width * to, this.samples + 4 * width * (from - firstRow));
      if (firstRow < 0) this.blankRow(0);
      if (firstRow + rows === height) this.blankRow(rows);
      work(firstRow, rows);
      firstRow += rows;
    } while (firstRow < lastRow);
  }
}
