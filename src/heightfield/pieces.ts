// Cuts a grid into the fewest pieces that 16-bit indices allow. Its squares are put in one line, which snakes through
// bands of rows, a column at a time, and the line is cut at equal lengths. Every piece but the last is then full,
// whatever the grid's shape, which strips of whole rectangles only sometimes manage.
import type { Mesh } from '../meshing/marching-cubes.js';
import { placeAlong, type Span } from './description.js';

/** Six indices a square, and fewer than 65,536 of them. Such a piece has at most 43,688 vertices. */
const SQUARES_PER_PIECE = Math.floor(0xffff / 6);
/** Makes a piece about square, which shares the most vertices and culls best. */
const BAND_ROWS = 104;

interface GridShape {
  readonly across: Span;
  readonly down: Span;
}

const squaresOf = ({ across, down }: GridShape): number => (across.points - 1) * (down.points - 1);
export const countPieces = (grid: GridShape): number => Math.ceil(squaresOf(grid) / SQUARES_PER_PIECE);

/** The rows of points that a run of pieces reads, normals included. */
export function rowsOfPieces({ across, down }: GridShape, first: number, count: number): [first: number, end: number] {
  const bandOf = (square: number) => Math.floor(square / (BAND_ROWS * (across.points - 1)));
  const lastBand = bandOf((first + count) * SQUARES_PER_PIECE - 1);
  return [
    Math.max(0, bandOf(first * SQUARES_PER_PIECE) * BAND_ROWS - 1),
    Math.min(down.points, (lastBand + 1) * BAND_ROWS + 2),
  ];
}

/** Some rows of a heightfield. */
export interface Slab extends GridShape {
  readonly firstRow: number;
  readonly heights: Float32Array;
}

/** The piece's squares, as runs down one column: column, first row, end row. */
function runsOf(grid: GridShape, piece: number): [number, number, number][] {
  const [columns, rows] = [grid.across.points - 1, grid.down.points - 1];
  const end = Math.min((piece + 1) * SQUARES_PER_PIECE, squaresOf(grid));
  const runs: [number, number, number][] = [];
  for (let square = piece * SQUARES_PER_PIECE; square < end;) {
    const band = Math.floor(square / (BAND_ROWS * columns));
    const inBand = square - band * BAND_ROWS * columns;
    const bandRows = Math.min(BAND_ROWS, rows - band * BAND_ROWS);
    const along = Math.floor(inBand / bandRows);
    const row = band * BAND_ROWS + (inBand % bandRows);
    const length = Math.min(bandRows - (inBand % bandRows), end - square);
    runs.push([band % 2 === 0 ? along : columns - 1 - along, row, row + length]);
    square += length;
  }
  return runs;
}

const placesAlong = (span: Span): Float64Array =>
  Float64Array.from({ length: span.points }, (_, index) => placeAlong(span, index));

/** Normals come from the whole grid's heights, so pieces agree on them exactly where they meet. */
export function meshPieces(slab: Slab, first: number, count: number): Mesh[] {
  const { across, down, firstRow, heights } = slab;
  const width = across.points;
  const [xs, zs] = [placesAlong(across), placesAlong(down)];
  /** For each point of the slab, one more than its latest vertex, counted across all pieces. */
  const numbers = new Int32Array(heights.length);
  const positions = new Float32Array(12 * SQUARES_PER_PIECE);
  const normals = new Float32Array(positions.length);
  let issued = 0;
  let base = 0;

  function vertexAt(column: number, row: number): number {
    const at = column + (row - firstRow) * width;
    if (numbers[at] > base) return numbers[at] - 1 - base;
    const to = 3 * (issued - base);
    const left = column > 0 ? 1 : 0;
    const right = column < width - 1 ? 1 : 0;
    const back = row > 0 ? 1 : 0;
    const front = row < down.points - 1 ? 1 : 0;
    const fallX = (heights[at - left] - heights[at + right]) / (xs[column + right] - xs[column - left]);
    const fallZ = (heights[at - back * width] - heights[at + front * width]) / (zs[row + front] - zs[row - back]);
    const shrink = 1 / Math.sqrt(fallX * fallX + 1 + fallZ * fallZ);
    positions[to] = xs[column];
    positions[to + 1] = heights[at];
    positions[to + 2] = zs[row];
    normals[to] = fallX * shrink;
    normals[to + 1] = shrink;
    normals[to + 2] = fallZ * shrink;
    return (numbers[at] = ++issued) - 1 - base;
  }

  return Array.from({ length: count }, (_, n) => {
    const runs = runsOf(slab, first + n);
    const indices = new Uint16Array(6 * runs.reduce((sum, [, from, to]) => sum + to - from, 0));
    let at = 0;
    base = issued;
    for (const [column, from, to] of runs) {
      let backLeft = vertexAt(column, from);
      let backRight = vertexAt(column + 1, from);
      for (let row = from + 1; row <= to; row++, at += 6) {
        indices[at] = backLeft;
        indices[at + 2] = indices[at + 3] = backRight;
        indices[at + 1] = indices[at + 4] = backLeft = vertexAt(column, row);
        indices[at + 5] = backRight = vertexAt(column + 1, row);
      }
    }
    const floats = 3 * (issued - base);
    return { positions: positions.slice(0, floats), normals: normals.slice(0, floats), indices };
  });
}
