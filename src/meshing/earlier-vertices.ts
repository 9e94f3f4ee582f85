// A coarse chunk's vertex depends only on the field along its own edge. So when the chunk is meshed again after an edit,
// the vertices on edges that the edit does not reach are taken from its earlier mesh, and need no bisecting.
import type { Box } from '../math/box.js';
import { perAxis } from '../math/vector.js';
import { CHUNK_PADDING, CHUNK_SAMPLES, type Grid } from '../terrain/grid.js';

export interface EarlierMesh {
  readonly positions: Float32Array;
  /** Each vertex's stored material, if any has one. */
  readonly materials: Uint16Array | undefined;
  /** Holds every sample that may have changed since. */
  readonly changed: Box;
}

export interface Vertices {
  readonly positions: Float32Array;
  readonly materials: Uint16Array;
}

/** Numbers the edge through a point, which is in cells from the grid's first sample: three to each lower end. */
function edgeIndex(x: number, y: number, z: number): number {
  const axis = y !== (y | 0) ? 1 : z !== (z | 0) ? 2 : 0;
  return 3 * ((x | 0) + CHUNK_SAMPLES * ((y | 0) + CHUNK_SAMPLES * (z | 0))) + axis;
}

const byEdge = new Int32Array(3 * CHUNK_SAMPLES * CHUNK_SAMPLES * CHUNK_SAMPLES);

/** For each edge, the earlier mesh's vertex if that still holds, or else -1. Valid until the next call. */
function unchangedVertices({ positions, changed }: EarlierMesh, { origin, stride }: Grid): Int32Array {
  // The cells that touch the box: an edge which reaches it lies in them.
  const [left, bottom, back] = perAxis((axis) => Math.ceil((changed.min[axis] - origin[axis]) / stride) - 1);
  const [right, top, front] = perAxis((axis) => Math.floor((changed.max[axis] - origin[axis]) / stride) + 1);
  byEdge.fill(-1);
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at] / stride + CHUNK_PADDING;
    const y = positions[at + 1] / stride + CHUNK_PADDING;
    const z = positions[at + 2] / stride + CHUNK_PADDING;
    if (x < left || x > right || y < bottom || y > top || z < back || z > front) byEdge[edgeIndex(x, y, z)] = at / 3;
  }
  return byEdge;
}

/** `midpoints` are those of the edges crossed, in cells from the first sample. `place` is given those that are new. */
export function* reuseVertices(
  earlier: EarlierMesh,
  grid: Grid,
  midpoints: Float32Array,
  place: (midpoints: Float32Array) => Generator<void, Vertices>,
): Generator<void, Vertices> {
  const positions = new Float32Array(midpoints.length);
  const materials = new Uint16Array(midpoints.length / 3);
  const take = (vertex: number, from: Pick<EarlierMesh, keyof Vertices>, index: number) => {
    for (let axis = 0; axis < 3; axis++) positions[3 * vertex + axis] = from.positions[3 * index + axis];
    materials[vertex] = from.materials?.[index] ?? 0;
  };

  const unchanged = unchangedVertices(earlier, grid);
  const missing: number[] = [];
  const wanted: number[] = [];
  for (let vertex = 0, at = 0; at < midpoints.length; vertex++, at += 3) {
    const index = unchanged[edgeIndex(midpoints[at], midpoints[at + 1], midpoints[at + 2])];
    if (index >= 0) take(vertex, earlier, index);
    else {
      missing.push(vertex);
      wanted.push(midpoints[at], midpoints[at + 1], midpoints[at + 2]);
    }
  }
  const placed = yield* place(new Float32Array(wanted));
  missing.forEach((vertex, index) => take(vertex, placed, index));
  return { positions, materials };
}
