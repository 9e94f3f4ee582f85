import { gridWithin } from '../terrain/grid.js';
import { editBounds, type Edit } from './edit.js';
import type { EditedTerrain } from './edited-terrain.js';
import { forEachLayerOfInfluence } from './shape.js';

/** The samples of rock inside an edit's shape, as x, y, z. */
export function rockWithin(ground: EditedTerrain, edit: Edit): number[] {
  const grid = gridWithin(editBounds(edit));
  const [samples, [left, bottom, back], [width]] = [ground.read(grid), grid.origin, grid.size];
  const points: number[] = [];
  forEachLayerOfInfluence(edit, grid, (shares, layer) => {
    for (let at = 0; at < shares.length; at++) {
      if (shares[at] > 0 && samples[layer * shares.length + at] >= 0)
        points.push(left + (at % width), bottom + Math.floor(at / width), back + layer);
    }
  });
  return points;
}
