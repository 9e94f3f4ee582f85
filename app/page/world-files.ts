// Saves and recordings as files that a player keeps.
import { heightmapFormat, SNIFFED_BYTES } from '../../src/heightmaps/files/format.js';
import { fileKind, MAX_UNPACKED_BYTES, type FileKind } from '../../src/state/file.js';
import { InputError, messageOf } from '../../src/validation/parse.js';
import { nameInFile, withName } from '../saves/read-file.js';
import { download, fileNameFor, tidyName } from './files.js';

/** An error's message as the end of a sentence, without the prefix that tells a programmer whose it is. */
export const causeOf = (error: unknown): string =>
  messageOf(error)
    .replace(/^[a-z]\w*: /, '')
    .replace(/(?<![.?])$/, '.');

/** The name goes inside the file too, since a file's own name cannot hold all punctuation. */
export function exportFile(name: string, kind: FileKind, bytes: Uint8Array): void {
  let named = bytes;
  try {
    named = withName(kind, bytes, name);
  } catch {
    // One that cannot be read is still the player's to keep.
  }
  download(name, kind, named);
}

/** What is inside decides. Failing that, a damaged file goes by its name, so that its reader can say what is wrong. */
export async function kindOfFile(file: File): Promise<FileKind | 'map' | 'heightmap' | 'model'> {
  const start = new Uint8Array(await file.slice(0, SNIFFED_BYTES).arrayBuffer());
  const kind = fileKind(start);
  if (kind) return kind;
  if (/\.hadal$/i.test(file.name)) return 'save';
  if (/\.hadalrec$/i.test(file.name)) return 'recording';
  if (/\.(vox|stl|obj|glb|gltf)$/i.test(file.name)) return 'model';
  if (heightmapFormat(start, file.name)) return 'heightmap';
  if (/(^[^.]*|\.(csv|tsv|txt|md|json|tmx|tmj|xml))$/i.test(file.name)) return 'map';
  throw new InputError(
    'it is not a Hadal world, a recording, a heightmap, a model (VOX, STL, OBJ or GLB) or a tile map (CSV, JSON or TMX)',
  );
}

export const stemOf = (fileName: string): string => fileName.replace(/\.[^.]*$/, '');

/** Browsers replace further marks in a download's name, and number a second copy. */
const lettersOf = (fileName: string): string =>
  stemOf(fileName)
    .normalize()
    .replace(/(\s?\(\d+\))+$/, '')
    .replace(/[^\p{L}\p{N}]/gu, '');

/** The name is the one inside the file, unless the file has been given another. */
export async function readWorldFile(file: File, kind: FileKind): Promise<{ name: string; bytes: Uint8Array }> {
  if (file.size > MAX_UNPACKED_BYTES) throw new InputError(`it is larger than ${MAX_UNPACKED_BYTES >> 20} MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const inside = nameInFile(kind, bytes);
  const isAsExported = inside !== undefined && lettersOf(fileNameFor(inside, kind)) === lettersOf(file.name);
  return { name: tidyName(isAsExported ? inside : stemOf(file.name)), bytes };
}
