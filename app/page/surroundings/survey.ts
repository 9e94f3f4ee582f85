// A coarse look at the rock around a region, before any edit, to draw plans from.
import { middleOf, sidesOf, type Box } from '../../../src/math/box.js';
import { perAxis } from '../../../src/math/vector.js';
import type { Terrain } from '../../../src/terrain/compile.js';
import { gridBox } from '../../../src/terrain/grid.js';

/** Samples along each axis. */
export const POINTS = 65;
/** Metres. */
const LEAST_SPAN = 256;

export interface Survey {
  readonly box: Box;
  readonly stride: number;
  /** By the numbers of samples along x, y and z. */
  readonly isRock: (x: number, y: number, z: number) => boolean;
}

/** It reaches well beyond the region on every side. */
export function surveyAround({ sampler }: Terrain, region: Box): Survey {
  const span = 2 ** Math.ceil(Math.log2(Math.max(LEAST_SPAN, 1.5 * Math.max(...sidesOf(region)))));
  const [stride, middle] = [span / (POINTS - 1), middleOf(region)];
  const origin = perAxis((axis) => Math.round((middle[axis] - span / 2) / stride) * stride);
  const grid = { origin, size: perAxis(() => POINTS), stride };
  const samples = sampler.sampleGrid(grid);
  const isRock: Survey['isRock'] = (x, y, z) =>
    (typeof samples === 'number' ? samples : samples[x + POINTS * (y + POINTS * z)]) >= 0;
  return { box: gridBox(grid), stride, isRock };
}

/**
 * Looks down the y axis, or along z from its high end, through the slab that the region lies in. Gives for each point,
 * in rows from the top of the picture, how far through the first rock is, from 0 to 1, or -1 if there is none.
 */
export function depthsThrough({ box, stride, isRock }: Survey, region: Box, axis: 1 | 2): Float32Array {
  const low = Math.max(0, Math.ceil((region.min[axis] - box.min[axis]) / stride));
  const high = Math.min(POINTS - 1, Math.floor((region.max[axis] - box.min[axis]) / stride));
  return new Float32Array(POINTS * POINTS).map((_, n) => {
    const [x, row] = [n % POINTS, Math.floor(n / POINTS)];
    for (let at = high; at >= low; at--) {
      if (axis === 1 ? isRock(x, at, row) : isRock(x, POINTS - 1 - row, at)) return (high - at) / (high - low + 1);
    }
    return -1;
  });
}
