import { refuseSample } from '../meshing/cubes/samples.js';
import { readPlane, type GridSize, type SquareOptions, type SquareValues } from './input.js';
import { runSquares, Strips, type SquaresHeap } from './strips.js';

export const EMPTY_CASE = 0;
export const SOLID_CASE = 15;

/**
 * The `cornerMask` of every cell: (width - 1) by (height - 1) of them, x fastest.
 * Cell (i, j) has sample (i, j) at its bottom left. NaN is refused.
 */
export function squareCases(
  values: SquareValues,
  size: GridSize,
  options: Pick<SquareOptions, 'iso'> = {},
): Uint8Array {
  const plane = readPlane('squareCases', values, size, options, ['iso']);
  return runSquares((heap) => new StripCases(heap, new Strips(heap, plane, 0)).all());
}

/** Finds the cases of a plane, strip by strip. */
export class StripCases {
  /** Where the present strip's are. */
  readonly address: number;
  private readonly signs: number;

  constructor(
    private readonly heap: SquaresHeap,
    private readonly strips: Strips,
  ) {
    this.address = heap.allocate(strips.plane.width * strips.rows);
    this.signs = heap.allocate(strips.plane.width * (strips.rows + 1));
  }

  forEach(work: (firstRow: number, rows: number) => void): void {
    const { plane, record, samples } = this.strips;
    this.strips.forEach((firstRow, rows) => {
      const firstNaN = this.heap.kernels.writeCases(record, samples, plane.width, rows, this.signs, this.address);
      if (firstNaN >= 0) refuseSample(plane.list, plane.width * firstRow + firstNaN);
      work(firstRow, rows);
    });
  }

  all(): Uint8Array {
    const { width, height } = this.strips.plane;
    const cases = new Uint8Array((width - 1) * (height - 1));
    this.forEach((firstRow, rows) =>
      cases.set(this.heap.view(Uint8Array, this.address, (width - 1) * rows), (width - 1) * firstRow),
    );
    return cases;
  }
}
