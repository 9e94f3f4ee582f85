import { fileKind, MAX_UNPACKED_BYTES, type FileKind } from '../../src/state/file.js';
import { InputError } from '../../src/validation/parse.js';

export const MAX_NAME_LENGTH = 80;
const EXTENSIONS = { save: '.hadal', recording: '.hadalrec', model: '.glb' };

/** One line of bounded length, never empty. */
export const tidyName = (name: string): string =>
  [...name.replace(/[\s\p{Cc}]+/gu, ' ').trim()].slice(0, MAX_NAME_LENGTH).join('') || 'Unnamed world';

/** Drops what a file system would read as a path or refuse, and the marks that reverse the direction of text. */
export function fileNameFor(name: string, kind: keyof typeof EXTENSIONS): string {
  const stem = name.replace(/[\\/:*?"<>|\p{Cc}\p{Bidi_Control}]+/gu, ' ').replace(/^[\s.]+|[\s.]+$/g, '');
  return (stem || 'world') + EXTENSIONS[kind];
}

export const isTileMapName = (name: string): boolean => /\.(csv|tsv|txt|json|tmx|tmj|xml)$/i.test(name);

/** Anything that is not a recording counts as a save, whose loader explains what is wrong with it. */
export async function readWorldFile(file: File): Promise<{ name: string; kind: FileKind; bytes: Uint8Array }> {
  if (file.size > MAX_UNPACKED_BYTES) {
    throw new InputError(`the file has ${file.size} bytes; expected at most ${MAX_UNPACKED_BYTES} (256 MB)`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: tidyName(file.name.replace(/\.[^.]*$/, '')), kind: fileKind(bytes) ?? 'save', bytes };
}

/** Long enough for a browser that first asks where to put the file. */
const DOWNLOAD_LIFETIME_MILLISECONDS = 60_000;

export const download = (name: string, kind: keyof typeof EXTENSIONS, bytes: Uint8Array): void =>
  downloadAs(fileNameFor(name, kind), bytes);

export function downloadAs(fileName: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MILLISECONDS);
}
