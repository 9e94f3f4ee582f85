import { hardEdit, SOFT_DEPTH, type Edit } from '../edits/edit.js';
import { packPatch, patchGrid, patchStepsPerMetre } from '../edits/patch.js';
import type { MaterialTable } from '../materials/table.js';
import { enclose, middleOf, type Box } from '../math/box.js';
import { perAxis } from '../math/vector.js';
import { BELOW, cellOf, type Layer } from './column.js';
import { hasSolidified } from './fall.js';
import type { LiquidField } from './field.js';
import { ROCK, SEA, SKY, UNITS, type Fluid } from './kinds.js';

/** Metres. Layers solidify in cubes of this size, one edit each, and at most this much of a layer at a time. */
const GROUP_SIZE = 16;

/** An upper bound on the edits of `takeCooledLiquid`: a cube, its topmost slab, and the samples under and over them. */
export const LARGEST_QUENCH_EDIT: Edit = {
  ...hardEdit('raise', [0, 0, 0], [0, 0, 0], 0),
  shape: 'box',
  reach: [GROUP_SIZE / 2, GROUP_SIZE + 4, GROUP_SIZE / 2],
};

/** A layer that has solidified, in metres. */
interface Slab {
  readonly x: number;
  readonly z: number;
  /** The lowest sample that it changes, and the height of the rock's new surface. */
  readonly floor: number;
  readonly surface: number;
}

/** Removes a layer. Its slab starts at the rock's interpolated surface, which is seldom the bottom of a cell. */
function takeSlab(field: LiquidField, layer: Layer): Slab {
  const { column, bottom } = layer;
  const { x, z } = column;
  const floor = cellOf(bottom) - 1;
  const [under, over] = [field.rock.sample(x, floor, z), field.rock.sample(x, floor + 1, z)];
  const ground = floor + (field.fluidBeyond(layer, BELOW) === ROCK ? under / (under - over) : 0.5);
  const units = Math.min(layer.top - bottom, GROUP_SIZE * UNITS);
  field.discard(layer, bottom, bottom + units, field.isDryAbove(column, layer.top) ? SKY : SEA, 'quenched');
  return { x, z, floor, surface: ground + units / UNITS };
}

/** It holds the rock itself, and not its difference from the ground, so it stays if the ground under it is undone. */
function rockPatch(material: number, slabs: readonly Slab[]): Edit {
  const boxOf = ({ x, z, floor, surface }: Slab): Box => ({ min: [x, floor, z], max: [x, Math.floor(surface) + 2, z] });
  const { min, max } = slabs.map(boxOf).reduce(enclose);
  const middle = middleOf({ min, max });
  const edit: Edit = {
    ...hardEdit('raise', middle, middle, 0, material),
    shape: 'box',
    replaces: true,
    reach: perAxis((axis) => (max[axis] - min[axis] + 1) / 2),
  };
  const { size } = patchGrid(edit);
  const depths = new Int8Array(size[0] * size[1] * size[2]);
  for (const slab of slabs) {
    for (let y = slab.floor; y <= boxOf(slab).max[1]; y++) {
      const at = slab.x - min[0] + size[0] * (y - min[1] + size[1] * (slab.z - min[2]));
      depths[at] = Math.max(
        depths[at],
        Math.round((Math.min(slab.surface - y, 2) + SOFT_DEPTH) * patchStepsPerMetre(edit)),
      );
    }
  }
  return { ...edit, patch: packPatch(depths, size) };
}

/** Removes the liquid that has cooled long enough, and yields up to `most` edits that put rock in its place. */
export function* takeCooledLiquid(field: LiquidField, materials: MaterialTable, most: number): Generator<Edit, void> {
  const groups = new Map<string, { fluid: Fluid; slabs: Slab[] }>();
  for (const column of field.awake) {
    for (const layer of column.liquids()) {
      if (layer.chill === 0 || !hasSolidified(layer)) continue;
      const { fluid, bottom } = layer;
      const key = `${[column.x, cellOf(bottom), column.z].map((part) => Math.floor(part / GROUP_SIZE)).join()},${fluid.index}`;
      if (!groups.has(key) && groups.size === most) continue;
      if (!groups.has(key)) groups.set(key, { fluid, slabs: [] });
      groups.get(key)!.slabs.push(takeSlab(field, layer));
    }
  }
  for (const key of [...groups.keys()].sort()) {
    const { fluid, slabs } = groups.get(key)!;
    yield rockPatch(materials.numberOf(fluid.kind!.sets!.material), slabs);
  }
}
