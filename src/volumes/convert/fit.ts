import type { ReadonlyVec3 } from '../../math/vector.js';
import { refuseModel } from '../files/model.js';
import { countOf, MAX_STAMP_SIDE, MAX_VOLUME_SAMPLES, MAX_VOLUME_SIDE } from '../volume.js';

export interface Sizing {
  readonly scale?: number;
  readonly size?: number;
}

/** Metres. Anything shorter could fall between the world's samples. */
const MIN_SIDE = 1;
/** Cells that a model gets along its longest side, so that it can be stamped larger than it was read. */
export const LEAST_CELLS = 48;
/** A grid is made finer than the world's only while it stays within this many samples. */
export const REFINED_SAMPLES = 4_000_000;

const rounded = (value: number, digits = 3) => Number(value.toPrecision(digits));

/** Metres to a unit of the file, given the model's extent in those units. */
export function scaleFor(name: string, extent: ReadonlyVec3, sizing: Sizing): number {
  const longest = Math.max(...extent);
  const scale = sizing.size ? sizing.size / longest : (sizing.scale ?? 1);
  const side = rounded(longest * scale, 6);
  if (side >= MIN_SIDE && side <= MAX_STAMP_SIDE) return scale;
  const sides = extent.map((part) => rounded(part * scale)).join(' x ');
  const fault =
    side < MIN_SIDE
      ? `too small: a model is at least ${MIN_SIDE} m long`
      : `too large: a model is at most ${MAX_STAMP_SIDE} m a side`;
  // Rounding to two digits adds up to 5%.
  const fitting = rounded((side < MIN_SIDE ? MAX_STAMP_SIDE / 4 : MAX_STAMP_SIDE / 1.05) / longest, 2);
  const advice = `A scale of ${fitting} makes it ${rounded(fitting * longest)} m long`;
  refuseModel(name, `at a scale of ${rounded(scale)} it is ${sides} m, which is ${fault}. ${advice}`);
}

export const fits = (size: ReadonlyVec3, samples = MAX_VOLUME_SAMPLES): boolean =>
  countOf(size) <= samples && Math.max(...size) <= MAX_VOLUME_SIDE;
