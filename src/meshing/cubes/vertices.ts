/**
 * Puts a vertex and a normal on each listed edge of one axis. Here u is that axis, and v and w are the next two.
 *
 * It takes several short loops with no calls in them, which compile far better than one long one. `| 0` and unary
 * plus settle a value's type before a loop, or spare a check for overflow inside it.
 */
import { BATCH, crossings } from './crossings.js';
import type { Grid } from './input.js';
import { edgeSlot, normalList, positionList, SLOTS_PER_SPOT, type Surface } from './surface.js';

/**
 * The least distance, in cells, between a vertex and a sample. Without it the vertices around a sample that equals iso
 * would coincide, giving triangles with no area. Single precision can tell it from 0 up to coordinate 8192.
 */
const END_GAP = 1 / 2048;

// The compiler builds a module's own constants into its loops, but looks imported ones up on every use.
const { edges } = crossings;
const positions = positionList.stage;
const normals = normalList.stage;
const slotsPerSpot = SLOTS_PER_SPOT;

/** For each edge: how far along it the vertex is, and how far the field drops from its start to its end. */
const fractions = new Float64Array(BATCH);
const drops = new Float64Array(BATCH);
/** For each edge: how far the field falls over two steps along u, v and w, at the vertex. */
const fallsU = new Float64Array(BATCH);
const fallsV = new Float64Array(BATCH);
const fallsW = new Float64Array(BATCH);

export function addVertices(surface: Surface, grid: Grid, z: number, axis: number): void {
  const count = crossings.edgeCounts[axis];
  if (count === 0) return;
  const isInnerSlice = z > 0 && z < grid.nz - pick(axis, 1, 1, 2);
  placeVertices(surface, grid, z, axis, count);
  if (isInnerSlice) findInnerFalls(grid, z, axis, count);
  if (grid.padding === 0) findBorderFalls(grid, z, axis, count, isInnerSlice);
  writeNormals(axis, count);
  surface.vertexCount += count;
}

function placeVertices(
  { vertexCount, vertexOnEdge }: Surface,
  grid: Grid,
  z: number,
  axis: number,
  count: number,
): void {
  const { field } = grid;
  const iso = +grid.iso;
  const nx = grid.nx | 0;
  const padding = grid.padding | 0;
  const least = grid.atMidpoints ? 0.5 : END_GAP;
  const most = 1 - least;
  const inverseWidth = 1 / nx;
  const sliceStart = Math.imul(z, strideOf(grid, 2));
  const stride = strideOf(grid, axis) | 0;
  const firstSlot = edgeSlot(0, z, axis) | 0;
  const firstEdge = Math.imul(axis, BATCH);
  const alongX = pick(axis, 1, 0, 0) | 0;
  const alongY = pick(axis, 0, 1, 0) | 0;
  const alongZ = pick(axis, 0, 0, 1) | 0;

  for (let i = 0, at = positionList.extend(3 * count) | 0; i < count; i++, at = (at + 3) | 0) {
    const spot = edges[(firstEdge + i) | 0];
    const from = (sliceStart + spot) | 0;
    const first = field[from];
    const second = field[(from + stride) | 0];
    let t = (first - iso) / (first - second);
    // It is NaN when the first sample is infinite: the surface is then at the second, unless that is infinite too.
    if (!(t >= least && t <= most)) t = t < least ? least : second > -Infinity && second < Infinity ? most : 0.5;
    fractions[i] = t;
    drops[i] = first - second;

    const y = rowOf(spot, inverseWidth);
    positions[at] = ((spot - Math.imul(y, nx) - padding) | 0) + alongX * t;
    positions[(at + 1) | 0] = ((y - padding) | 0) + alongY * t;
    positions[(at + 2) | 0] = ((z - padding) | 0) + alongZ * t;
    vertexOnEdge[(firstSlot + Math.imul(slotsPerSpot, spot)) | 0] = (vertexCount + i) | 0;
  }
}

/** Central differences at both ends of each edge, blended. They are wrong for an edge on the grid's border. */
function findInnerFalls(grid: Grid, z: number, axis: number, count: number): void {
  const { field } = grid;
  const sliceStart = Math.imul(z, strideOf(grid, 2));
  const u = strideOf(grid, axis) | 0;
  const v = strideOf(grid, (axis + 1) % 3) | 0;
  const w = strideOf(grid, (axis + 2) % 3) | 0;
  const firstEdge = Math.imul(axis, BATCH);

  for (let i = 0; i < count; i++) {
    const from = (sliceStart + edges[(firstEdge + i) | 0]) | 0;
    const to = (from + u) | 0;
    const t = fractions[i];
    fallsU[i] = mix(fall(field, from, u), fall(field, to, u), t);
    fallsV[i] = mix(fall(field, from, v), fall(field, to, v), t);
    fallsW[i] = mix(fall(field, from, w), fall(field, to, w), t);
  }
}

/** Rounding lets the subtraction happen in single precision, which saves converting each sample. */
const fall = (field: Float32Array, at: number, stride: number): number =>
  Math.fround(field[(at - stride) | 0] - field[(at + stride) | 0]);

/** Redoes the edges that lack a neighbour, with one-sided differences. */
function findBorderFalls(grid: Grid, z: number, axis: number, count: number, isInnerSlice: boolean): void {
  const { field, nx, ny, nz } = grid;
  const inverseWidth = 1 / nx;
  const innerEndX = nx - pick(axis, 2, 1, 1);
  const innerEndY = isInnerSlice ? ny - pick(axis, 1, 2, 1) : 0;
  const sliceStart = z * nx * ny;
  const u = strideOf(grid, axis);
  const v = strideOf(grid, (axis + 1) % 3);
  const w = strideOf(grid, (axis + 2) % 3);
  const lastU = pick(axis, nx, ny, nz) - 1;
  const lastV = pick(axis, ny, nz, nx) - 1;
  const lastW = pick(axis, nz, nx, ny) - 1;
  const firstEdge = Math.imul(axis, BATCH);

  for (let i = 0; i < count; i++) {
    const spot = edges[firstEdge + i];
    const y = rowOf(spot, inverseWidth);
    const x = spot - Math.imul(y, nx);
    if (x > 0 && x < innerEndX && y > 0 && y < innerEndY) continue;
    const from = sliceStart + spot;
    const to = from + u;
    const t = fractions[i];
    const atU = pick(axis, x, y, z);
    const atV = pick(axis, y, z, x);
    const atW = pick(axis, z, x, y);
    fallsU[i] = mix(borderFall(field, from, u, atU, lastU), borderFall(field, to, u, atU + 1, lastU), t);
    fallsV[i] = mix(borderFall(field, from, v, atV, lastV), borderFall(field, to, v, atV, lastV), t);
    fallsW[i] = mix(borderFall(field, from, w, atW, lastW), borderFall(field, to, w, atW, lastW), t);
  }
}

function borderFall(field: Float32Array, at: number, stride: number, coordinate: number, last: number): number {
  const back = coordinate > 0 ? stride : 0;
  const ahead = coordinate < last ? stride : 0;
  return (field[at - back] - field[at + ahead]) * (back === ahead ? 1 : 2);
}

function writeNormals(axis: number, count: number): void {
  const axisV = ((axis + 1) % 3) | 0;
  const axisW = ((axis + 2) % 3) | 0;

  for (let i = 0, at = normalList.extend(3 * count) | 0; i < count; i++, at = (at + 3) | 0) {
    const drop = drops[i];
    let u = fallsU[i];
    let v = fallsV[i];
    let w = fallsW[i];
    // Across a thin wall, central differences can vanish or point into the rock. The edge's own drop never does.
    if (!(u * drop > 0)) u = 2 * drop;
    let inverseLength = 1 / Math.sqrt(u * u + v * v + w * w);
    if (!(inverseLength > 0)) {
      // An infinite sample is near, and only the edge's direction is known.
      u = drop > 0 ? 1 : -1;
      v = w = 0;
      inverseLength = 1;
    }
    normals[(at + axis) | 0] = u * inverseLength;
    normals[(at + axisV) | 0] = v * inverseLength;
    normals[(at + axisW) | 0] = w * inverseLength;
  }
}

const pick = (axis: number, x: number, y: number, z: number): number => (axis === 0 ? x : axis === 1 ? y : z);

const strideOf = ({ nx, ny }: Grid, axis: number): number => pick(axis, 1, nx, nx * ny);

const mix = (from: number, to: number, t: number): number => from + (to - from) * t;

/** The y of a spot. Multiplying is quicker than dividing; the half keeps rounding away from whole numbers. */
const rowOf = (spot: number, inverseWidth: number): number => ((spot + 0.5) * inverseWidth) | 0;
