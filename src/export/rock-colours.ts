import type { Material } from '../materials/material.js';
import { add } from '../math/vector.js';
import type { ChunkMesh } from '../meshing/mesh.js';
import type { Look } from '../terrain/look.js';
import { surfaceColours } from '../terrain/surface-colours.js';

// eslint-disable-next-line no-restricted-syntax -- exported colours are no part of the simulation
const srgbToLinear = (value: number) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

/** Red, green and blue for each vertex, in glTF's linear colour. */
export function colourRock(
  { origin, positions, normals, materials }: ChunkMesh,
  look: Look,
  table: readonly Material[],
): Float32Array {
  const colourAt = surfaceColours(look, table);
  const colours = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const point = add(origin, [positions[at], positions[at + 1], positions[at + 2]]);
    const colour = colourAt(point, [normals[at], normals[at + 1], normals[at + 2]], materials?.[at / 3]);
    colours.set(colour.map(srgbToLinear), at);
  }
  return colours;
}
