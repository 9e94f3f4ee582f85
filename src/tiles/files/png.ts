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

/** The decoder expands palettes, transparent colours and small depths, and cuts 16 bits to 8. */
export function decodePng(bytes: Uint8Array) {
  const { width, height, image, colorType } = decode(bytes);
  return { width, height, samples: image, channels: CHANNELS[colorType] };
}

function toRgba({ width, height, samples, channels }: ReturnType<typeof decodePng>): TileImage {
  return paintImage(width, height, (x, y) => {
    const at = (x + y * width) * channels;
    const alpha = channels % 2 === 0 ? samples[at + channels - 1] : 255;
    const first = samples[at];
    return channels < 3 ? [first, first, first, alpha] : [first, samples[at + 1], samples[at + 2], alpha];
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
    return toRgba(decodePng(bytes));
  } catch (cause) {
    throw new InputError(`${name}: this PNG is damaged: ${messageOf(cause)}`, { cause });
  }
}
