// A patch is an edit's change to each sample of its bounds, worked out once and kept, for tools that read their
// neighbours. It is one signed byte a sample, mostly zeros, and is held deflated.
import { deflateSync } from 'fflate';
import { inflateExactly } from '../state/inflate.js';
import { gridWithin, sampleCount, type Grid } from '../terrain/grid.js';
import { editBounds, type Edit } from './edit.js';

/** A patch counts in these parts of a metre. New rock needs the range, 8 m; smoothing needs the precision. */
export const patchStepsPerMetre = ({ tool }: Edit): number => (tool === 'raise' ? 16 : 32);

export const patchGrid = (edit: Edit): Grid => gridWithin(editBounds(edit));

/** Neighbouring bricks and chunks ask for the same patch in turn. */
let latest: { patch: Uint8Array; changes: Int8Array } | undefined;

export function packPatch(changes: Int8Array): Uint8Array {
  latest = { patch: deflateSync(new Uint8Array(changes.buffer), { level: 3 }), changes };
  return latest.patch;
}

export function unpackPatch(edit: Edit, patch: Uint8Array): Int8Array {
  if (latest?.patch !== patch)
    latest = { patch, changes: new Int8Array(inflateExactly(patch, sampleCount(patchGrid(edit))).buffer) };
  return latest.changes;
}
