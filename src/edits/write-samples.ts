// Takes an edit that works a sample at a time over the samples within its bounds.
import { perAxis } from '../math/vector.js';
import type { Grid } from '../terrain/grid.js';
import { editBounds, type Edit } from './edit.js';

/** Changes the sample of that index, which lies at (x, y, z). */
type Write = (at: number, x: number, y: number, z: number) => void;

export type SampleWriter = (edit: Edit, samples: Int16Array, materials: Uint16Array, stepsPerMetre: number) => Write;

export function writeGrid(edit: Edit, { origin, size, stride }: Grid, write: Write): void {
  const { min, max } = editBounds(edit);
  const first = perAxis((axis) => Math.max(0, Math.ceil((min[axis] - origin[axis]) / stride)) | 0);
  const last = perAxis((axis) => Math.min(size[axis] - 1, Math.floor((max[axis] - origin[axis]) / stride)) | 0);
  const [left, right] = [first[0], last[0]];
  for (let k = first[2]; k <= last[2]; k++) {
    for (let j = first[1]; j <= last[1]; j++) {
      const row = (size[0] * (j + size[1] * k)) | 0;
      const y = origin[1] + j * stride;
      const z = origin[2] + k * stride;
      for (let i = left; i <= right; i++) write(row + i, origin[0] + i * stride, y, z);
    }
  }
}

/** The same for scattered points, listed as x, y, z. */
export function writePoints(edit: Edit, points: Int32Array, write: Write): void {
  const { min, max } = editBounds(edit);
  for (let point = 0; 3 * point < points.length; point++) {
    const x = points[3 * point];
    const y = points[3 * point + 1];
    const z = points[3 * point + 2];
    if (x >= min[0] && x <= max[0] && z >= min[2] && z <= max[2] && y >= min[1] && y <= max[1]) write(point, x, y, z);
  }
}
