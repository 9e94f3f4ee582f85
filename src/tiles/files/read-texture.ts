import * as z from 'zod/mini';
import { flag, wholeNumberIn, withDefault } from '../../validation/fields.js';
import { InputError, parse } from '../../validation/parse.js';
import { MAX_TEXTURE_SIDE, paintImage, type TileImage } from '../image.js';
import { checkFileSize } from './tile-map.js';

const side = wholeNumberIn(1, MAX_TEXTURE_SIDE);
const optionsSchema = z.strictObject({
  /** The width and height of a `.raw` file, which does not state them. */
  size: z.optional(z.tuple([side, side], { error: 'two numbers, [width, height]' })),
  /** Makes pure magenta, #FF00FF, transparent. */
  magentaKey: withDefault(flag, false),
});

/** A `.raw` file needs its `size`, since it has no header. */
export type TextureOptions = z.input<typeof optionsSchema>;

function readRaw(name: string, bytes: Uint8Array, size: readonly [number, number] | undefined): TileImage {
  if (!size) throw new InputError(`${name}: a .raw file does not state its size; expected size: [width, height]`);
  const [width, height] = size;
  if (bytes.length !== width * height * 3) {
    const expected = `${width * height * 3}, for ${width} x ${height} pixels of red, green and blue`;
    throw new InputError(`${name}: the file has ${bytes.length} bytes; expected ${expected}`);
  }
  return paintImage(width, height, (x, y) => {
    const at = (x + y * width) * 3;
    return [bytes[at], bytes[at + 1], bytes[at + 2], 255];
  });
}

/** Reads headerless RGB, rows from the top, if `name` ends in `.raw`, and otherwise PNG. */
export async function readTexture(bytes: Uint8Array, name: string, options: TextureOptions = {}): Promise<TileImage> {
  const { size, magentaKey } = parse(name, optionsSchema, options);
  checkFileSize(name, bytes.length);
  const image = /\.raw$/i.test(name) ? readRaw(name, bytes, size) : (await import('./png.js')).readPng(name, bytes);
  const { data } = image;
  for (let at = 0; magentaKey && at < data.length; at += 4) {
    if (data[at] === 255 && data[at + 1] === 0 && data[at + 2] === 255) data.fill(0, at, at + 4);
  }
  return image;
}
