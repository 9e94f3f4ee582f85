// Adds an edit's patch to samples. Each sample that `raise` changes takes the edit's material.
import type { Box } from '../math/box.js';
import { labelOf } from '../materials/stored.js';
import { gridBox, type Grid } from '../terrain/grid.js';
import { quantise } from '../terrain/sampling.js';
import { SOFT_DEPTH, type Edit } from './edit.js';
import { forEachTile, patchStepsPerMetre } from './patch.js';

/** A patch that `replaces` holds depths, counted from the deepest open water, and each is a least value. Others hold changes. */
const changed = ({ replaces }: Edit, old: number, steps: number, deepest: number): number =>
  replaces
    ? Math.max(old, quantise(steps - deepest))
    : quantise((old > deepest ? deepest : old < -deepest ? -deepest : old) + steps);

export function applyPatch(
  edit: Edit,
  grid: Grid,
  samples: Int16Array,
  materials: Uint16Array,
  stepsPerMetre: number,
): void {
  const paints = edit.tool === 'raise';
  const deepest = SOFT_DEPTH * stepsPerMetre;
  const stepsPerChange = stepsPerMetre / patchStepsPerMetre(edit);
  const { origin, size, stride } = grid;
  forEachTile(edit, gridBox(grid), (tile, changes) => {
    // The grid's origin, in the tile.
    const left = (origin[0] - tile.origin[0]) | 0;
    const bottom = (origin[1] - tile.origin[1]) | 0;
    const back = (origin[2] - tile.origin[2]) | 0;
    const width = tile.size[0] | 0;
    const height = tile.size[1] | 0;
    const firstX = Math.max(0, Math.ceil(-left / stride)) | 0;
    const firstY = Math.max(0, Math.ceil(-bottom / stride)) | 0;
    const firstZ = Math.max(0, Math.ceil(-back / stride)) | 0;
    const endX = Math.min(size[0], Math.ceil((width - left) / stride)) | 0;
    const endY = Math.min(size[1], Math.ceil((height - bottom) / stride)) | 0;
    const endZ = Math.min(size[2], Math.ceil((tile.size[2] - back) / stride)) | 0;
    for (let k = firstZ; k < endZ; k++) {
      for (let j = firstY; j < endY; j++) {
        const from = left + width * (bottom + j * stride + height * (back + k * stride));
        const to = (size[0] * (j + size[1] * k)) | 0;
        for (let i = firstX; i < endX; i++) {
          const change = changes[from + i * stride];
          if (change === 0) continue;
          const old = samples[to + i];
          samples[to + i] = changed(edit, old, change * stepsPerChange, deepest);
          if (paints && samples[to + i] !== old) materials[to + i] = labelOf(edit.material);
        }
      }
    }
  });
}

/** The same for scattered points, listed as x, y, z, all within `extent`. */
export function applyPatchAtPoints(
  edit: Edit,
  points: Int32Array,
  extent: Box,
  samples: Int16Array,
  materials: Uint16Array,
  stepsPerMetre: number,
): void {
  const paints = edit.tool === 'raise';
  const deepest = SOFT_DEPTH * stepsPerMetre;
  const stepsPerChange = stepsPerMetre / patchStepsPerMetre(edit);
  forEachTile(edit, extent, ({ origin: [left, bottom, back], size: [width, height, depth] }, changes) => {
    for (let point = 0; point < samples.length; point++) {
      const x = points[3 * point] - left;
      const y = points[3 * point + 1] - bottom;
      const z = points[3 * point + 2] - back;
      if (x < 0 || x >= width || z < 0 || z >= depth || y < 0 || y >= height) continue;
      const change = changes[x + width * (y + height * z)];
      if (change === 0) continue;
      const old = samples[point];
      samples[point] = changed(edit, old, change * stepsPerChange, deepest);
      if (paints && samples[point] !== old) materials[point] = labelOf(edit.material);
    }
  });
}
