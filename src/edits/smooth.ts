// Smooths the samples next to the surface among themselves, and blurs the rest. A plain blur would move even a flat
// surface, because further from it the field is clamped or left over from before an edit, and so is not linear.
import { clamp } from '../math/vector.js';
import { bakePatch } from './bake.js';
import { SOFT_DEPTH, type Edit } from './edit.js';
import type { EditedTerrain } from './edited-terrain.js';
import { blur, dilate } from './filters.js';
import { patchStepsPerMetre } from './patch.js';
import { SurfaceBand } from './surface-band.js';

const PASSES = 2;
/** Samples read around the brush. The band leaves out a grid's faces. */
export const MARGIN = PASSES + 1;
const LEAST_STEEPNESS = 0.01;

/** Marks the samples near where the surface is bent by `least` metres or more. */
function markBends(depths: Float32Array, size: readonly number[], band: SurfaceBand, least: number): Uint8Array {
  // Depths are divided by the field's slope, so that flat ground counts as flat even where that slope varies.
  const distances = new Float32Array(depths.length);
  const trusted = band.samples.filter((at) => band.isTrusted[at]);
  for (const at of trusted) {
    band.fit(depths, at);
    distances[at] = depths[at] / Math.max(band.steepness, LEAST_STEEPNESS);
  }
  const marks = new Uint8Array(depths.length);
  for (const at of trusted) if (Math.abs(band.fit(distances, at) - distances[at]) >= least) marks[at] = 1;
  dilate(marks, size, PASSES);
  return marks;
}

function smooth(depths: Float32Array, size: readonly number[], least: number): void {
  const band = new SurfaceBand(depths, size);
  const isNearBend = markBends(depths, size, band, least);
  const smoothed = depths.slice();
  for (let pass = 0; pass < PASSES; pass++) {
    const fitted = band.samples.map((at) => clamp(band.fit(smoothed, at), -SOFT_DEPTH, SOFT_DEPTH));
    blur(smoothed, size, 1);
    band.samples.forEach((at, n) => (smoothed[at] = fitted[n]));
  }
  for (let i = 0; i < depths.length; i++) if (isNearBend[i]) depths[i] = smoothed[i];
}

/** A bend of less than half a step of the patch counts as flat. */
export const bakeSmoothing = (ground: EditedTerrain, edit: Edit): Edit =>
  bakePatch(ground, edit, MARGIN, (depths, size) => smooth(depths, size, 0.5 / patchStepsPerMetre(edit)));
