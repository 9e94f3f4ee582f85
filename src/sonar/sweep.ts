// A sweep is a bundle of rays from one place, each of which reveals the fog cells that it passes until it meets rock.
import { cos, sin } from '../math/trigonometry.js';
import type { ReadonlyVec3 } from '../math/vector.js';
import { memoize } from '../state/memoize.js';
import { FOG_BITS, type Fog } from './fog.js';

/** Metres between a ray's samples: under one, so that it cannot step over a wall one sample thick. */
export const RAY_STEP = 0.75;
/** Metres between the rays' ends: under a fog cell, so that they leave no cell out. */
const RAY_SPACING = 3;

/** An upright cylinder around the origin, in metres. */
export interface Reach {
  readonly radius: number;
  readonly above: number;
  readonly below: number;
}

/** Bundles kept: a sight and a ping for each of sixteen submarines. The longest ping's takes 0.8 MB. */
const MAX_BUNDLES = 32;

/** For each ray, its step along x, y and z and its number of steps. */
export const raysFor = memoize(
  MAX_BUNDLES,
  ({ radius, above, below }: Reach) => `${radius} ${above} ${below}`,
  aimRays,
);

function aimRays({ radius, above, below }: Reach): Float64Array {
  const rays: number[] = [];
  const ring = (reach: number, y: number): void => {
    const count = Math.max(1, Math.ceil((2 * Math.PI * reach) / RAY_SPACING));
    const steps = Math.sqrt(reach * reach + y * y) / RAY_STEP;
    for (let n = 0; n < count; n++) {
      const angle = (2 * Math.PI * n) / count;
      rays.push((reach * cos(angle)) / steps, y / steps, (reach * sin(angle)) / steps, Math.floor(steps));
    }
  };
  for (let y = -RAY_SPACING * Math.floor(below / RAY_SPACING); y <= above; y += RAY_SPACING) ring(radius, y);
  for (let reach = 0; reach < radius; reach += RAY_SPACING) for (const y of [above, -below]) ring(reach, y);
  return new Float64Array(rays);
}

// The compiler builds a module's own constants into its code, but looks imported ones up on every use.
const fogBits = FOG_BITS;

interface SampleReader {
  sample(x: number, y: number, z: number): number;
}

/**
 * Whether a wall is drawn between two samples of water at opposite corners of a cell. Marching cubes joins water along
 * a cell's edges and across its faces, so this is the only step of a ray that can jump a wall.
 */
const isWalledOff = (rock: SampleReader, x: number, y: number, z: number, toX: number, toY: number, toZ: number) =>
  // Each coordinate moves by 1 at most, so this tests with one branch that all three do.
  ((x ^ toX) & (y ^ toY) & (z ^ toZ) & 1) === 1 &&
  rock.sample(toX, y, z) >= 0 &&
  rock.sample(x, toY, z) >= 0 &&
  rock.sample(x, y, toZ) >= 0 &&
  rock.sample(x, toY, toZ) >= 0 &&
  rock.sample(toX, y, toZ) >= 0 &&
  rock.sample(toX, toY, z) >= 0;

/**
 * Takes every ray from step `first` to step `last`. `stopped` has a byte for each, set when it meets rock or its end.
 * True while any goes on.
 */
export function advanceSweep(
  fog: Fog,
  rock: SampleReader,
  [fromX, fromY, fromZ]: ReadonlyVec3,
  rays: Float64Array,
  stopped: Uint8Array,
  first: number,
  last: number,
): boolean {
  let isGoing = false;
  for (let ray = 0, at = 0; at < rays.length; ray++, at += 4) {
    if (stopped[ray]) continue;
    let cellX = 0;
    let cellY = 0;
    let cellZ = 0;
    const before = Math.max(0, first - 1);
    let lastX = Math.floor(fromX + before * rays[at] + 0.5);
    let lastY = Math.floor(fromY + before * rays[at + 1] + 0.5);
    let lastZ = Math.floor(fromZ + before * rays[at + 2] + 0.5);
    for (let step = first; step <= last && !stopped[ray]; step++) {
      const x = Math.floor(fromX + step * rays[at] + 0.5);
      const y = Math.floor(fromY + step * rays[at + 1] + 0.5);
      const z = Math.floor(fromZ + step * rays[at + 2] + 0.5);
      if (isWalledOff(rock, lastX, lastY, lastZ, x, y, z)) {
        stopped[ray] = 1;
        break;
      }
      lastX = x;
      lastY = y;
      lastZ = z;
      if (step === first || x >> fogBits !== cellX || y >> fogBits !== cellY || z >> fogBits !== cellZ) {
        fog.reveal((cellX = x >> fogBits), (cellY = y >> fogBits), (cellZ = z >> fogBits));
      }
      const isRock = rock.sample(x, y, z) >= 0;
      if (isRock && rays[at + 1] < 0 && rock.sample(x, y + 1, z) < 0) fog.noteSeabed(cellX, cellZ, y);
      if (isRock || step >= rays[at + 3]) stopped[ray] = 1;
    }
    isGoing ||= !stopped[ray];
  }
  return isGoing;
}
