// The log is saved and hashed in pages. A full page never changes, so it is encoded and hashed once, and an autosave
// or a hash does next to no work for it.
import * as z from 'zod/mini';
import { MATERIALS } from '../materials/material.js';
import { decodePlain, encodePlain, hashPlain } from '../state/plain-data.js';
import { bytes } from '../validation/fields.js';
import { InputError, parse } from '../validation/parse.js';
import { packedVolumeSchema } from '../volumes/packed.js';
import { hasPatch, isWithinLimits, readRecord, RECORD_LENGTH } from './edit.js';
import { EditLog } from './log.js';
import { DISCARDED } from './strokes.js';
import { readStamp } from './stamp.js';

/** A page is full at this many edits, or this many bytes of patches. */
const PAGE_EDITS = 256;
const PAGE_PATCH_BYTES = 1 << 14;
/** An edit's record, and one more for its stroke. */
const COLUMNS = RECORD_LENGTH + 1;
/** The most that an edit takes in a save, without its patch: 5 bytes a column, and its share of the headers. */
export const RECORD_BYTES = 128;
const PAGE_HEADER_BYTES = 6;
/** A stroke's state and its player's id. */
const STROKE_BYTES = 5;

const savedSchema = z.object({
  pages: z.array(bytes),
  strokeStates: bytes,
  strokePlayers: z.instanceof(Uint32Array),
  volumes: z.array(packedVolumeSchema),
});

/** Delta-encodes the page being filled, column by column. A constant column is stored as one number. */
function encodeOpenPage(log: EditLog): Uint8Array {
  const { first, end } = log.pages;
  const columns = Array.from({ length: COLUMNS }, (_, column) => {
    const changes: number[] = [];
    for (let edit = first, previous = 0; edit < end; edit++) {
      const value = column < RECORD_LENGTH ? log.records[edit * RECORD_LENGTH + column] : log.strokeOf[edit];
      changes.push(value - previous);
      previous = value;
    }
    return changes.findLastIndex(Boolean) <= 0 ? (changes[0] ?? 0) : changes;
  });
  const patches: Uint8Array[] = [];
  for (let edit = first; edit < end; edit++) if (log.patched.has(edit)) patches.push(log.patched.get(edit)!.patch!);
  return encodePlain([end - first, patches, ...columns]);
}

/** Encodes the pages that have filled since the last call. Calling it as the log grows spreads the cost. */
export function sealPages(log: EditLog): void {
  const { pages } = log;
  while (pages.end < log.length) {
    pages.patchBytes += log.patched.get(pages.end++)?.patch!.length ?? 0;
    if (pages.end - pages.first < PAGE_EDITS && pages.patchBytes < PAGE_PATCH_BYTES) continue;
    const page = encodeOpenPage(log);
    pages.sealed.push(page);
    pages.sealedBytes += page.length + PAGE_HEADER_BYTES;
    Object.assign(pages, { digest: hashPlain([pages.digest, page]), first: pages.end, patchBytes: 0 });
  }
}

/** An upper bound on the size of `saveLog`'s result before compression. It depends only on the log's content. */
export function savedBytes(log: EditLog): number {
  sealPages(log);
  const { sealedBytes, first, end, patchBytes } = log.pages;
  return (
    sealedBytes + (end - first + 1) * RECORD_BYTES + patchBytes + log.volumeBytes + STROKE_BYTES * log.strokes.count
  );
}

export function digestLog(log: EditLog): unknown {
  sealPages(log);
  return [log.pages.digest, encodeOpenPage(log), log.strokes.checksum];
}

export function saveLog(log: EditLog): z.output<typeof savedSchema> {
  sealPages(log);
  return {
    pages: [...log.pages.sealed, encodeOpenPage(log)],
    strokeStates: log.strokes.states.slice(0, log.strokes.count),
    strokePlayers: log.strokes.players.slice(0, log.strokes.count),
    volumes: [...log.volumes.values()],
  };
}

/** The most edits in one log: three days of digging at sixteen a second. */
export const MAX_EDITS = 4_000_000;

export function loadLog(data: unknown, materialCount = MATERIALS.length): EditLog {
  const { pages, strokeStates, strokePlayers, volumes } = parse('edit log', savedSchema, data);
  const volumesById = new Map(volumes.map((volume) => [volume.id, volume]));
  const log = new EditLog();
  const damaged = () => new InputError(`edit log: entry ${log.length} is not a valid edit`);
  const decoded = pages.map((page) => decodePlain(page) as [number, Uint8Array[], ...(number | number[])[]]);
  const total = decoded.reduce((sum, [count]) => sum + Math.abs(count), 0);
  if (!(total <= MAX_EDITS)) throw new InputError(`edit log: it holds ${total} edits; expected at most ${MAX_EDITS}`);
  const row = new Int32Array(COLUMNS);
  for (const [count, patches, ...columns] of decoded) {
    if (count > PAGE_EDITS || columns.length !== COLUMNS) throw damaged();
    row.fill(0);
    for (let n = 0; n < count; n++) {
      for (let column = 0; column < COLUMNS; column++) {
        const changes = columns[column];
        row[column] = typeof changes === 'number' ? changes : row[column] + changes[n];
      }
      const stroke = row[RECORD_LENGTH];
      let edit = readRecord(row, 0);
      if (hasPatch(edit)) edit = { ...edit, patch: parse('edit log: patch', bytes, patches.shift()).slice() };
      if (edit.tool === 'stamp') {
        edit = { ...edit, stamp: readStamp(edit.patch!, volumesById, materialCount) };
        if (!edit.stamp) throw damaged();
      }
      const isMaterial = edit.material >= 0 && edit.material < materialCount;
      if (!isWithinLimits(edit) || !isMaterial || stroke < 0 || stroke > log.strokes.count) throw damaged();
      log.append(edit, stroke, strokePlayers[stroke]);
    }
  }
  if (strokeStates.length !== log.strokes.count || strokeStates.some((state) => state > DISCARDED)) throw damaged();
  log.strokes.restore(strokeStates);
  sealPages(log);
  return log;
}
