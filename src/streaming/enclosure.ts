// Caves under the seabed can hold more triangles than the seabed does, and hardly any of them can be seen from afar.
import type { Voxels } from '../edits/brush.js';
import { distance, type ReadonlyVec3 } from '../math/vector.js';
import { CHUNK_CELLS, CHUNK_PADDING, CHUNK_SAMPLES } from '../terrain/grid.js';

/** A chunk is enclosed if no face of it is more open than this. */
const MAX_OPEN_SHARE = 0.3;
const STEPS = [1, CHUNK_SAMPLES, CHUNK_SAMPLES * CHUNK_SAMPLES];

/**
 * For a chunk that is nearly all rock, the x, y, z of the open samples on its faces: any view into it passes by one.
 * Undefined for a chunk that is open to the sea.
 */
export function findMouths({ grid: { origin, stride }, samples }: Voxels): Float64Array | undefined {
  if (typeof samples === 'number') return samples >= 0 ? new Float64Array(0) : undefined;
  const mouths: number[] = [];
  const index = [0, 0, 0];
  const [first, last] = [CHUNK_PADDING, CHUNK_PADDING + CHUNK_CELLS];
  for (let face = 0; face < 6; face++) {
    const [w, u, v] = [face >> 1, ((face >> 1) + 1) % 3, ((face >> 1) + 2) % 3];
    const before = mouths.length;
    index[w] = face & 1 ? last : first;
    for (index[v] = first; index[v] <= last; index[v]++) {
      for (index[u] = first; index[u] <= last; index[u]++) {
        if (samples[index[0] + index[1] * STEPS[1] + index[2] * STEPS[2]] >= 0) continue;
        mouths.push(origin[0] + index[0] * stride, origin[1] + index[1] * stride, origin[2] + index[2] * stride);
      }
    }
    if ((mouths.length - before) / 3 > MAX_OPEN_SHARE * CHUNK_CELLS * CHUNK_CELLS) return undefined;
  }
  return new Float64Array(mouths);
}

/** Whether a point is in the grid's own cells, and if so whether its nearest sample is rock. */
function rockAt({ grid: { origin, stride }, samples }: Voxels, x: number, y: number, z: number): boolean | undefined {
  const i = Math.round((x - origin[0]) / stride);
  const j = Math.round((y - origin[1]) / stride);
  const k = Math.round((z - origin[2]) / stride);
  if (Math.min(i, j, k) < 0 || Math.max(i, j, k) >= CHUNK_SAMPLES) return undefined;
  return (typeof samples === 'number' ? samples : samples[i + j * STEPS[1] + k * STEPS[2]]) >= 0;
}

/** Samples of rock that a ray must meet to count as blocked. It errs toward drawing, as the eye is not the camera. */
const BLOCKING_SAMPLES = 3;

/** Whether some mouth has a line to the eye. `blockAt` gives the samples on show at a point, if there are any. */
export function isAnyInSight(
  mouths: Float64Array,
  eye: ReadonlyVec3,
  blockAt: (point: ReadonlyVec3) => Voxels | undefined,
): boolean {
  let block: Voxels | undefined;
  for (let at = 0; at < mouths.length; at += 3) {
    const [x, y, z] = [mouths[at], mouths[at + 1], mouths[at + 2]];
    const length = distance([x, y, z], eye);
    let rocks = 0;
    for (let t = 0; t < 1 && rocks < BLOCKING_SAMPLES; t += block.grid.stride / length) {
      const px = x + t * (eye[0] - x);
      const py = y + t * (eye[1] - y);
      const pz = z + t * (eye[2] - z);
      if (!block || rockAt(block, px, py, pz) === undefined) block = blockAt([px, py, pz]);
      if (!block) return true;
      if (rockAt(block, px, py, pz)) rocks++;
    }
    if (rocks < BLOCKING_SAMPLES) return true;
  }
  return false;
}
