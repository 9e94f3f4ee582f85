import { sidesOf } from '../math/box.js';
import { clamp, cross, dot, length, perAxis, scale, subtract } from '../math/vector.js';
import { marchingCubes } from '../meshing/marching-cubes.js';
import type { Volume } from './volume.js';

/** About as many as a few chunks have. */
const MOST_TRIANGLES = 150_000;

/** A volume's surface, closed at its bounds, in metres from their middle. */
export interface VolumePreview {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly indices: Uint16Array | Uint32Array;
  /** For each vertex, an index into the volume's palette. */
  readonly materials: Uint16Array;
  /** Twice the content's volume over its area: for a plate, its thickness. */
  readonly thickness: number;
}

/** From every `stride`th sample, with a layer around them in which the bounds close the surface. */
function meshOf({ size, spacing, bounds, distances }: Volume, stride: number) {
  const [width, height, depth] = size.map((side) => Math.ceil((side - 1) / stride) + 3);
  const half = scale(sidesOf(bounds), 0.5);
  const origin = perAxis((axis) => -stride * spacing - bounds.min[axis] - half[axis]);
  const sampleOf = (axis: number, place: number) => clamp((place - 1) * stride, 0, size[axis] - 1);
  const within = (axis: number, place: number) => half[axis] - Math.abs(origin[axis] + place * stride * spacing);
  const samples = new Float32Array(width * height * depth);
  for (let z = 0, at = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      const row = size[0] * (sampleOf(1, y) + size[1] * sampleOf(2, z));
      const room = Math.min(within(1, y), within(2, z));
      for (let x = 0; x < width; x++) samples[at++] = Math.min(-distances[row + sampleOf(0, x)], room, within(0, x));
    }
  }
  return marchingCubes(samples, [width, height, depth], { spacing: stride * spacing, origin });
}

export function previewOf(volume: Volume): VolumePreview {
  const { size, spacing, bounds } = volume;
  let mesh = meshOf(volume, 1);
  const stride = Math.ceil(Math.sqrt(mesh.indices.length / 3 / MOST_TRIANGLES));
  if (stride > 1) mesh = meshOf(volume, stride);
  const { positions, normals, indices } = mesh;

  const materials = new Uint16Array(positions.length / 3);
  for (let vertex = 0; volume.materials && vertex < materials.length; vertex++) {
    let sample = 0;
    for (let axis = 2; axis >= 0; axis--) {
      const cells = (positions[3 * vertex + axis] + (bounds.min[axis] + bounds.max[axis]) / 2) / spacing;
      sample = sample * size[axis] + clamp(Math.round(cells - 0.6 * normals[3 * vertex + axis]), 0, size[axis] - 1);
    }
    materials[vertex] = volume.materials[sample];
  }

  let [content, area] = [0, 0];
  const pointOf = (corner: number) => perAxis((axis) => positions[3 * indices[corner] + axis]);
  for (let corner = 0; corner < indices.length; corner += 3) {
    const first = pointOf(corner);
    const normal = cross(subtract(pointOf(corner + 1), first), subtract(pointOf(corner + 2), first));
    content += dot(normal, first) / 6;
    area += length(normal) / 2;
  }
  return { positions, normals, indices, materials, thickness: (2 * content) / area };
}
