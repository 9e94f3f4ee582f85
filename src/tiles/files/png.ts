import { decode, hasPngSignature, type DecodedPng } from 'fast-png';
import { InputError, messageOf } from '../../validation/parse.js';
import { MAX_TEXTURE_SIDE, paintImage, type TileImage } from '../image.js';

/** The header chunk comes first, and begins with the width and height. */
const SIZE_OFFSET = 16;

function toRgba({ width, height, data, depth, channels, palette, transparency }: DecodedPng): TileImage {
  const most = (1 << depth) - 1;
  const rowBytes = Math.ceil((width * depth) / 8);
  // Samples of under 8 bits are packed, highest first, and each row starts on a whole byte.
  const samplesAt = (x: number, y: number): number[] =>
    depth < 8
      ? [(data[y * rowBytes + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & most]
      : [...data.subarray((x + y * width) * channels, (x + y * width + 1) * channels)];
  return paintImage(width, height, (x, y) => {
    const samples = samplesAt(x, y);
    if (palette && channels === 1) return [...palette[samples[0]], 255].slice(0, 4);
    const opacity = transparency?.length && samples.every((sample, at) => sample === transparency[at]) ? 0 : 255;
    const [a, b, c, d] = samples.map((sample) => Math.round((sample * 255) / most));
    return channels < 3 ? [a, a, a, b ?? opacity] : [a, b, c, d ?? opacity];
  });
}

export function readPng(name: string, bytes: Uint8Array): TileImage {
  if (!hasPngSignature(bytes) || bytes.length < SIZE_OFFSET + 8) {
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
