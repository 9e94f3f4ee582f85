// Meshes a grid whose samples are several metres apart. The grid decides only which edges the surface crosses. Each
// crossing is then bisected down to a 1 m edge of the same field, so terraces stay flat, and every level puts a
// vertex in exactly the same place.
import { applyBrushesAtPoints, type Voxels } from '../edits/brush.js';
import type { PackedEdits } from '../edits/edit.js';
import type { Terrain } from '../terrain/compile.js';
import { cellsOrigin, CHUNK_CELLS, levelOf, type Grid } from '../terrain/grid.js';
import { indexTypeFor } from './cubes/surface.js';
import { reuseVertices, type EarlierMesh, type Vertices } from './earlier-vertices.js';
import { VERTEX_SUM_BYTES, withMeshKernels } from './kernels.js';
import { marchingCubes, type Mesh } from './marching-cubes.js';
import { isPainted, type ChunkMesh } from './mesh.js';

/** Vertices bisected together. Few enough lie close, so that bounds rule out most of the terrain's branches. */
const BATCH_CAPACITY = 1225;
/** As simd/brackets.ts lays one out. */
const BRACKET_BYTES = 32;

/**
 * Moves vertices from the midpoints of their edges, in cells from the grid's first sample, to the crossings, in metres
 * from the chunk's origin. Gives their stored materials.
 */
function bisect(
  positions: Float32Array,
  { grid, materials: painted }: Voxels,
  samples: Int16Array,
  terrain: Terrain,
  history: PackedEdits,
): Uint16Array {
  const { origin, size, stride } = grid;
  const count = positions.length / 3;
  return withMeshKernels((heap) => {
    const { kernels } = heap;
    const [points, brackets, materials] = [
      heap.put(positions),
      heap.allocate(BRACKET_BYTES * count),
      heap.allocate(2 * count),
    ];
    const [atSamples, atPainted] = [heap.put(samples), painted ? heap.put(painted) : 0];
    kernels.openBrackets(points, count, atSamples, atPainted, size[0], size[1], ...origin, stride, brackets, materials);
    for (let half = stride >> 1; half >= 1; half >>= 1) {
      kernels.findMiddles(brackets, count, half, points);
      const middles = heap.view(Int32Array, points, 3 * count).slice();
      const found = terrain.sampler.samplePoints(middles);
      const paint = applyBrushesAtPoints(history, middles, found, terrain.stepsPerMetre);
      kernels.halveBrackets(brackets, count, half, heap.put(found), paint ? heap.put(paint) : 0, materials);
    }
    kernels.closeBrackets(brackets, count, ...cellsOrigin(grid), points);
    positions.set(heap.view(Float32Array, points, 3 * count));
    return heap.view(Uint16Array, materials, count).slice();
  });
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
  const place = function* (positions: Float32Array): Generator<void, Vertices> {
    const materials = new Uint16Array(positions.length / 3);
    for (let first = 0; first < materials.length; first += BATCH_CAPACITY) {
      yield;
      const batch = positions.subarray(3 * first, 3 * (first + BATCH_CAPACITY));
      materials.set(bisect(batch, voxels, samples, terrain, history), first);
    }
    return { positions, materials };
  };
  const { positions, materials } = yield* earlier
    ? reuseVertices(earlier, grid, rough.positions, place)
    : place(rough.positions);
  return finishCoarseMesh(grid, { ...rough, positions }, materials);
}

/**
 * Takes a mesh of the whole padded grid, with its vertices in place, and drops the padding's triangles. Samples this far
 * apart are mostly at the clamp and have no useful gradient, so normals come from the triangles, the padding's included.
 */
export function finishCoarseMesh(grid: Grid, rough: Mesh, painted: Uint16Array | undefined): ChunkMesh | undefined {
  const count = rough.positions.length / 3;
  return withMeshKernels((heap) => {
    const { kernels } = heap;
    const [positions, normals] = [heap.put(rough.positions), heap.put(rough.normals)];
    const materials = heap.put(painted ?? new Uint16Array(count));
    const triangles = [heap.put(rough.indices), rough.indices.length, rough.indices.BYTES_PER_ELEMENT] as const;
    const [kept, isUsed] = [heap.allocate(4 * rough.indices.length), heap.allocate(count)];
    const indexCount = kernels.keepInside(positions, count, ...triangles, CHUNK_CELLS * grid.stride, kept, isUsed);
    if (indexCount === 0) return undefined;

    const [sums, numbers] = [heap.allocate(VERTEX_SUM_BYTES * count), heap.allocate(4 * count)];
    kernels.sumFaceNormals(positions, count, ...triangles, sums);
    const vertexCount = kernels.packVertices(positions, normals, materials, count, sums, isUsed, numbers);
    const Indices = indexTypeFor(vertexCount);
    kernels.renumber(kept, indexCount, numbers, Indices.BYTES_PER_ELEMENT);
    const paint = heap.view(Uint16Array, materials, vertexCount);
    return {
      origin: cellsOrigin(grid),
      lod: levelOf(grid),
      positions: heap.view(Float32Array, positions, 3 * vertexCount).slice(),
      normals: heap.view(Float32Array, normals, 3 * vertexCount).slice(),
      indices: heap.view<Mesh['indices']>(Indices, kept, indexCount).slice(),
      ...(isPainted(paint) && { stored: paint.slice() }),
    };
  });
}
