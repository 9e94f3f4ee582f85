import { MATERIALS } from '../edits/materials.js';
import { CHUNK_CELLS } from '../terrain/grid.js';
import { linearChannels } from '../terrain/look.js';
import type { ChunkMesh } from './mesh.js';

/** Linear colour and cover, four numbers a material. Natural rock has no cover. */
const PAINTS = Float32Array.from(
  MATERIALS.flatMap(({ colour }, place) => (place === 0 ? [0, 0, 0, 0] : [...linearChannels(colour), 1])),
);
/** Against 2 for each neighbour, since two triangles share the edge to it. */
const OWN_WEIGHT = 3;

/** For each vertex, a bit for each of the chunk's six faces that it lies in. */
function facesOf({ positions, lod }: ChunkMesh): Uint8Array {
  const faces = new Uint8Array(positions.length / 3);
  const span = CHUNK_CELLS << lod;
  for (let at = 0; at < positions.length; at++) {
    if (positions[at] === 0 || positions[at] === span) faces[(at / 3) | 0] |= (positions[at] ? 8 : 1) << (at % 3);
  }
  return faces;
}

/**
 * The `paint` attribute: colour times cover, then cover. Each vertex is averaged with its neighbours, which rounds
 * off the lattice's stairs. One in a chunk's face takes only neighbours in that face, so that both chunks agree.
 */
export function paintOf(mesh: ChunkMesh, materials: Uint8Array): Float32Array {
  const { indices } = mesh;
  const faces = facesOf(mesh);
  const paint = new Float32Array(4 * materials.length);
  const weights = new Float32Array(materials.length);

  function blend(into: number, from: number, weight: number): void {
    if (faces[into] & ~faces[from]) return;
    weights[into] += weight;
    if (materials[from] === 0) return;
    for (let part = 0; part < 4; part++) paint[4 * into + part] += weight * PAINTS[4 * materials[from] + part];
  }

  for (let vertex = 0; vertex < materials.length; vertex++) blend(vertex, vertex, OWN_WEIGHT);
  for (let at = 0; at < indices.length; at++) {
    const next = at % 3 === 2 ? at - 2 : at + 1;
    blend(indices[at], indices[next], 1);
    blend(indices[next], indices[at], 1);
  }
  for (let at = 0; at < paint.length; at++) paint[at] /= weights[at >> 2];
  return paint;
}
