/**
 * Drives the marching cubes kernels, a slab of slices at a time. Listing a slab's crossed cells counts its part of the
 * mesh, but the whole cannot be allocated until every slab is counted. So the first parts are made at once and held in
 * the heap. Past a limit, slabs keep only their lists, 4 bytes a crossed cell, and are read again when there is room.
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
/** Parts are held until their positions, normals and indices reach this size. */
const MAX_HELD_BYTES = 4 << 20;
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
  readonly firstVertex: number;
  readonly vertexCount: number;
  readonly firstIndex: number;
  readonly indexCount: number;
  part: Part | undefined;
}

/** The addresses of a slab's part of the mesh. */
interface Part {
  readonly positions: number;
  readonly normals: number;
  readonly indices: number;
  readonly Indices: ReturnType<typeof indexTypeFor>;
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

class March {
  private readonly record: number;
  /** The address of the samples of the slab in hand. */
  private readonly floats: number;
  private readonly slabs: Slab[] = [];
  private vertexCount = 0;
  private indexCount = 0;

  constructor(
    private readonly heap: Heap<Kernels>,
    private readonly grid: Grid,
    private readonly thickness: number,
    private readonly isSnapped: boolean,
  ) {
    const slice = grid.nx * grid.ny;
    this.record = describe(heap, grid);
    // On the grid's border, normals read a slice too far and ignore it. `packSigns` clears 16 floats.
    this.floats = heap.allocate(4 * ((thickness + 5) * slice + 16)) + 16 * Math.ceil(slice / 4);
  }

  /** From the far end back, as the kernels go. It reads every sample, even of the padding, so that all are checked. */
  listSlabs(): void {
    const { heap, grid, thickness, record, floats } = this;
    const { nx, ny, nz, padding } = grid;
    const slice = nx * ny;
    const hasCells = Math.min(nx, ny, nz) - 2 * padding > 1;
    if (hasCells) heap.kernels.markStarts(record);
    const signs = heap.allocate(((thickness + 3) * slice + nx) / 8);
    for (let top = nz; top > 0; top -= thickness) {
      const [low, high] = [Math.max(top - thickness, padding), Math.min(top, nz - padding) - 1];
      const [first, end] = [Math.max(top - thickness - 1, 0), Math.min(top + 2, nz)];
      loadSigns(heap, grid, first * slice, end * slice, floats, signs);
      if (!hasCells || low > high) continue;
      const list = heap.allocate(4 * thickness * (slice + Math.ceil(slice / BATCH)));
      const listEnd = heap.kernels.listCells(record, signs, first, low, high, list) >>> 0;
      const vertexCount = heap.doubles[record / 8 + VERTEX_COUNT];
      const indexCount = heap.doubles[record / 8 + INDEX_COUNT];
      // Keep only the room that the list needs.
      heap.top = list;
      if (vertexCount + indexCount === 0) continue;
      heap.allocate(listEnd - list);

      const [firstVertex, firstIndex] = [this.vertexCount, this.indexCount];
      const slab: Slab = {
        low,
        high,
        first,
        end,
        list,
        firstVertex,
        vertexCount,
        firstIndex,
        indexCount,
        part: undefined,
      };
      this.slabs.push(slab);
      this.vertexCount += vertexCount;
      this.indexCount += indexCount;
      if (24 * this.vertexCount + 4 * this.indexCount <= MAX_HELD_BYTES) slab.part = this.makePart(slab);
    }
  }

  /** The slab's samples must be in hand, and the slabs before it made. */
  private makePart({ first, low, high, list, firstVertex, vertexCount, indexCount }: Slab): Part {
    const { heap, record, floats } = this;
    // If later slabs call for wider indices, these are widened as they are copied.
    const Indices = indexTypeFor(this.vertexCount);
    const indexBytes = Indices.BYTES_PER_ELEMENT;
    const positions = heap.allocate(12 * (vertexCount + 4));
    const normals = heap.allocate(12 * (vertexCount + 4));
    const indices = heap.allocate(indexBytes * indexCount);
    heap.kernels.meshCells(
      record,
      floats,
      first,
      low,
      high,
      list,
      firstVertex,
      positions,
      normals,
      indices,
      indexBytes,
    );
    if (this.isSnapped) heap.kernels.snapPositions(positions, vertexCount);
    return { positions, normals, indices, Indices };
  }

  private viewOf({ vertexCount, indexCount }: Slab, { positions, normals, indices, Indices }: Part): Mesh {
    return {
      positions: this.heap.view(Float32Array, positions, 3 * vertexCount),
      normals: this.heap.view(Float32Array, normals, 3 * vertexCount),
      indices: this.heap.view<Mesh['indices']>(Indices, indices, indexCount),
    };
  }

  joinParts(into: ArrayBuffer | undefined): Mesh {
    const { heap, grid } = this;
    const only = this.slabs.length === 1 && this.slabs[0].part;
    // An array that is made as a copy is not cleared first.
    if (only && !into) {
      const { positions, normals, indices } = this.viewOf(this.slabs[0], only);
      return {
        positions: new Float32Array(positions),
        normals: new Float32Array(normals),
        indices: new only.Indices(indices),
      };
    }
    const [{ top }, slice] = [heap, grid.nx * grid.ny];
    const mesh = allocateMesh(this.vertexCount, this.indexCount, into);
    for (const slab of this.slabs) {
      if (!slab.part) loadSamples(heap, grid, slab.first * slice, slab.end * slice, this.floats);
      const { positions, normals, indices } = this.viewOf(slab, slab.part ?? this.makePart(slab));
      mesh.positions.set(positions, 3 * slab.firstVertex);
      mesh.normals.set(normals, 3 * slab.firstVertex);
      mesh.indices.set(indices, slab.firstIndex);
      heap.top = top;
    }
    return mesh;
  }
}

/** A smooth mesh, in cells. `isSnapped` rounds positions as `snap` does. */
export function march(grid: Grid, into: ArrayBuffer | undefined, isSnapped = false): Mesh {
  const slice = grid.nx * grid.ny;
  if (slice > MAX_SLICE_SAMPLES) refuse(grid.place, 'size[0] times size[1]', slice, `at most ${MAX_SLICE_SAMPLES}`);
  const slabSamples = clamp(LEAST_SLAB_SLICES * slice, SLAB_SAMPLES, MAX_SLAB_SAMPLES);
  const thickness = clamp(Math.floor(slabSamples / slice), 1, grid.nz);
  return withMeshKernels((heap) => {
    const job = new March(heap, grid, thickness, isSnapped);
    job.listSlabs();
    return job.joinParts(into);
  });
}
