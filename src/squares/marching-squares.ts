import { VERTEX_GRAIN } from '../meshing/mesh.js';
import { OUTLINE_POINTS, SQUARE_TRIANGLES } from './case-triangles.js';
import { readPlane, type GridSize, type Plane, type SquareOptions, type SquareValues } from './input.js';
import { solidRectangles } from './quadtree.js';
import { SOLID_CASE, StripCases } from './square-cases.js';
import { runSquares, Strips, type SquaresHeap } from './strips.js';

const OPTION_NAMES = ['iso', 'vertices', 'spacing', 'origin', 'merge'] as const;

/** Filled triangles in the plane, which share their vertices. */
export interface FlatMesh {
  /** x, y for each vertex. */
  positions: Float32Array;
  /** Three vertices a triangle, counter-clockwise with y up. 16 bits each where that is enough. */
  indices: Uint16Array | Uint32Array;
}

/**
 * Fills what is solid with triangles that share their vertices. NaN is refused.
 *
 * Sample (i, j) sits at `origin` + (i, j) * `spacing`.
 * Vertices lie on multiples of 1/2048 of a cell and the outline avoids samples, so no triangle is flat, and
 * grids up to 8,192 across that overlap by one sample meet exactly.
 * With `merge` the same area takes fewer triangles, but vertices then lie along the sides of larger rectangles.
 */
export function marchingSquares(values: SquareValues, size: GridSize, options: SquareOptions = {}): FlatMesh {
  const plane = readPlane('marchingSquares', values, size, options, OPTION_NAMES);
  return runSquares((heap) => fill(heap, plane, options.merge));
}

/** The table that simd/fill.ts reads. */
function packTable(triangles: readonly (readonly number[])[]): Uint8Array {
  const table = new Uint8Array(32 + 16 * triangles.length);
  table.set(triangles.map(({ length }) => length));
  table.set(
    OUTLINE_POINTS.flat().map((share) => 2 * share),
    16,
  );
  triangles.forEach((corners, mask) => table.set(corners, 32 + 16 * mask));
  return table;
}

const EVERY_CASE = packTable(SQUARE_TRIANGLES);
const MIXED_CASES = packTable(SQUARE_TRIANGLES.map((corners, mask) => (mask === SOLID_CASE ? [] : corners)));
const BLOCK_CORNERS = SQUARE_TRIANGLES[SOLID_CASE].length;
const MOST_CORNERS = Math.max(...SQUARE_TRIANGLES.map(({ length }) => length));

/** Indices are most of a mesh, so they are counted first and then leave the heap a strip at a time. */
function fill(heap: SquaresHeap, plane: Plane, merge = false): FlatMesh {
  const { kernels } = heap;
  const { width, height } = plane;
  const cells: GridSize = [width - 1, height - 1];
  const strips = new Strips(heap, plane, VERTEX_GRAIN);
  const cases = new StripCases(heap, strips);
  const table = heap.put(merge ? MIXED_CASES : EVERY_CASE);
  const countCorners = (rows: number) => kernels.countCorners(cases.address, cells[0] * rows, table);
  const blocks = merge ? solidRectangles(cases.all(), cells) : [];
  let total = BLOCK_CORNERS * blocks.length;
  cases.forEach((_, rows) => (total += countCorners(rows)));

  const indices = new Uint32Array(total);
  const staged = heap.allocate(4 * Math.max(MOST_CORNERS * width * strips.rows, BLOCK_CORNERS * blocks.length));
  const edges = heap.allocate(4 * width * 3);
  const samples = heap.allocate(4 * width * (merge ? height : 2));
  heap.bytes.fill(0, edges, samples + 4 * width);
  const vertices = heap.allocate(8);
  heap.bytes.fill(0, vertices, vertices + 8);
  const countVertices = () => heap.view(Int32Array, vertices, 1)[0];

  let written = 0;
  function addCorners(count: number, write: () => void): void {
    heap.top = vertices;
    heap.allocate(8 * (1 + countVertices() + count));
    write();
    indices.set(heap.view(Uint32Array, staged, count), written);
    written += count;
  }

  const { record, samples: strip } = strips;
  cases.forEach((firstRow, rows) =>
    addCorners(countCorners(rows), () =>
      kernels.fillCells(
        record,
        strip,
        width,
        firstRow,
        rows,
        cases.address,
        table,
        +merge,
        samples,
        edges,
        vertices,
        staged,
      ),
    ),
  );
  addCorners(BLOCK_CORNERS * blocks.length, () =>
    blocks.forEach(({ x, y, width: across, height: tall }, n) =>
      kernels.fillBlock(record, vertices, samples, width, x, y, x + across, y + tall, staged + 4 * BLOCK_CORNERS * n),
    ),
  );

  const vertexCount = countVertices();
  // Index 65535 is never used in 16 bits, where WebGL 2 takes it to restart a strip.
  return {
    positions: heap.view(Float32Array, vertices + 8, 2 * vertexCount).slice(),
    indices: vertexCount <= 0xffff ? new Uint16Array(indices) : indices,
  };
}
