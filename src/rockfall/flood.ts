// Follows the rock from one sample until it ends, or proves too wide to fall.
import type { EditedTerrain } from '../edits/edited-terrain.js';
import type { Box } from '../math/box.js';
import { add, type ReadonlyVec3, type Vec3 } from '../math/vector.js';

/** Metres along each axis. Wider rock holds itself up. */
const MAX_PIECE_SIDE = 32;

/** All of the rock that holds together with a sample. */
export interface Piece {
  /** Its samples, as x, y, z. */
  readonly points: Int32Array;
  readonly box: Box;
}

const SIDE = 2 * MAX_PIECE_SIDE + 3;
const MIDDLE = MAX_PIECE_SIDE + 1;
/** The last is tried first. Going on in one direction, and down before all, soon finds the width of solid ground. */
const STEPS = [SIDE, -SIDE * SIDE, -1, SIDE * SIDE, 1, -SIDE];

/** For the cube around the seed. All zero between calls. */
let isSeen: Uint8Array | undefined;

/** `piece` is absent if the rock is too wide. `work` counts the samples read: at most 35 cubed. */
export function floodFrom(ground: EditedTerrain, seed: ReadonlyVec3): { piece?: Piece; work: number } {
  const seen = (isSeen ??= new Uint8Array(SIDE * SIDE * SIDE));
  const [stack, read, points]: number[][] = [[MIDDLE * (1 + SIDE + SIDE * SIDE)], [], []];
  const [min, max]: Vec3[] = [[...seed], [...seed]];
  const [left, bottom, back] = add(seed, [-MIDDLE, -MIDDLE, -MIDDLE]);
  try {
    while (stack.length > 0) {
      const at = stack.pop()!;
      if (seen[at]) continue;
      seen[at] = 1;
      read.push(at);
      const x = left + (at % SIDE);
      const y = bottom + (((at / SIDE) | 0) % SIDE);
      const z = back + ((at / (SIDE * SIDE)) | 0);
      if (ground.sample(x, y, z) < 0) continue;
      points.push(x, y, z);
      for (let axis = 0; axis < 3; axis++) {
        const place = points[points.length - 3 + axis];
        if (place < min[axis]) min[axis] = place;
        if (place > max[axis]) max[axis] = place;
        if (max[axis] - min[axis] > MAX_PIECE_SIDE) return { work: read.length };
      }
      for (const step of STEPS) if (!seen[at + step]) stack.push(at + step);
    }
    return { piece: { points: Int32Array.from(points), box: { min, max } }, work: read.length };
  } finally {
    for (const at of read) seen[at] = 0;
  }
}
