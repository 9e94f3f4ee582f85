// Finds the triangles of a mesh that can be seen from a place, for a renderer that would shade the vertices of them all.
import type { ReadonlyVec3 } from '../math/vector.js';
import { withRoom } from '../state/with-room.js';
import type { Mesh } from './cubes/surface.js';

export type Triangles = Pick<Mesh, 'positions' | 'indices'>;

/** In the mesh's own coordinates. */
export interface Viewpoint {
  readonly eye: ReadonlyVec3;
  /** Metres from the eye beyond which nothing shows. */
  readonly reach: number;
  readonly showsBacks: boolean;
  /** Up to seven, of four numbers each: a normal that points into the view, and the offset at the origin. */
  readonly planes: readonly number[];
}

const OUT_OF_REACH = 1 << 7;
/** Cubic metres. A triangle with next to no area may close a crack, whichever way it seems to face. */
const EDGE_ON = 0.01;

/** Grown as needed, and valid until the next mesh. */
const scratch = { outcodes: new Uint8Array(0), short: new Uint16Array(0), long: new Uint32Array(0) };

/** For each vertex, a bit for each bound of the view that it lies beyond. */
function findOutcodes(positions: Float32Array, { eye: [eyeX, eyeY, eyeZ], reach, planes }: Viewpoint): Uint8Array {
  const outcodes = (scratch.outcodes = withRoom(scratch.outcodes, positions.length / 3));
  for (let at = 0, vertex = 0; at < positions.length; at += 3, vertex++) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    const squared = (x - eyeX) * (x - eyeX) + (y - eyeY) * (y - eyeY) + (z - eyeZ) * (z - eyeZ);
    let code = squared > reach * reach ? OUT_OF_REACH : 0;
    for (let n = 0; n < planes.length; n += 4)
      if (planes[n] * x + planes[n + 1] * y + planes[n + 2] * z + planes[n + 3] < 0) code |= 1 << (n >> 2);
    outcodes[vertex] = code;
  }
  return outcodes;
}

/** Leaves out those that face away, and those whose corners are all beyond one bound. Valid until the next call. */
export function visibleTriangles({ positions, indices }: Triangles, viewpoint: Viewpoint): Mesh['indices'] {
  const outcodes = findOutcodes(positions, viewpoint);
  const [eyeX, eyeY, eyeZ] = viewpoint.eye;
  const kept =
    indices instanceof Uint16Array
      ? (scratch.short = withRoom(scratch.short, indices.length))
      : (scratch.long = withRoom(scratch.long, indices.length));
  let count = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at];
    const b = indices[at + 1];
    const c = indices[at + 2];
    if (outcodes[a] & outcodes[b] & outcodes[c]) continue;
    const x = positions[3 * a];
    const y = positions[3 * a + 1];
    const z = positions[3 * a + 2];
    const ux = positions[3 * b] - x;
    const uy = positions[3 * b + 1] - y;
    const uz = positions[3 * b + 2] - z;
    const vx = positions[3 * c] - x;
    const vy = positions[3 * c + 1] - y;
    const vz = positions[3 * c + 2] - z;
    const facing =
      (uy * vz - uz * vy) * (eyeX - x) + (uz * vx - ux * vz) * (eyeY - y) + (ux * vy - uy * vx) * (eyeZ - z);
    if (facing < -EDGE_ON && !viewpoint.showsBacks) continue;
    kept[count++] = a;
    kept[count++] = b;
    kept[count++] = c;
  }
  return kept.subarray(0, count);
}
