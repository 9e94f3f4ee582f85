import { fromBase64 } from '@exodus/bytes/base64.js';
import { Gunzip, Unzlib } from 'fflate';
import { inflateExactly } from '../../state/inflate.js';
import { InputError, messageOf, refuse } from '../../validation/parse.js';
import { placeOfTile } from './tile-map.js';
import { unpackZstd } from '../../state/zstd.js';

export const COMPRESSIONS = ['', 'zlib', 'gzip', 'zstd'] as const;
export type Compression = (typeof COMPRESSIONS)[number];

const STREAMS = { zlib: Unzlib, gzip: Gunzip };
const ID_BYTES = 4;

function unpack(base64: string, compression: Compression, length: number): Uint8Array {
  const packed = fromBase64(base64.replace(/\s/g, ''));
  if (compression === 'zstd') return unpackZstd(packed, length);
  if (compression) return inflateExactly(packed, length, STREAMS[compression]);
  if (packed.length !== length) throw new InputError(`it holds ${packed.length} bytes instead of ${length}`);
  return packed;
}

/** A layer's or chunk's tile numbers with their flags, from a list or from base64. */
export function decodeGlobalIds(
  { place, width, height, data }: { place: string; width: number; height: number; data: unknown },
  compression: Compression,
): Uint32Array {
  const count = width * height;
  if (typeof data === 'string') {
    try {
      const view = new DataView(unpack(data, compression, count * ID_BYTES).buffer);
      return new Uint32Array(count).map((_, index) => view.getUint32(index * ID_BYTES, true));
    } catch (cause) {
      const fault = `the ${compression || 'base64'} data is not ${width} x ${height} tiles`;
      throw new InputError(`${place}: ${fault}: ${messageOf(cause)}`, { cause });
    }
  }
  if (!Array.isArray(data)) refuse(place, 'data', data, 'a list of tile numbers, or base64');
  if (data.length !== count) refuse(place, 'the number of tiles', data.length, `${count}, for ${width} x ${height}`);
  const wrong = data.findIndex((id: unknown) => typeof id !== 'number' || id !== id >>> 0);
  if (wrong >= 0) refuse(place, placeOfTile(wrong, width), data[wrong], 'a whole number from 0 to 4294967295');
  return Uint32Array.from(data);
}
