import { borderDistance, LABEL_MASK, storedAt, withBorder, type SampleReader } from '../materials/stored.js';
import { clamp, perAxis } from '../math/vector.js';
import { meshForDrawing } from '../meshing/borders.js';
import type { DrawnMesh } from '../meshing/mesh.js';
import { previewOf } from './preview.js';
import { BORDER_STEPS, type Volume } from './volume.js';

/** For each vertex, its place in the palette and its border, as src/materials/stored.ts says. */
function storedAtVertices({ size, spacing, bounds, distances, materials, borders }: Volume, positions: Float32Array) {
  const indexOf: SampleReader = (x, y, z) => x + size[0] * (y + size[1] * z);
  const stored: SampleReader = (x, y, z) =>
    withBorder(materials![indexOf(x, y, z)], borders![indexOf(x, y, z)] / BORDER_STEPS);
  const depth: SampleReader = (x, y, z) => -distances[indexOf(x, y, z)];
  return new Uint16Array(positions.length / 3).map((_, vertex) => {
    const metres = (axis: number) => positions[3 * vertex + axis] + (bounds.min[axis] + bounds.max[axis]) / 2;
    return storedAt(stored, depth, ...perAxis((axis) => clamp(metres(axis) / spacing, 0, size[axis] - 1)));
  });
}

/** A volume's surface as the terrain's shaders take it, in metres from the middle of its bounds. `numbers` are of its palette's materials. */
export function drawnMeshOf(volume: Volume, numbers: readonly number[]): Required<DrawnMesh> {
  const preview = previewOf(volume);
  const stored = volume.borders ? storedAtVertices(volume, preview.positions) : preview.materials;
  const materials = stored.map((each) => numbers[each & LABEL_MASK] ?? 0);
  const findCrossings = (ends: Int32Array) =>
    new Float32Array(ends.length / 2).map((_, edge) => {
      const [from, to] = [borderDistance(stored[ends[2 * edge]]), borderDistance(stored[ends[2 * edge + 1]])];
      return from / (from + to);
    });
  return meshForDrawing({ ...preview, materials, origin: [0, 0, 0], lod: 0 }, findCrossings) as Required<DrawnMesh>;
}
