// Takes out the triangles of a drawn chunk that add nothing to its shape or shading. Vertices are only dropped, never
// moved, and those in the chunk's faces all stay, so it still meets its neighbours and seams.
import { CHUNK_CELLS } from '../terrain/grid.js';
import { indexTypeFor } from './cubes/surface.js';
import type { DrawnMesh } from './mesh.js';

/** Cells by which the surface may stray. Things rest on full detail, while coarse levels are seen through fog. */
const toleranceAt = (lod: number): number => (lod === 0 ? 0.1 : 0.18);

/**
 * Of the normal, the crease and the squared distance from the chunk's middle. A triangle interpolates that square worse
 * the longer it is, which keeps triangles to a few cells: shaders work out colour and fog at the vertices.
 */
const WEIGHTS = [0.2, 0.2, 0.2, 0.12, 0.008];

interface SimplifyJob {
  readonly drawn: DrawnMesh;
  readonly lod: number;
}

function describeVertices({ positions, normals, creases }: DrawnMesh, stride: number) {
  const attributes = new Float32Array(WEIGHTS.length * creases.length);
  const locks = new Uint8Array(creases.length);
  for (let vertex = 0, at = 0; vertex < creases.length; vertex++) {
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      const fromMiddle = positions[3 * vertex + axis] / stride - CHUNK_CELLS / 2;
      if (Math.abs(fromMiddle) === CHUNK_CELLS / 2) locks[vertex] = 1;
      square += fromMiddle * fromMiddle;
      attributes[at++] = normals[3 * vertex + axis];
    }
    attributes[at++] = creases[vertex];
    attributes[at++] = square;
  }
  return { attributes, locks };
}

/** The values of the `count` vertices that `places` gives a place below that. */
function gather(values: Float32Array, width: number, places: Uint32Array, count: number): Float32Array {
  const kept = new Float32Array(width * count);
  for (let vertex = 0; vertex < places.length; vertex++) {
    if (places[vertex] >= count) continue;
    for (let n = 0; n < width; n++) kept[width * places[vertex] + n] = values[width * vertex + n];
  }
  return kept;
}

/** A border of materials has a vertex for each side, which meshoptimizer takes for a seam and keeps in place. */
async function simplifyMesh({ drawn, lod }: SimplifyJob): Promise<DrawnMesh> {
  const { MeshoptSimplifier: simplifier } = await import('meshoptimizer/simplifier');
  await simplifier.ready;
  const { attributes, locks } = describeVertices(drawn, 1 << lod);
  const [indices] = simplifier.simplifyWithAttributes(
    new Uint32Array(drawn.indices),
    drawn.positions,
    3,
    attributes,
    WEIGHTS.length,
    WEIGHTS,
    locks,
    0,
    toleranceAt(lod) * (1 << lod),
    ['ErrorAbsolute', 'LockBorder'],
  );
  const [places, count] = simplifier.compactMesh(indices);
  return {
    positions: gather(drawn.positions, 3, places, count),
    normals: gather(drawn.normals, 3, places, count),
    creases: gather(drawn.creases, 1, places, count),
    ...(drawn.materials && { materials: gather(drawn.materials, 1, places, count) }),
    indices: new (indexTypeFor(count))(indices),
  };
}

export const SimplifyMesh = { name: 'simplifyMesh', run: simplifyMesh };
