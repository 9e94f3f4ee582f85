// An edit's shape and tool, as the kernels take them.
import { labelOf } from '../materials/stored.js';
import { axesOf } from '../math/rotation.js';
import type { ReadonlyVec3 } from '../math/vector.js';
import type { Grid } from '../terrain/grid.js';
import { loadKernels } from '../wasm/heap.js';
import { editBounds, marginOf, toolNumber, type Edit } from './edit.js';
import { wasm, type Kernels } from './simd.generated.js';

export const withBrushKernels = loadKernels<Kernels>(wasm);

function chooseShape({ setShape, turnShape }: Kernels, { shape, from, to, reach, rotation }: Edit): void {
  const [dx, dy, dz] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
  setShape(shape === 'box', from[0], from[1], from[2], dx, dy, dz, reach[0], reach[1], reach[2]);
  if (!rotation) return;
  const [x, y, z] = axesOf(rotation);
  turnShape(...x, ...y, ...z);
}

/** Makes an edit the kernels' current brush. */
export function chooseBrush(kernels: Kernels, edit: Edit): void {
  const { from, to, reach, normal } = edit;
  const { min, max } = editBounds(edit);
  const fade = edit.softness * Math.min(reach[0], reach[1], reach[2]);
  chooseShape(kernels, edit);
  kernels.setBounds(min[0], min[1], min[2], max[0], max[1], max[2]);
  kernels.setTool(toolNumber(edit), edit.strength, fade, marginOf(edit), edit.replaces === true);
  kernels.setLabel(labelOf(edit.material));
  kernels.setMottling(edit.mottles === true);
  if (edit.tool !== 'flatten') return;
  kernels.setPlane((from[0] + to[0]) / 2, (from[1] + to[1]) / 2, (from[2] + to[2]) / 2, ...normal);
}

/** The signed distance to the swept shape. */
export const distanceToEdit = (edit: Edit, point: ReadonlyVec3): number =>
  withBrushKernels(({ kernels }) => {
    chooseShape(kernels, edit);
    return kernels.distanceToShape(point[0], point[1], point[2]);
  });

/** Visits each z layer of a grid of stride 1, with how much of the tool's effect reaches each of its samples. */
export function forEachLayerOfInfluence(
  edit: Edit,
  { origin, size: [width, height, depth] }: Grid,
  visit: (shares: Float64Array, layer: number) => void,
): void {
  withBrushKernels((heap) => {
    const shares = heap.allocate(8 * width * height);
    for (let layer = 0; layer < depth; layer++) {
      chooseBrush(heap.kernels, edit);
      heap.kernels.measureInfluence(shares, origin[0], origin[1], origin[2] + layer, width, height);
      visit(heap.view(Float64Array, shares, width * height), layer);
    }
  });
}
