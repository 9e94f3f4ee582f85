import type { Material } from '../materials/material.js';
import { add } from '../math/vector.js';
import { buildChunk, type ChunkJob } from '../meshing/chunk-mesh.js';
import type { ChunkMesh } from '../meshing/mesh.js';
import type { Terrain } from '../terrain/compile.js';
import type { Look } from '../terrain/look.js';
import { surfaceColours } from '../terrain/surface-colours.js';

interface ExportJob extends ChunkJob {
  readonly materials: readonly Pick<Material, 'colour'>[];
}

export interface ColouredMesh extends ChunkMesh {
  readonly colours: Float32Array;
}

// eslint-disable-next-line no-restricted-syntax -- exported colours are no part of the simulation
const srgbToLinear = (value: number) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

/** Red, green and blue for each vertex, in glTF's linear colour. */
function colourRock(
  { origin, positions, normals, materials }: ChunkMesh,
  look: Look,
  table: ExportJob['materials'],
): Float32Array {
  const colourAt = surfaceColours(look, table);
  const colours = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const point = add(origin, [positions[at], positions[at + 1], positions[at + 2]]);
    const colour = colourAt(point, [normals[at], normals[at + 1], normals[at + 2]], materials?.[at / 3]);
    for (let channel = 0; channel < 3; channel++) colours[at + channel] = srgbToLinear(colour[channel]);
  }
  return colours;
}

/** Meshes a chunk and colours it. It gives nothing if no surface crosses it. The GPU takes none, so they weld. */
export const ExportChunk = {
  name: 'exportChunk',
  run(job: ExportJob, terrain: Terrain): ColouredMesh | undefined {
    const { mesh } = buildChunk(job, terrain);
    return mesh && { ...mesh, colours: colourRock(mesh, terrain.look, job.materials) };
  },
};
