// What breaking off and settling share.
import { Falling, type UndonePiece } from '../../components/rockfall.js';
import { Edits, Materials } from '../../components/terrain.js';
import { attach, resource, TICKS_PER_SECOND, type World } from '../../src/ecs/index.js';
import type { Edit, StampMode } from '../../src/edits/edit.js';
import { NO_STROKE } from '../../src/edits/strokes.js';
import { packedVolumeOf, stampFor } from '../../src/edits/request.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import type { Volume } from '../../src/volumes/volume.js';
import { applyEdit, describeTally, mayMake } from '../edits/apply-edit.js';
import { spawnBody } from '../physics/spawn-body.js';

/** Ticks after which a piece is set wherever it is. */
export const LONGEST_FALL = 60 * TICKS_PER_SECOND;

const ROCK = { shape: 'rock', density: 2600, friction: 0.7, bounce: 0.1 } as const;

export function spawnPiece(
  world: World,
  { stroke, cubicMetres, ...body }: Partial<UndonePiece> & Pick<UndonePiece, 'at'>,
): number {
  const entity = spawnBody(world, { ...ROCK, ...body });
  attach(world, entity, Falling, { stroke, cubicMetres });
  return entity;
}

export interface Placed {
  readonly volume: Volume;
  readonly center: ReadonlyVec3;
  readonly rotation?: ReadonlyVec3;
}

/** It leaves the rock that is there already its own material. */
export const stampEdit = (world: World, { volume, center, rotation }: Placed, mode: StampMode): Edit => ({
  ...stampFor({ center, rotation, mode }, packedVolumeOf(volume), resource(world, Materials)),
  replaces: false,
});

/** Makes an edit as part of an earlier stroke, and gives the rock that it moved; or nothing, if it is refused. */
export function moveRock(world: World, placed: Placed, mode: 'cut' | 'add', stroke: number) {
  const player = resource(world, Edits).strokes.players[stroke];
  const editor = { cause: 'rockfall', ...(stroke !== NO_STROKE && { player }) } as const;
  const edit = stampEdit(world, placed, mode);
  const tally = mayMake(world, [edit], editor) && applyEdit(world, edit, editor, stroke);
  if (!tally) return undefined;
  const { removed, added } = describeTally(world, tally());
  const sum = (amounts: typeof removed) => Object.values(amounts).reduce((total, each) => total + each, 0);
  return {
    center: placed.center,
    cubicMetres: Math.abs(sum(removed) - sum(added)),
    materials: mode === 'cut' ? removed : added,
  };
}
