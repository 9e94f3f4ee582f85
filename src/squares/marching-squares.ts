import { crossingShare } from '../math/crossing.js';
import { trimScratch } from '../meshing/cubes/scratch.js';
import { snap, VERTEX_GRAIN } from '../meshing/mesh.js';
import { OUTLINE_POINTS, SQUARE_TRIANGLES } from './case-triangles.js';
import { readPlane, type GridSize, type Plane, type SquareOptions, type SquareValues } from './input.js';
import { solidRectangles, squareQuadtree } from './quadtree.js';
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

/** For each outline point, the corner that owns it and in which slot. */
const OWNERS = OUTLINE_POINTS.map(([x, y]) => ({
  right: Math.floor(x),
  up: Math.floor(y),
  slot: x === 0.5 ? ON_ROW : y === 0.5 ? ON_COLUMN : ON_SAMPLE,
}));

function fill(plane: Plane, merge = false): FlatMesh {
  const { width, height } = plane;
  const cells: GridSize = [width - 1, height - 1];
  const cases = casesOf(plane);
  const positions: number[] = [];
  const indices: number[] = [];
  /** A vertex's number plus one, so that 0 means none yet. */
  const vertexInSlot = new Uint32Array(SLOTS_PER_SAMPLE * width * height);

  function vertexAt(x: number, y: number, slot: number): number {
    const sample = x + y * width;
    const key = SLOTS_PER_SAMPLE * sample + slot;
    if (vertexInSlot[key] === 0) {
      if (slot === ON_ROW) x += offsetAlong(plane, sample, sample + 1);
      if (slot === ON_COLUMN) y += offsetAlong(plane, sample, sample + width);
      vertexInSlot[key] = positions.push(x, y) / 2;
    }
    return vertexInSlot[key] - 1;
  }

  function addBlock(x: number, y: number, across: number, tall: number, mask: number): void {
    for (const point of SQUARE_TRIANGLES[mask]) {
      const { right, up, slot } = OWNERS[point];
      indices.push(vertexAt(x + right * across, y + up * tall, slot));
    }
  }

  for (let y = 0, cell = 0; y < height - 1; y++) {
    for (let x = 0; x < width - 1; x++) {
      const mask = cases[cell++];
      if (mask !== EMPTY_CASE && !(merge && mask === SOLID_CASE)) addBlock(x, y, 1, 1, mask);
    }
  }
  for (const block of merge ? solidRectangles(squareQuadtree(cases, cells), cells) : []) {
    addBlock(block.x, block.y, block.width, block.height, SOLID_CASE);
  }

  // Index 65535 is never used in 16 bits, where WebGL 2 takes it to restart a strip.
  const Indices = positions.length / 2 <= 0xffff ? Uint16Array : Uint32Array;
  return { positions: new Float32Array(positions), indices: new Indices(indices) };
}

/** How far from sample `from` toward sample `to` the outline crosses. */
function offsetAlong({ field, iso, atMidpoints }: Plane, from: number, to: number): number {
  if (atMidpoints) return 0.5;
  return field[from] >= iso
    ? snap(crossingShare(field[from], field[to], iso, VERTEX_GRAIN))
    : 1 - snap(crossingShare(field[to], field[from], iso, VERTEX_GRAIN));
}
