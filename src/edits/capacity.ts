// Limits on the edit log, which ensure that a world always fits in a save.
import { packedBytes } from '../volumes/packed.js';
import { isBaked, roundEdit, type Edit } from './edit.js';
import { MAX_EDITS, RECORD_BYTES, savedBytes } from './log-codec.js';
import type { EditLog } from './log.js';
import { mostPatchBytes, patchGrid } from './patch.js';
import { MOST_STAMP_BYTES } from './stamp.js';

/** Three quarters of a save. The rest is for liquid, fog and plugins. */
export const MAX_EDIT_BYTES = 192 << 20;
/** The most that an edit adds to a save while it is a queued command, or an event not yet delivered. */
export const IN_TRANSIT_BYTES = 384;

/** Entries of the log, and bytes of a save. */
export interface Space {
  edits: number;
  bytes: number;
}

/** An upper bound on an edit's patch, which is baked later. A building's tile takes up to 9 bytes while queued. */
function mostExtraBytes(edit: Edit, isCounted: (volumeId: string) => boolean): number {
  if (edit.stamp) return MOST_STAMP_BYTES + (isCounted(edit.stamp.volume.id) ? 0 : packedBytes(edit.stamp.volume));
  if (edit.tool === 'build') return 9 * edit.patch!.length;
  return isBaked(edit) ? mostPatchBytes(patchGrid(roundEdit(edit))) : 0;
}

/** An upper bound on the space that these edits take, without the volumes that have been counted already. */
export const spaceFor = (edits: readonly Edit[], isCounted: (volumeId: string) => boolean = () => false): Space => ({
  edits: edits.length,
  bytes: edits.reduce((sum, edit) => sum + RECORD_BYTES + IN_TRANSIT_BYTES + mostExtraBytes(edit, isCounted), 0),
});

export const spaceIn = (log: EditLog): Space => ({
  edits: MAX_EDITS - log.length,
  bytes: MAX_EDIT_BYTES - savedBytes(log),
});

/** How many times `needed` fits in `space`. */
export const timesFitting = (needed: Space, space: Space): number =>
  Math.max(0, Math.floor(Math.min(space.edits / needed.edits, space.bytes / needed.bytes)));
