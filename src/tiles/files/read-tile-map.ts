// Each format's reader, with its library, is loaded when a file first needs it.
import { decodeText } from '../../validation/decode-text.js';
import { InputError, refuse } from '../../validation/parse.js';
import { checkFileSize, type TileMap } from './tile-map.js';

/** Around a map copied from Markdown. Its line is left empty, so that messages count lines as the file does. */
const CODE_FENCE = /^```\w*[ \t]*$/gm;

/**
 * Reads CSV, a JSON array of rows, Tiled's TMX or JSON, or what `hadal tiles` prints.
 * The content tells which; `name` is for messages.
 */
export async function readTileMap(bytes: Uint8Array | ArrayBuffer, name = 'tile map'): Promise<TileMap> {
  if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) refuse('readTileMap', 'bytes', bytes, 'bytes');
  checkFileSize(name, bytes.byteLength);
  const text = decodeText(bytes).replace(CODE_FENCE, '');
  if (text.includes('\0')) {
    throw new InputError(
      `${name}: this is not text; expected CSV, JSON or TMX, in UTF-8 or in UTF-16 with a byte order mark`,
    );
  }
  if (/^\s*</.test(text)) return (await import('./tmx.js')).readTmx(name, text);
  if (/^\s*([[{]|\/[/*])/.test(text)) return (await import('./json.js')).readJsonMap(name, text);
  return (await import('./csv.js')).readCsv(name, text);
}
