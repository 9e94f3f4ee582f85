import { grow } from '../math/box.js';
import { clamp } from '../math/vector.js';
import { gridWithin, sampleCount } from '../terrain/grid.js';
import { editBounds, SOFT_DEPTH, type Edit } from './edit.js';
import type { EditedTerrain } from './edited-terrain.js';
import { packPatch, patchStepsPerMetre, patchGrid } from './patch.js';
import { forEachLayerOfInfluence } from './shape.js';

/**
 * Gives the edit a patch that moves samples toward `reshape`'s result. `reshape` works in place on depths in metres, on
 * a grid `margin` samples larger than the edit on every side.
 */
export function bakePatch(
  ground: EditedTerrain,
  edit: Edit,
  margin: number,
  reshape: (depths: Float32Array, size: readonly number[]) => void,
): Edit {
  const outer = gridWithin(grow(editBounds(edit), margin));
  const samples = ground.read(outer);
  const before = new Float32Array(samples.length);
  for (let i = 0; i < samples.length; i++)
    before[i] = clamp(samples[i] / ground.terrain.stepsPerMetre, -SOFT_DEPTH, SOFT_DEPTH);
  const after = before.slice();
  reshape(after, outer.size);

  const grid = patchGrid(edit);
  const { size } = grid;
  const steps = patchStepsPerMetre(edit);
  const changes = new Int8Array(sampleCount(grid));
  forEachLayerOfInfluence(edit, grid, (shares, z) => {
    for (let y = 0, at = 0; y < size[1]; y++) {
      const from = margin + outer.size[0] * (y + margin + outer.size[1] * (z + margin));
      for (let x = 0; x < size[0]; x++, at++) {
        const change = after[from + x] - before[from + x];
        if (change !== 0) changes[z * shares.length + at] = clamp(Math.round(change * shares[at] * steps), -127, 127);
      }
    }
  });
  return { ...edit, patch: packPatch(changes, size) };
}
