// The log is saved and hashed in pages. A full page never changes, so it is encoded and hashed once, and the cost of
// an autosave or a hash does not grow with the log.
import * as z from 'zod/mini';
import { gridWithin, sampleCount } from '../terrain/grid.js';
import { decodePlain, encodePlain, hashBytes, hashPlain } from '../state/plain-data.js';
import { InputError, parse } from '../validation/parse.js';
import { editBounds, isWithinLimits, readRecord, RECORD_LENGTH } from './edit.js';
import { DISCARDED, EditLog } from './log.js';

const PAGE_EDITS = 128;
/** The record, then the stroke. */
const COLUMNS = RECORD_LENGTH + 1;

const bytes = z.instanceof(Uint8Array);
const savedSchema = z.object({
  pages: z.array(bytes),
  patches: z.array(z.instanceof(Int16Array)),
  strokeStates: bytes,
});

interface Encoded {
  readonly pages: Uint8Array[];
  /** Of the full pages, chained. */
  digest: string;
  readonly patchDigests: Map<number, string>;
}

const encodedLogs = new WeakMap<EditLog, Encoded>();

/** Column by column, each value as its difference from the one before; a column that never changes as one number. */
function encodePage(log: EditLog, first: number, end: number): Uint8Array {
  const columns = Array.from({ length: COLUMNS }, (_, column) => {
    const at = (edit: number) =>
      column < RECORD_LENGTH ? log.records[edit * RECORD_LENGTH + column] : log.strokeOf[edit];
    const changes: number[] = [];
    for (let edit = first; edit < end; edit++) changes.push(at(edit) - (edit === first ? 0 : at(edit - 1)));
    return changes.findLastIndex(Boolean) <= 0 ? (changes[0] ?? 0) : changes;
  });
  return encodePlain([end - first, ...columns]);
}

function digestPage(log: EditLog, encoded: Encoded, first: number, page: Uint8Array): string {
  const patches: string[] = [];
  for (let edit = first; edit < first + PAGE_EDITS; edit++) {
    const patch = log.patches.get(edit);
    if (patch) patches.push(encoded.patchDigests.get(edit) ?? hashPlain(patch));
    if (patch) encoded.patchDigests.set(edit, patches.at(-1)!);
  }
  return hashPlain([encoded.digest, hashBytes(page), patches]);
}

/** Encodes the pages that have filled since the last call. Calling it as the log grows spreads the cost. */
export function sealPages(log: EditLog): Encoded {
  if (!encodedLogs.has(log)) encodedLogs.set(log, { pages: [], digest: '', patchDigests: new Map() });
  const encoded = encodedLogs.get(log)!;
  for (let first = encoded.pages.length * PAGE_EDITS; first + PAGE_EDITS <= log.length; first += PAGE_EDITS) {
    const page = encodePage(log, first, first + PAGE_EDITS);
    encoded.digest = digestPage(log, encoded, first, page);
    encoded.pages.push(page);
    encoded.patchDigests.clear();
  }
  return encoded;
}

const openPage = (log: EditLog): Uint8Array => encodePage(log, log.length - (log.length % PAGE_EDITS), log.length);

export function digestLog(log: EditLog): unknown {
  const encoded = sealPages(log);
  return [digestPage(log, encoded, encoded.pages.length * PAGE_EDITS, openPage(log)), log.strokeChecksum];
}

export const saveLog = (log: EditLog): z.output<typeof savedSchema> => ({
  pages: [...sealPages(log).pages, openPage(log)] as Uint8Array<ArrayBuffer>[],
  patches: [...log.patches.values()] as Int16Array<ArrayBuffer>[],
  strokeStates: log.strokeStates.slice(0, log.strokeCount),
});

export function loadLog(data: unknown): EditLog {
  const { pages, patches, strokeStates } = parse('edit log', savedSchema, data);
  const log = new EditLog();
  const damaged = () => new InputError(`edit log: entry ${log.length} is not a valid edit`);
  const row = new Int32Array(COLUMNS);
  for (const page of pages) {
    const [count, ...columns] = decodePlain(page) as [number, ...(number | number[])[]];
    if (!(count <= PAGE_EDITS) || columns.length !== COLUMNS) throw damaged();
    row.fill(0);
    for (let n = 0; n < count; n++) {
      for (let column = 0; column < COLUMNS; column++) {
        const changes = columns[column];
        row[column] = typeof changes === 'number' ? changes : row[column] + changes[n];
      }
      const stroke = row[RECORD_LENGTH];
      let edit = readRecord(row, 0);
      if (!isWithinLimits(edit) || stroke < 0 || stroke > log.strokeCount) throw damaged();
      if (edit.tool === 'smooth') {
        edit = { ...edit, patch: patches[log.patches.size] };
        if (edit.patch?.length !== sampleCount(gridWithin(editBounds(edit)))) throw damaged();
      }
      log.append(edit, stroke);
    }
  }
  if (strokeStates.length !== log.strokeCount || strokeStates.some((state) => state > DISCARDED)) throw damaged();
  log.restoreStrokeStates(strokeStates);
  sealPages(log);
  return log;
}
