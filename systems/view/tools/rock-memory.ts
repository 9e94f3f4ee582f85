import { Ground } from '../../../components/terrain.js';
import { resource, type World } from '../../../src/ecs/index.js';
import type { Box } from '../../../src/math/box.js';
import { along, perAxis, scale, type ReadonlyVec3, type Vec3 } from '../../../src/math/vector.js';

/** Metres along a remembered block. It holds one more sample than this each way, so that it interpolates alone. */
const SPAN = 8;
const SIDE = SPAN + 1;
/** Metres between probes along a ray, and the halvings that then narrow a hit to a centimetre. */
const STRIDE = 0.5;
const HALVINGS = 6;

/**
 * The rock as it was before a stroke. A hard brush aims at this: aiming at its own work, a held fill would race
 * to the camera and a held carve away from it.
 */
export function createRockMemory(world: World) {
  const ground = resource(world, Ground);
  const blocks = new Map<string, Int16Array>();
  const blockOf = (point: ReadonlyVec3) => perAxis((axis) => Math.floor(point[axis] / SPAN));

  function isRock(point: ReadonlyVec3): boolean {
    const block = blockOf(point);
    const samples = blocks.get(block.join());
    if (!samples) return ground.density(...point) >= 0;
    const within = perAxis((axis) => Math.min(point[axis] - block[axis] * SPAN, SPAN - 1e-9));
    const [x, y, z] = within.map(Math.floor);
    const mix = (low: number, high: number, axis: number) => low + (high - low) * (within[axis] % 1);
    const row = (at: number) => mix(samples[at], samples[at + 1], 0);
    const layer = (at: number) => mix(row(at), row(at + SIDE), 1);
    const first = x + SIDE * (y + SIDE * z);
    return mix(layer(first), layer(first + SIDE * SIDE), 2) >= 0;
  }

  return {
    /** Call before anything in `box` is changed. */
    remember(box: Box): void {
      // An edit changes the interpolated density up to a cell beyond its samples.
      const [low, high] = [blockOf(along(box.min, [1, 1, 1], -1)), blockOf(along(box.max, [1, 1, 1], 1))];
      for (let z = low[2]; z <= high[2]; z++) {
        for (let y = low[1]; y <= high[1]; y++) {
          for (let x = low[0]; x <= high[0]; x++) {
            const key = [x, y, z].join();
            if (blocks.has(key)) continue;
            const origin = scale([x, y, z], SPAN);
            blocks.set(key, ground.read({ origin, size: [SIDE, SIDE, SIDE], stride: 1 }).slice());
          }
        }
      }
    },

    /** Where a ray first goes from water into rock. It may start in rock, since the camera can follow a carve in. */
    cast(from: ReadonlyVec3, direction: ReadonlyVec3, reach: number): Vec3 | undefined {
      let hasLeftRock = false;
      for (let far = 0; far <= reach; far += STRIDE) {
        const isInRock = isRock(along(from, direction, far));
        hasLeftRock ||= !isInRock;
        if (!isInRock || !hasLeftRock) continue;
        for (let halving = 1; halving <= HALVINGS; halving++) {
          const nearer = far - STRIDE / 2 ** halving;
          if (isRock(along(from, direction, nearer))) far = nearer;
        }
        return along(from, direction, far);
      }
      return undefined;
    },
  };
}
