// This entry has its WebAssembly inline and imports nothing of Node's, so it serves browsers too.
import { ColorType, decode } from '@cf-wasm/png/node';
import { InputError, messageOf } from '../../validation/parse.js';
import { MAX_TEXTURE_SIDE, paintImage, type TileImage } from '../image.js';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** The header chunk comes first, and begins with the width and height. */
const SIZE_OFFSET = 16;

const CHANNELS: Record<number, number> = {
  [ColorType.Grayscale]: 1,
  [ColorType.GrayscaleAlpha]: 2,
  [ColorType.RGB]: 3,
  [ColorType.RGBA]: 4,
};

/** The decoder expands palettes, transparent colours and small depths. A sample is 8 bits, or 16 big-endian. */
function toRgba({ width, height, image, colorType, bitDepth }: ReturnType<typeof decode>): TileImage {
  const channels = CHANNELS[colorType];
  const sample = (at: number) =>
    bitDepth === 16 ? Math.round((256 * image[2 * at] + image[2 * at + 1]) / 257) : image[at];
  return paintImage(width, height, (x, y) => {
    const at = (x + y * width) * channels;
    const alpha = channels % 2 === 0 ? sample(at + channels - 1) : 255;
    const first = sample(at);
    return channels < 3 ? [first, first, first, alpha] : [first, sample(at + 1), sample(at + 2), alpha];
  });
}

export function readPng(name: string, bytes: Uint8Array): TileImage {
  if (SIGNATURE.some((byte, at) => bytes[at] !== byte) || bytes.length < SIZE_OFFSET + 8) {
    throw new InputError(`${name}: this is not a PNG; expected a PNG or a .raw file`);
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset + SIZE_OFFSET);
  const [width, height] = [header.getUint32(0), header.getUint32(4)];
  if (Math.max(width, height) > MAX_TEXTURE_SIDE) {
    throw new InputError(`${name}: it is ${width} x ${height} pixels; expected at most ${MAX_TEXTURE_SIDE} a side`);
  }
  try {
    return toRgba(decode(bytes));
  } catch (cause) {
    throw new InputError(`${name}: this PNG is damaged: ${messageOf(cause)}`, { cause });
  }
}
