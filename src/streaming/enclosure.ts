// Occlusion culling for sealed caves.
// Caves under the seabed can hold more triangles than the seabed does, and hardly any of them can be seen from afar.
import type { Voxels } from '../edits/brush.js';
import type { ReadonlyVec3 } from '../math/vector.js';
import { CHUNK_CELLS, CHUNK_PADDING, CHUNK_SAMPLES } from '../terrain/grid.js';

/** A chunk is enclosed if no face of it is more open than this. */
const MAX_OPEN_SHARE = 0.3;
const STEPS = [1, CHUNK_SAMPLES, CHUNK_SAMPLES * CHUNK_SAMPLES];

/**
 * For a chunk that is nearly all rock, the x, y, z of the open samples on its faces: any view into it passes by one.
 * Undefined for a chunk that is open to the sea.
 */
export function findOpenings({ grid: { origin, stride }, samples }: Voxels): Float64Array | undefined {
  if (typeof samples === 'number') return samples >= 0 ? new Float64Array(0) : undefined;
  const open: number[] = [];
  for (let face = 0; face < 6; face++) {
    const [stepW, stepU, stepV] = [STEPS[face >> 1], STEPS[((face >> 1) + 1) % 3], STEPS[((face >> 1) + 2) % 3]];
    const corner = CHUNK_PADDING * (stepU + stepV + stepW) + (face & 1) * CHUNK_CELLS * stepW;
    const most = open.length + MAX_OPEN_SHARE * CHUNK_CELLS * CHUNK_CELLS;
    for (let v = 0; v <= CHUNK_CELLS; v++) {
      for (let u = 0, at = corner + v * stepV; u <= CHUNK_CELLS; u++, at += stepU) if (samples[at] < 0) open.push(at);
      if (open.length > most) return undefined;
    }
  }
  const openings = new Float64Array(3 * open.length);
  for (let n = 0; n < open.length; n++) {
    for (let axis = 0; axis < 3; axis++) {
      openings[3 * n + axis] = origin[axis] + (((open[n] / STEPS[axis]) | 0) % CHUNK_SAMPLES) * stride;
    }
  }
  return openings;
}

/** Samples of rock that a ray must meet to count as blocked. More than one, since the camera may be some metres from the eye. */
const BLOCKING_SAMPLES = 3;
const RAYS_PER_PAUSE = 48;

/** The samples of the shown chunk at a point, if there are any. */
type BlockFinder = (x: number, y: number, z: number) => Voxels | undefined;

/** Walks from a point to the eye, through the nearest samples of whatever level is shown. */
function isInSight(x: number, y: number, z: number, eye: ReadonlyVec3, blockAt: BlockFinder): boolean {
  const dx = eye[0] - x;
  const dy = eye[1] - y;
  const dz = eye[2] - z;
  const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
  let rocks = 0;
  for (let t = 0; t < 1;) {
    const block = blockAt(x + t * dx, y + t * dy, z + t * dz);
    if (!block) return true;
    const { grid, samples } = block;
    const { origin, stride } = grid;
    // In samples, and half of one further on, so that rounding down finds the nearest.
    let i = (x + t * dx - origin[0]) / stride + 0.5;
    let j = (y + t * dy - origin[1]) / stride + 0.5;
    let k = (z + t * dz - origin[2]) / stride + 0.5;
    do {
      const at = (i | 0) + CHUNK_SAMPLES * ((j | 0) + CHUNK_SAMPLES * (k | 0));
      if ((typeof samples === 'number' ? samples : samples[at]) >= 0 && ++rocks === BLOCKING_SAMPLES) return false;
      i += dx / length;
      j += dy / length;
      k += dz / length;
      t += stride / length;
    } while (t < 1 && i >= 0 && j >= 0 && k >= 0 && i < CHUNK_SAMPLES && j < CHUNK_SAMPLES && k < CHUNK_SAMPLES);
  }
  return true;
}

/** Whether any opening has a line of sight to the eye. It yields every few rays. */
export function* isAnyInSight(
  openings: Float64Array,
  eye: ReadonlyVec3,
  blockAt: BlockFinder,
): Generator<void, boolean> {
  for (let at = 0; at < openings.length; at += 3) {
    if (isInSight(openings[at], openings[at + 1], openings[at + 2], eye, blockAt)) return true;
    if (at % (3 * RAYS_PER_PAUSE) === 0) yield;
  }
  return false;
}
