// Stands an edit's building on samples. Each sample that changes takes the edit's material.
import { forEachCell, type Box } from '../math/box.js';
import { perAxis } from '../math/vector.js';
import { labelOf } from '../materials/stored.js';
import type { Grid } from '../terrain/grid.js';
import { quantise } from '../terrain/sampling.js';
import { Building, unpackPlan } from '../tiles/building.js';
import { editBounds, type Edit } from './edit.js';

function builder({ patch, from, material }: Edit, samples: Int16Array, materials: Uint16Array, stepsPerMetre: number) {
  const building = new Building(unpackPlan(patch!));
  return (at: number, x: number, y: number, z: number): void => {
    const ground = samples[at] / stepsPerMetre;
    const depth = building.standOn(ground, x - from[0], y - from[1], z - from[2]);
    if (depth === ground) return;
    samples[at] = quantise(depth * stepsPerMetre);
    materials[at] = labelOf(material);
  };
}

export function applyBuilding(
  edit: Edit,
  { origin, size, stride }: Grid,
  samples: Int16Array,
  materials: Uint16Array,
  stepsPerMetre: number,
): void {
  const build = builder(edit, samples, materials, stepsPerMetre);
  const { min, max } = editBounds(edit);
  const indices: Box = {
    min: perAxis((axis) => Math.max(0, Math.ceil((min[axis] - origin[axis]) / stride))),
    max: perAxis((axis) => Math.min(size[axis] - 1, (max[axis] - origin[axis]) / stride)),
  };
  forEachCell(indices, 1, (i, j, k) =>
    build(i + size[0] * (j + size[1] * k), origin[0] + i * stride, origin[1] + j * stride, origin[2] + k * stride),
  );
}

/** The same for scattered points, listed as x, y, z. */
export function applyBuildingAtPoints(
  edit: Edit,
  points: Int32Array,
  samples: Int16Array,
  materials: Uint16Array,
  stepsPerMetre: number,
): void {
  const build = builder(edit, samples, materials, stepsPerMetre);
  const { min, max } = editBounds(edit);
  for (let point = 0; point < samples.length; point++) {
    const x = points[3 * point];
    const y = points[3 * point + 1];
    const z = points[3 * point + 2];
    if (x >= min[0] && x <= max[0] && z >= min[2] && z <= max[2] && y >= min[1] && y <= max[1]) build(point, x, y, z);
  }
}
