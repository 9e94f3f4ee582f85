import { subtract } from '../math/vector.js';
import { isUniform } from '../terrain/sampling.js';
import type { Grid } from '../terrain/grid.js';
import type { Terrain } from '../terrain/compile.js';
import { editVoxels, type Voxels } from './brush.js';
import { unpackEdit, type PackedEdits } from './edit.js';
import type { LogPosition } from './log.js';

/** A cache of the edited terrain on one grid, as it was at one position of the log. */
export interface Block extends Voxels, LogPosition {
  /** Edits applied since a checkpoint of it was last taken. */
  unsaved: number;
  /** Made on the GPU, so not exact: no edit is applied on top of it, and the simulation never reads it. */
  readonly isApproximate?: boolean;
  /** Some edit has been applied to it. */
  readonly isEdited?: boolean;
}

/** The work needed to bring a grid up to date: a block to start from, if any, and the edits that it lacks. */
export interface Update {
  readonly grid: Grid;
  base: Block | undefined;
  readonly pending: PackedEdits;
  readonly position: LogPosition;
}

/** The fewest edits between two checkpoints. Replaying this many costs about as much as sampling the terrain. */
const CHECKPOINT_SPACING = 48;

export const bareBlock = (grid: Grid, samples: Voxels['samples']): Block => ({
  grid,
  samples,
  edits: 0,
  rewinds: 0,
  unsaved: 0,
});

export const bytesOf = ({ samples, materials }: Voxels): number =>
  (typeof samples === 'number' ? 0 : samples.byteLength) + (materials?.byteLength ?? 0);

/**
 * Carries out an update, leaving its base as it was. Checkpoints come closer together toward the end of a long
 * replay, since undo starts from the end.
 */
export function runUpdate(
  { grid, base, pending, position }: Update,
  terrain: Pick<Terrain, 'sampler' | 'stepsPerMetre'>,
): { block: Block; checkpoints: Block[] } {
  const { indices } = pending;
  const start = base ?? bareBlock(grid, terrain.sampler.sampleGrid(grid));
  const checkpoints: Block[] = [];
  if (indices.length === 0) return { block: { ...start, ...position }, checkpoints };
  return editVoxels(start, terrain.stepsPerMetre, (editor) => {
    let { unsaved } = start;
    for (let n = 0; n < indices.length; n++, unsaved++) {
      if (unsaved >= Math.max(CHECKPOINT_SPACING, indices.length - n)) {
        unsaved = 0;
        checkpoints.push({ ...editor.copy(), edits: indices[n], rewinds: position.rewinds, unsaved, isEdited: true });
      }
      editor.apply(unpackEdit(pending, n));
    }
    return { block: { ...editor.copy(), ...position, unsaved, isEdited: true }, checkpoints };
  });
}

/** The part of a block on a smaller grid inside it. Both have stride 1. */
export function cropBlock(block: Block, grid: Grid): Block {
  const { origin, size } = block.grid;
  const [width, height, depth] = grid.size;
  const [left, bottom, back] = subtract(grid.origin, origin);
  const first = (left + size[0] * (bottom + size[1] * back)) | 0;
  const crop = <Values extends Int16Array | Uint16Array>(from: Values, to: Values): Values => {
    for (let z = 0, at = 0; z < depth; z++) {
      for (let y = 0; y < height; y++) {
        const start = first + size[0] * (y + size[1] * z);
        for (let x = 0; x < width; x++) to[at++] = from[start + x];
      }
    }
    return to;
  };
  const { samples, materials, edits, rewinds, unsaved, isEdited } = block;
  const count = width * height * depth;
  const cropped = typeof samples === 'number' ? samples : crop(samples, new Int16Array(count));
  return {
    grid,
    samples: typeof cropped !== 'number' && isUniform(cropped) && !materials ? cropped[0] : cropped,
    materials: materials && crop(materials, new Uint16Array(count)),
    edits,
    rewinds,
    unsaved,
    isEdited,
  };
}
