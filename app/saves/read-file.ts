import * as z from 'zod/mini';
import { recordingSchema, type Recording } from '../../src/replay/recorder.js';
import { packFile, unpackFile, type FileKind } from '../../src/state/file.js';
import { InputError, messageOf, parse } from '../../src/validation/parse.js';
import { migrateContent } from './migrations.js';
import { saveSchema, type SaveContent } from './save-content.js';

export type FileBytes = Uint8Array | ArrayBuffer;

/** Whatever goes wrong while reading a file's content is the file's fault. */
export function reading<Result>(kind: FileKind, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    const message = messageOf(cause);
    throw new InputError(message.startsWith(`${kind}: `) ? message : `${kind}: ${message}`, { cause });
  }
}

/** Files whose plugins have been asked for, so that opening one next need not unpack it again. */
const peeked = { save: new WeakMap<FileBytes, unknown>(), recording: new WeakMap<FileBytes, unknown>() };

/** Unless it is only peeked at, content is given out once, since a world takes it for its own. */
function contentOf(kind: FileKind, file: FileBytes, isPeek: boolean): unknown {
  let content = peeked[kind].get(file);
  if (content === undefined) {
    const unpacked = unpackFile(kind, file);
    content = reading(kind, () => migrateContent(kind, unpacked.version, unpacked.content));
  }
  if (isPeek) peeked[kind].set(file, content);
  else peeked[kind].delete(file);
  return content;
}

export const readSave = (file: FileBytes, isPeek = false): SaveContent =>
  parse('save', saveSchema, contentOf('save', file, isPeek));

export function readRecording(file: FileBytes, isPeek = false): Recording & { start: SaveContent } {
  const recording = parse('recording', recordingSchema, contentOf('recording', file, isPeek));
  return { ...recording, start: parse('recording', saveSchema, recording.start) };
}

/** The names of the plugins that a save was made with. */
export const pluginsOfSave = (file: FileBytes): string[] => [...readSave(file, true).plugins.keys()];

export const pluginsOfRecording = (file: FileBytes): string[] => [...readRecording(file, true).start.plugins.keys()];

const namedSchema = z.object({ name: z.optional(z.string()) });

/** What its player called the world, if the file says. */
export const nameInFile = (kind: FileKind, file: FileBytes): string | undefined =>
  parse(kind, namedSchema, contentOf(kind, file, true)).name;

/** The same file in the newest format, with its world's name. */
export const withName = (kind: FileKind, file: FileBytes, name: string): Uint8Array =>
  packFile({ kind, content: { ...(contentOf(kind, file, false) as object), name } });
