import { decodeText } from '../../validation/decode-text.js';

export type HeightmapFormat = 'png' | 'tiff' | 'ascii' | 'raw';

/** Enough of a file's start to tell its format. */
export const SNIFFED_BYTES = 1024;

const BY_EXTENSION: [RegExp, HeightmapFormat][] = [
  [/\.png$/i, 'png'],
  [/\.(geo)?tiff?$/i, 'tiff'],
  [/\.asc$/i, 'ascii'],
  [/\.(r16|raw|hgt)$/i, 'raw'],
];

/** What is inside decides. Raw files have no signature, and a damaged file's reader can say what is wrong with it. */
export function heightmapFormat(bytes: Uint8Array, name: string): HeightmapFormat | undefined {
  const named = BY_EXTENSION.find(([pattern]) => pattern.test(name))?.[1];
  const signature = String.fromCharCode(...bytes.subarray(0, 4));
  if (signature === '\x89PNG') return 'png';
  if (named !== 'raw' && ['II*\0', 'MM\0*', 'II+\0', 'MM\0+'].includes(signature)) return 'tiff';
  return /^[\s"]*ncols[\s",;:=]+\d/im.test(decodeText(bytes.subarray(0, SNIFFED_BYTES))) ? 'ascii' : named;
}
