// Each format's reader, with its library, is loaded when a file first needs it.
import { InputError, refuse } from '../../validation/parse.js';
import { checkFileSize, type TileMap } from './tile-map.js';

/** Reads CSV, a JSON array of rows, or Tiled's TMX or JSON. The content tells which; `name` is for messages. */
export async function readTileMap(bytes: Uint8Array | ArrayBuffer, name = 'tile map'): Promise<TileMap> {
  if (!ArrayBuffer.isView(bytes) && !(bytes instanceof ArrayBuffer)) refuse('readTileMap', 'bytes', bytes, 'bytes');
  checkFileSize(name, bytes.byteLength);
  const text = new TextDecoder().decode(bytes);
  if (text.includes('\0')) {
    throw new InputError(`${name}: this is not UTF-8 text; expected CSV, JSON or TMX saved as UTF-8`);
  }
  if (/^\s*</.test(text)) return (await import('./tmx.js')).readTmx(name, text);
  if (/^\s*([[{]|\/[/*])/.test(text)) return (await import('./json.js')).readJsonMap(name, text);
  return (await import('./csv.js')).readCsv(name, text);
}
