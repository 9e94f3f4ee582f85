/**
 * Drives the marching cubes kernels. A first pass lists the crossed cells and so counts the mesh; a second makes it.
 * Both take a slab of slices at a time, so the heap holds a few slices and 4 bytes a crossed cell, whatever the grid's depth.
 */
import { clamp } from '../../math/vector.js';
import { refuse } from '../../validation/parse.js';
import type { Heap } from '../../wasm/heap.js';
import { CASE_STRIDE, CASE_TRIANGLE_COUNTS, CASE_TRIANGLES, CUBE_EDGES } from '../case-tables-cube.js';
import { withMeshKernels, type Kernels } from '../kernels.js';
import { VERTEX_GRAIN } from '../mesh.js';
import type { Grid } from './input.js';
import { loadSamples, loadSigns } from './samples.js';
import { allocateMesh, indexTypeFor, type Mesh } from './surface.js';

// These follow simd/grid.ts, which explains them.
const RECORD_BYTES = 11 * 8;
const VERTEX_COUNT = 9;
const INDEX_COUNT = 10;
const SPOT_BYTES = 32;
const CASE_BYTES = 16;
const BATCH = 4096;

/** A slab of this many samples stays in the processor's cache. */
const SLAB_SAMPLES = 1 << 18;
/** Each slab also reads three of its neighbours' slices, so a thinner one would mostly repeat work. */
const LEAST_SLAB_SLICES = 6;
/** Past this, memory matters more than repeated work. */
const MAX_SLAB_SAMPLES = 1 << 23;
/** The kernels take about 70 bytes for each sample of a slice, and WebAssembly has 4 GB. */
const MAX_SLICE_SAMPLES = 50_000_000;

const EDGE_SLOTS = CUBE_EDGES.map(({ start: [x, y, z], axis }) => 8 * x + [2 * y + z, 4 + z, 6 + y][axis]);

const CASES = Uint8Array.from({ length: 256 * CASE_BYTES }, (_, at) => {
  const [pattern, corner] = [Math.floor(at / CASE_BYTES), at % CASE_BYTES];
  if (corner === CASE_BYTES - 1) return 3 * CASE_TRIANGLE_COUNTS[pattern];
  const triangle = CASE_TRIANGLES[pattern * CASE_STRIDE + Math.floor(corner / 3)];
  return EDGE_SLOTS[(triangle >> (4 * (corner % 3))) & 15];
});

interface Slab {
  /** The slices that it meshes. */
  readonly low: number;
  readonly high: number;
  /** The slices that it reads. */
  readonly first: number;
  readonly end: number;
  /** The address of its crossed cells. */
  readonly list: number;
  readonly vertexCount: number;
  readonly indexCount: number;
}

/** Lays out the record that the kernels read, and the tables that it points to. */
function describe(heap: Heap<Kernels>, { nx, ny, nz, padding, iso, atMidpoints }: Grid): number {
  const record = heap.allocate(RECORD_BYTES);
  const cases = heap.allocate(CASES.length);
  const starts = heap.allocate(nx * ny);
  // The first row's vertices are also entered in a row before it.
  const slots = heap.allocate(SPOT_BYTES * nx * (ny + 1)) + SPOT_BYTES * nx;
  // Without a gap, the vertices around a sample that equals iso would coincide, giving triangles with no area.
  const endGap = atMidpoints ? 0.5 : VERTEX_GRAIN;
  heap.bytes.set(CASES, cases);
  heap.doubles.set([nx, ny, nz, padding, iso, endGap, cases, starts, slots], record / 8);
  return record;
}

/** From the far end back, as the kernels go. It reads every sample, even of the padding, so none escapes being checked. */
function listSlabs(heap: Heap<Kernels>, grid: Grid, record: number, floats: number, thickness: number): Slab[] {
  const { nx, ny, nz, padding } = grid;
  const slice = nx * ny;
  const hasCells = Math.min(nx, ny, nz) - 2 * padding > 1;
  if (hasCells) heap.kernels.markStarts(record);
  const signs = heap.allocate(((thickness + 3) * slice + nx) / 8);
  const slabs: Slab[] = [];
  for (let top = nz; top > 0; top -= thickness) {
    const [low, high] = [Math.max(top - thickness, padding), Math.min(top, nz - padding) - 1];
    const [first, end] = [Math.max(top - thickness - 1, 0), Math.min(top + 2, nz)];
    loadSigns(heap, grid, first * slice, end * slice, floats, signs);
    if (!hasCells || low > high) continue;
    const list = heap.allocate(4 * thickness * (slice + Math.ceil(slice / BATCH)));
    const listEnd = heap.kernels.listCells(record, signs, first, low, high, list) >>> 0;
    // Give back the room that the list did not need.
    heap.top = list;
    heap.allocate(listEnd - list);
    const [vertexCount, indexCount] = [heap.doubles[record / 8 + VERTEX_COUNT], heap.doubles[record / 8 + INDEX_COUNT]];
    if (vertexCount + indexCount > 0) slabs.push({ low, high, first, end, list, vertexCount, indexCount });
  }
  return slabs;
}

/** A smooth mesh, in cells. `isSnapped` rounds positions as `snap` does. */
export function march(grid: Grid, into: ArrayBuffer | undefined, isSnapped = false): Mesh {
  const slice = grid.nx * grid.ny;
  if (slice > MAX_SLICE_SAMPLES) refuse(grid.place, 'size[0] times size[1]', slice, `at most ${MAX_SLICE_SAMPLES}`);
  const slabSamples = clamp(LEAST_SLAB_SLICES * slice, SLAB_SAMPLES, MAX_SLAB_SAMPLES);
  const thickness = clamp(Math.floor(slabSamples / slice), 1, grid.nz);
  return withMeshKernels((heap) => {
    const record = describe(heap, grid);
    // On the grid's border, normals read a slice too far and ignore it. `packSigns` clears 16 floats.
    const floats = heap.allocate(4 * ((thickness + 5) * slice + 16)) + 16 * Math.floor(slice / 4);
    const slabs = listSlabs(heap, grid, record, floats, thickness);

    let [vertex, index] = [0, 0];
    for (const slab of slabs) [vertex, index] = [vertex + slab.vertexCount, index + slab.indexCount];
    const mesh = allocateMesh(vertex, index, into);
    const Indices = indexTypeFor(vertex);
    const indexBytes = Indices.BYTES_PER_ELEMENT;

    vertex = index = 0;
    const { top } = heap;
    for (const { low, high, first, end, list, vertexCount, indexCount } of slabs) {
      if (thickness < grid.nz) loadSamples(heap, grid, first * slice, end * slice, floats);
      const positions = heap.allocate(12 * (vertexCount + 4));
      const normals = heap.allocate(12 * (vertexCount + 4));
      const indices = heap.allocate(indexBytes * indexCount);
      heap.kernels.meshCells(record, floats, first, low, high, list, vertex, positions, normals, indices, indexBytes);
      if (isSnapped) heap.kernels.snapPositions(positions, vertexCount);
      mesh.positions.set(heap.view(Float32Array, positions, 3 * vertexCount), 3 * vertex);
      mesh.normals.set(heap.view(Float32Array, normals, 3 * vertexCount), 3 * vertex);
      mesh.indices.set(heap.view<ArrayLike<number>>(Indices, indices, indexCount), index);
      vertex += vertexCount;
      index += indexCount;
      heap.top = top;
    }
    return mesh;
  });
}
