import { meshPieces, type Slab } from './pieces.js';

interface PiecesJob {
  readonly slab: Slab;
  readonly first: number;
  readonly count: number;
}

/** One .glb file of a run of pieces. The writer is loaded only now, since the game's workers never need it. */
async function packPieces({ slab, first, count }: PiecesJob) {
  const { writeGlb } = await import('../export/glb.js');
  const meshes = meshPieces(slab, first, count).map((mesh, n) => ({ ...mesh, name: `piece ${first + n}` }));
  const pieces = meshes.map(({ positions, indices }) => ({ vertices: positions.length / 3, indices: indices.length }));
  return { bytes: await writeGlb(meshes), pieces };
}

export const PackPieces = { name: 'packPieces', run: packPieces };
