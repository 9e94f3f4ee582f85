import { grow } from '../math/box.js';
import { clamp } from '../math/vector.js';
import { gridWithin, sampleCount } from '../terrain/grid.js';
import { influence, measureRow } from './brush.js';
import { editBounds, SOFT_DEPTH, type Edit } from './edit.js';
import type { EditedTerrain } from './edited-terrain.js';
import { packPatch, patchStepsPerMetre, patchGrid } from './patch.js';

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
  const { origin, size } = grid;
  const changes = new Int8Array(sampleCount(grid));
  for (let z = 0, to = 0; z < size[2]; z++) {
    for (let y = 0; y < size[1]; y++) {
      const distances = measureRow(edit, origin[0], origin[1] + y, origin[2] + z, 1, size[0]);
      const from = margin + outer.size[0] * (y + margin + outer.size[1] * (z + margin));
      for (let x = 0; x < size[0]; x++, to++) {
        const change = after[from + x] - before[from + x];
        if (change !== 0)
          changes[to] = clamp(Math.round(change * influence(edit, distances[x]) * patchStepsPerMetre(edit)), -127, 127);
      }
    }
  }
  return { ...edit, patch: packPatch(changes, size) };
}
