import { Gunzip, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';
import { inflateExactly } from '../../state/inflate.js';
import { InputError, messageOf, refuse } from '../../validation/parse.js';

export const COMPRESSIONS = ['', 'zlib', 'gzip', 'zstd'] as const;
export type Compression = (typeof COMPRESSIONS)[number];

const STREAMS = { zlib: Unzlib, gzip: Gunzip, zstd: Decompress };
const ID_BYTES = 4;

/** What the zstd format asks every decoder to allow. */
const USUAL_WINDOW_BYTES = 8 << 20;

/** The decoder reserves and shifts whatever window a frame's header asks for, up to 2 GB, before any output is seen. */
function checkZstdWindow(frame: Uint8Array, length: number): void {
  const flags = frame[4];
  const isSingleSegment = (flags >> 5) & 1;
  const sizeAt = 5 + [0, 1, 2, 4][flags & 3];
  const window = isSingleSegment
    ? frame.subarray(sizeAt, sizeAt + (1 << (flags >> 6))).reduceRight((size, byte) => size * 256 + byte, 0)
    : 1024 * ((1 << (frame[5] >> 3)) >>> 0);
  if (window > Math.max(USUAL_WINDOW_BYTES, 2 * length)) {
    throw new InputError(`it asks for ${window} bytes of memory to unpack ${length}`);
  }
}

function unpack(base64: string, compression: Compression, length: number): Uint8Array {
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  if (compression === 'zstd') checkZstdWindow(packed, length);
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
  if (wrong >= 0) {
    const cell = `row ${Math.floor(wrong / width) + 1}, column ${(wrong % width) + 1}`;
    refuse(place, cell, data[wrong], 'a whole number from 0 to 4294967295');
  }
  return Uint32Array.from(data);
}
