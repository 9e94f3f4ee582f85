import { crossingShare } from '../math/crossing.js';
import { trimScratch } from '../meshing/cubes/scratch.js';
import { snap, VERTEX_GRAIN } from '../meshing/mesh.js';
import { OUTLINE_POINTS, SQUARE_TRIANGLES } from './case-triangles.js';
import { readPlane, type GridSize, type Plane, type SquareOptions, type SquareValues } from './input.js';
import { leavesOf, solidRectangles } from './quadtree.js';
import { casesOf, EMPTY_CASE, SOLID_CASE } from './square-cases.js';

export interface FlatMesh {
  /** x, y for each vertex. */
  positions: Float32Array;
  /** Three vertices a triangle, counter-clockwise with y up. 16 bits each where that is enough. */
  indices: Uint16Array | Uint32Array;
}

/**
 * Fills what is solid with triangles that share their vertices. Sample (i, j) sits at (i, j); NaN is refused.
 *
 * Vertices lie on multiples of 1/2048 of a cell and the outline avoids samples, so no triangle is flat, and
 * grids up to 8,192 across that overlap by one sample meet exactly.
 * With `merge` the same area takes fewer triangles, but vertices then lie along the sides of larger rectangles.
 */
export function marchingSquares(values: SquareValues, size: GridSize, options: SquareOptions = {}): FlatMesh {
  try {
    return fill(readPlane('marchingSquares', values, size, options, ['iso', 'vertices', 'merge']), options.merge);
  } finally {
    trimScratch();
  }
}

/** A sample owns three vertices: its own, and those on the edges to its right and above it. */
const [ON_SAMPLE, ON_ROW, ON_COLUMN, SLOTS_PER_SAMPLE] = [0, 1, 2, 3];

/** For each case's triangles in turn, three numbers a corner: whether its owner is right, whether it is up, its slot. */
const CORNERS = Uint8Array.from(
  SQUARE_TRIANGLES.flat().flatMap((point) => {
    const [x, y] = OUTLINE_POINTS[point];
    return [Math.floor(x), Math.floor(y), x === 0.5 ? ON_ROW : y === 0.5 ? ON_COLUMN : ON_SAMPLE];
  }),
);
const CORNER_COUNTS = Int32Array.from(SQUARE_TRIANGLES, ({ length }) => length);
const FIRST_CORNERS = CORNER_COUNTS.map((_, mask) => 3 * SQUARE_TRIANGLES.slice(0, mask).flat().length);

class FlatMeshWriter {
  private readonly positions: Float32Array;
  private readonly indices: Uint32Array;
  /** A vertex's number plus one, so that 0 means none yet. */
  private readonly vertexInSlot: Uint32Array;
  private vertexCount = 0;
  private indexCount = 0;

  constructor(
    private readonly plane: Plane,
    indexCount: number,
  ) {
    this.vertexInSlot = new Uint32Array(SLOTS_PER_SAMPLE * plane.width * plane.height);
    this.positions = new Float32Array(2 * Math.min(indexCount, this.vertexInSlot.length));
    this.indices = new Uint32Array(indexCount);
  }

  private addVertex(x: number, y: number, slot: number): number {
    const { plane, positions, vertexCount } = this;
    const sample = x + y * plane.width;
    positions[2 * vertexCount] = slot === ON_ROW ? x + offsetAlong(plane, sample, sample + 1) : x;
    positions[2 * vertexCount + 1] = slot === ON_COLUMN ? y + offsetAlong(plane, sample, sample + plane.width) : y;
    return ++this.vertexCount;
  }

  addBlock(left: number, bottom: number, across: number, tall: number, mask: number): void {
    const { indices, vertexInSlot } = this;
    const { width } = this.plane;
    let at = this.indexCount;
    const end = (this.indexCount += CORNER_COUNTS[mask]);
    for (let corner = FIRST_CORNERS[mask]; at < end; at++, corner += 3) {
      const x = left + CORNERS[corner] * across;
      const y = bottom + CORNERS[corner + 1] * tall;
      const slot = CORNERS[corner + 2];
      indices[at] = (vertexInSlot[x + width * (SLOTS_PER_SAMPLE * y + slot)] ||= this.addVertex(x, y, slot)) - 1;
    }
  }

  finish(): FlatMesh {
    const { positions, indices, vertexCount } = this;
    // Index 65535 is never used in 16 bits, where WebGL 2 takes it to restart a strip.
    return {
      positions: positions.slice(0, 2 * vertexCount),
      indices: vertexCount <= 0xffff ? new Uint16Array(indices) : indices,
    };
  }
}

function fill(plane: Plane, merge = false): FlatMesh {
  const cells: GridSize = [plane.width - 1, plane.height - 1];
  const cases = casesOf(plane);
  const blocks = merge ? solidRectangles(leavesOf(cases, cells), cells) : [];
  const skipped = merge ? SOLID_CASE : EMPTY_CASE;
  const writer = new FlatMeshWriter(plane, countCorners(cases, skipped) + blocks.length * CORNER_COUNTS[SOLID_CASE]);
  addCells(writer, cases, cells, skipped);
  for (const { x, y, width, height } of blocks) writer.addBlock(x, y, width, height, SOLID_CASE);
  return writer.finish();
}

function countCorners(cases: Uint8Array, skipped: number): number {
  let count = 0;
  for (let cell = 0; cell < cases.length; cell++) if (cases[cell] !== skipped) count += CORNER_COUNTS[cases[cell]];
  return count;
}

function addCells(writer: FlatMeshWriter, cases: Uint8Array, [columns, rows]: GridSize, skipped: number): void {
  for (let y = 0, cell = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      const mask = cases[cell++];
      if (mask !== EMPTY_CASE && mask !== skipped) writer.addBlock(x, y, 1, 1, mask);
    }
  }
}

/** How far from sample `from` toward sample `to` the outline crosses. */
function offsetAlong({ field, iso, atMidpoints }: Plane, from: number, to: number): number {
  if (atMidpoints) return 0.5;
  return field[from] >= iso
    ? snap(crossingShare(field[from], field[to], iso, VERTEX_GRAIN))
    : 1 - snap(crossingShare(field[to], field[from], iso, VERTEX_GRAIN));
}
