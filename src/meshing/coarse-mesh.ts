// Meshes a grid whose samples are several metres apart. The grid decides only which edges the surface crosses. Each
// crossing is then bisected down to a 1 m edge of the same field, so terraces stay flat, and every level puts a
// vertex in exactly the same place.
import { applyBrushesAtPoints, type Voxels } from '../edits/brush.js';
import type { PackedEdits } from '../edits/edit.js';
import type { Terrain } from '../terrain/compile.js';
import { cellsOrigin, CHUNK_CELLS, levelOf, type Grid } from '../terrain/grid.js';
import { reuseVertices, type EarlierMesh, type Vertices } from './earlier-vertices.js';
import { marchingCubes, type Mesh } from './marching-cubes.js';
import { assembleMesh, snap, VERTEX_GRAIN, type ChunkMesh } from './mesh.js';

/** Vertices bisected together. Few enough lie close, so that bounds rule out most of the terrain's branches. */
const BATCH_CAPACITY = 1225;

/** For each vertex, the stretch of its edge that still holds the crossing. */
interface Brackets {
  /** x, y, z of the stretch's lower end, in the world. */
  readonly starts: Int32Array;
  readonly axes: Uint8Array;
  /** The sample at the lower end, then at the upper. */
  readonly ends: Int16Array;
  /** Of whichever end is rock. */
  readonly materials: Uint8Array;
}

/** `midpoints` are in cells from the grid's first sample. */
function bracketEdges({ grid, materials }: Voxels, samples: Int16Array, midpoints: Float32Array): Brackets {
  const { origin, size, stride } = grid;
  const count = midpoints.length / 3;
  const steps = [1, size[0], size[0] * size[1]];
  const found = {
    starts: new Int32Array(3 * count),
    axes: new Uint8Array(count),
    ends: new Int16Array(2 * count),
    materials: new Uint8Array(count),
  };
  for (let vertex = 0; vertex < count; vertex++) {
    let lower = 0;
    for (let axis = 0; axis < 3; axis++) {
      const index = midpoints[3 * vertex + axis] | 0;
      if (index !== midpoints[3 * vertex + axis]) found.axes[vertex] = axis;
      found.starts[3 * vertex + axis] = origin[axis] + index * stride;
      lower += index * steps[axis];
    }
    const upper = lower + steps[found.axes[vertex]];
    found.ends[2 * vertex] = samples[lower];
    found.ends[2 * vertex + 1] = samples[upper];
    if (materials) found.materials[vertex] = materials[samples[lower] >= 0 ? lower : upper];
  }
  return found;
}

/** Narrows a batch of brackets from `stride` metres to one. */
function bisect(
  { starts, axes, ends, materials }: Brackets,
  first: number,
  count: number,
  stride: number,
  terrain: Terrain,
  history: PackedEdits,
): void {
  for (let half = stride >> 1; half >= 1; half >>= 1) {
    const middles = starts.slice(3 * first, 3 * (first + count));
    for (let n = 0; n < count; n++) middles[3 * n + axes[first + n]] += half;
    const samples = terrain.sampler.samplePoints(middles);
    const painted = applyBrushesAtPoints(history, middles, samples, terrain.stepsPerMetre);
    for (let n = 0, vertex = first; n < count; n++, vertex++) {
      const isLikeLower = samples[n] >= 0 === ends[2 * vertex] >= 0;
      if (isLikeLower) starts[3 * vertex + axes[vertex]] += half;
      ends[2 * vertex + (isLikeLower ? 0 : 1)] = samples[n];
      if (samples[n] >= 0) materials[vertex] = painted?.[n] ?? 0;
    }
  }
}

/** Rounded just as a full-detail chunk rounds the same crossing. */
function placeVertices({ starts, axes, ends }: Brackets, origin: readonly number[]): Float32Array {
  const positions = new Float32Array(starts.length);
  for (let vertex = 0; vertex < axes.length; vertex++) {
    for (let axis = 0; axis < 3; axis++) positions[3 * vertex + axis] = starts[3 * vertex + axis] - origin[axis];
    const share = ends[2 * vertex] / (ends[2 * vertex] - ends[2 * vertex + 1]);
    const inChunk = starts[3 * vertex + axes[vertex]] & (CHUNK_CELLS - 1);
    positions[3 * vertex + axes[vertex]] +=
      snap(inChunk + Math.min(1 - VERTEX_GRAIN, Math.max(VERTEX_GRAIN, share))) - inChunk;
  }
  return positions;
}

function* findVertices(
  brackets: Brackets,
  grid: Grid,
  terrain: Terrain,
  history: PackedEdits,
): Generator<void, Vertices> {
  for (let first = 0; first < brackets.axes.length; first += BATCH_CAPACITY) {
    yield;
    bisect(brackets, first, Math.min(BATCH_CAPACITY, brackets.axes.length - first), grid.stride, terrain, history);
  }
  return { positions: placeVertices(brackets, cellsOrigin(grid)), materials: brackets.materials };
}

/** Samples this far apart are mostly at the clamp and have no useful gradient, so normals come from the triangles. */
function sumFaceNormals(positions: Float32Array, indices: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(positions.length);
  for (let n = 0; n < indices.length; n += 3) {
    const a = 3 * indices[n];
    const b = 3 * indices[n + 1];
    const c = 3 * indices[n + 2];
    for (let axis = 0, u = 1, v = 2; axis < 3; u = v, v = axis++) {
      const area =
        (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v]) -
        (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u]);
      sums[a + axis] += area;
      sums[b + axis] += area;
      sums[c + axis] += area;
    }
  }
  return sums;
}

/** The padding's triangles have lent their normals, and go. Gives the rest, and the old number of each vertex kept. */
function dropPadding(
  positions: Float32Array,
  indices: ArrayLike<number>,
  side: number,
): { triangles: number[]; kept: number[] } {
  const renumbered = new Int32Array(positions.length / 3).fill(-1);
  const triangles: number[] = [];
  const kept: number[] = [];
  for (let n = 0; n < indices.length; n += 3) {
    let isInside = true;
    for (let axis = 0; axis < 3; axis++) {
      const tripled =
        positions[3 * indices[n] + axis] + positions[3 * indices[n + 1] + axis] + positions[3 * indices[n + 2] + axis];
      isInside &&= tripled > 0 && tripled < 3 * side;
    }
    for (let corner = n; isInside && corner < n + 3; corner++) {
      if (renumbered[indices[corner]] < 0) renumbered[indices[corner]] = kept.push(indices[corner]) - 1;
      triangles.push(renumbered[indices[corner]]);
    }
  }
  return { triangles, kept };
}

/** `history` is every edit that touches the grid. It pauses after each batch of samples. */
export function* meshCoarsely(
  voxels: Voxels,
  terrain: Terrain,
  history: PackedEdits,
  earlier?: EarlierMesh,
): Generator<void, ChunkMesh | undefined> {
  const { grid, samples } = voxels;
  if (typeof samples === 'number') return undefined;
  const rough = marchingCubes(samples, grid.size, { vertices: 'midpoint' });
  const place = (midpoints: Float32Array) =>
    findVertices(bracketEdges(voxels, samples, midpoints), grid, terrain, history);
  const { positions, materials } = yield* earlier
    ? reuseVertices(earlier, grid, rough.positions, place)
    : place(rough.positions);
  return finishCoarseMesh(grid, { ...rough, positions }, materials);
}

/** Takes a mesh of the whole padded grid, with its vertices in place. Its normals stand in where triangles cancel. */
export function finishCoarseMesh(grid: Grid, rough: Mesh, painted: Uint8Array | undefined): ChunkMesh | undefined {
  const { positions: placed } = rough;
  const { triangles, kept } = dropPadding(placed, rough.indices, CHUNK_CELLS * grid.stride);
  if (triangles.length === 0) return undefined;
  const sums = sumFaceNormals(placed, rough.indices);
  const positions = new Float32Array(3 * kept.length);
  const normals = new Float32Array(3 * kept.length);
  const materials = new Uint8Array(kept.length);
  kept.forEach((old, vertex) => {
    const size = Math.sqrt(
      sums[3 * old] * sums[3 * old] + sums[3 * old + 1] * sums[3 * old + 1] + sums[3 * old + 2] * sums[3 * old + 2],
    );
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * vertex + axis] = placed[3 * old + axis];
      normals[3 * vertex + axis] = size > 0 ? sums[3 * old + axis] / size : rough.normals[3 * old + axis];
    }
    materials[vertex] = painted?.[old] ?? 0;
  });
  return assembleMesh(cellsOrigin(grid), levelOf(grid), { positions, normals, materials }, triangles);
}
