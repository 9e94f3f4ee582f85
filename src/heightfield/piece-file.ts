import { writeGlb } from '../export/glb.js';
import { meshPieces, type Slab } from './pieces.js';

interface PiecesJob {
  readonly slab: Slab;
  readonly first: number;
  readonly count: number;
}

/** One .glb file of a run of pieces. */
function packPieces({ slab, first, count }: PiecesJob) {
  const meshes = meshPieces(slab, first, count).map((mesh, n) => ({ ...mesh, name: `piece ${first + n}` }));
  const pieces = meshes.map(({ positions, indices }) => ({ vertices: positions.length / 3, indices: indices.length }));
  return { bytes: writeGlb(meshes), pieces };
}

export const PackPieces = { name: 'packPieces', run: packPieces };
