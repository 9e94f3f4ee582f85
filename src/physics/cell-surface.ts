// The triangles that a full-detail chunk draws in one cell, and where a line meets them. Places are in metres from the
// cell's lowest corner. It is written out in scalars, and allocates nothing.
import { crossingShare } from '../math/crossing.js';
import { CASE_STRIDE, CASE_TRIANGLE_COUNTS, CASE_TRIANGLES, CUBE_EDGES } from '../meshing/case-tables-cube.js';
import { snap, VERTEX_GRAIN } from '../meshing/mesh.js';
import { BRICK_AREA, BRICK_SIDE, indexInBrick } from '../terrain/bricks.js';
import { CHUNK_CELLS } from '../terrain/grid.js';
import type { Samples } from '../terrain/sampling.js';

/** Sign patterns, in which bit x + 2y + 4z is set if corner (x, y, z) is rock. */
export const ALL_WATER = 0;
export const ALL_ROCK = 255;

/** Square metres. Triangles overlap by this much, which is more than rounding, so that no line slips between two. */
const OVERLAP = 1e-11;
/** Metres. A line that starts this near a triangle starts on it. */
const TOUCHING = 1e-9;

// Local copies: V8 inlines a module's own constants, but looks up imported ones on every use.
const side = BRICK_SIDE;
const area = BRICK_AREA;
const triangles = CASE_TRIANGLES;
const grain = VERTEX_GRAIN;
const chunkMask = CHUNK_CELLS - 1;

/** The sign pattern of the cell whose lowest corner is this whole-metre point. `samples` are its brick's. */
export function signPattern(samples: Samples, x: number, y: number, z: number): number {
  if (typeof samples === 'number') return samples < 0 ? ALL_WATER : ALL_ROCK;
  const at = indexInBrick(x, y, z);
  const water =
    (samples[at] >>> 31) |
    ((samples[at + 1] >>> 31) << 1) |
    ((samples[at + side] >>> 31) << 2) |
    ((samples[at + side + 1] >>> 31) << 3) |
    ((samples[at + area] >>> 31) << 4) |
    ((samples[at + area + 1] >>> 31) << 5) |
    ((samples[at + area + side] >>> 31) << 6) |
    ((samples[at + area + side + 1] >>> 31) << 7);
  return water ^ 255;
}

/** For each sign pattern, a bit for each edge that has a vertex. */
const CROSSED_EDGES = Uint16Array.from(CASE_TRIANGLE_COUNTS, (_, pattern) =>
  CUBE_EDGES.reduce((bits, { start: [x, y, z], axis }, edge) => {
    const corner = x + 2 * y + 4 * z;
    return bits | ((((pattern >> corner) ^ (pattern >> (corner + (1 << axis)))) & 1) << edge);
  }, 0),
);
/** For each edge: its axis, and where its ends lie in a brick, from the cell's lowest corner. */
const EDGE_AXES = Uint8Array.from(CUBE_EDGES, ({ axis }) => axis);
const EDGE_STARTS = Uint8Array.from(CUBE_EDGES, ({ start }) => indexInBrick(...start));
const EDGE_ENDS = EDGE_STARTS.map((start, edge) => start + [1, side, area][EDGE_AXES[edge]]);

export class CellSurface {
  /** The normal of the triangle last hit: out of the rock, and of any length. */
  readonly normal = new Float64Array(3);
  private pattern = ALL_WATER;
  /** One vertex for each edge. Only its coordinate along the edge ever changes. */
  private readonly vertices = new Float64Array(CUBE_EDGES.flatMap(({ start }) => start));

  /** Computes the vertices for a cell that has both rock and water corners. */
  march(samples: Int16Array, pattern: number, x: number, y: number, z: number): this {
    this.pattern = pattern;
    const at = indexInBrick(x, y, z);
    for (let edges = CROSSED_EDGES[pattern]; edges !== 0; edges &= edges - 1) {
      const edge = 31 - Math.clz32(edges & -edges);
      const axis = EDGE_AXES[edge];
      const share = crossingShare(samples[at + EDGE_STARTS[edge]], samples[at + EDGE_ENDS[edge]], 0, grain);
      // Rounded from the chunk's origin, as its mesh is.
      const inChunk = (axis === 0 ? x : axis === 1 ? y : z) & chunkMask;
      this.vertices[3 * edge + axis] = snap(inChunk + share) - inChunk;
    }
    return this;
  }

  /**
   * The t at which the ray (x, y, z) + t (dx, dy, dz) first hits a triangle, or Infinity. With `facing` 1 it hits only
   * those where it enters rock, and with -1 only those where it leaves.
   */
  intersect(x: number, y: number, z: number, dx: number, dy: number, dz: number, facing: 1 | -1): number {
    const { vertices, pattern, normal } = this;
    let nearest = Infinity;
    for (let n = pattern * CASE_STRIDE, end = n + CASE_TRIANGLE_COUNTS[pattern]; n < end; n++) {
      const triangle = triangles[n];
      const a = 3 * (triangle & 15);
      const b = 3 * ((triangle >> 4) & 15);
      const c = 3 * (triangle >> 8);
      const ax = vertices[a] - x;
      const ay = vertices[a + 1] - y;
      const az = vertices[a + 2] - z;
      const bx = vertices[b] - x;
      const by = vertices[b + 1] - y;
      const bz = vertices[b + 2] - z;
      const cx = vertices[c] - x;
      const cy = vertices[c + 1] - y;
      const cz = vertices[c + 2] - z;
      // Scalar triple products: on which side of each edge the line passes.
      const pastAB = facing * (dx * (by * az - bz * ay) + dy * (bz * ax - bx * az) + dz * (bx * ay - by * ax));
      if (pastAB < -OVERLAP) continue;
      const pastBC = facing * (dx * (cy * bz - cz * by) + dy * (cz * bx - cx * bz) + dz * (cx * by - cy * bx));
      const pastCA = facing * (dx * (ay * cz - az * cy) + dy * (az * cx - ax * cz) + dz * (ax * cy - ay * cx));
      const isEdgeOn = pastAB + pastBC + pastCA <= OVERLAP;
      if (pastBC < -OVERLAP || pastCA < -OVERLAP || isEdgeOn) continue;
      const nx = (by - ay) * (cz - az) - (bz - az) * (cy - ay);
      const ny = (bz - az) * (cx - ax) - (bx - ax) * (cz - az);
      const nz = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
      const reach = (nx * ax + ny * ay + nz * az) / (nx * dx + ny * dy + nz * dz);
      if (reach < -TOUCHING || reach >= nearest) continue;
      nearest = reach;
      normal[0] = nx;
      normal[1] = ny;
      normal[2] = nz;
    }
    return nearest;
  }

  /** Whether a point is in rock or on its surface, by the first triangle on the way to the lowest corner. */
  contains(x: number, y: number, z: number): boolean {
    // Aims nearer to the corner than any triangle comes, at an odd angle, so that the ray follows no edge or face.
    const dx = 0.3137 * grain - x;
    const dy = 0.2311 * grain - y;
    const dz = 0.1709 * grain - z;
    const entering = this.intersect(x, y, z, dx, dy, dz, 1);
    const leaving = this.intersect(x, y, z, dx, dy, dz, -1);
    if (Math.min(entering, leaving) > 1) return (this.pattern & 1) === 1;
    return leaving < entering || entering <= TOUCHING;
  }
}
