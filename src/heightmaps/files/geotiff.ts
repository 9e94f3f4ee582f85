import { fromArrayBuffer, type GeoTIFFImage } from 'geotiff';
import { InputError, messageOf } from '../../validation/parse.js';
import { checkGridSize, type Heightmap } from '../heightmap.js';
import { placementOf, scaleOf } from './geotiff-scale.js';
import { colourFault, greyLevels } from './grey.js';
import { clearMark, clearNoData } from './no-data.js';
import { decodersFor } from './tiff-blocks.js';

const [WHITE_IS_ZERO, BLACK_IS_ZERO, RGB] = [0, 1, 2];
const UNSIGNED = 1;
const ALPHAS = [1, 2];

function damaged(name: string, cause: unknown): never {
  const fault = 'this TIFF is damaged, or of a kind that cannot be read';
  throw new InputError(`${name}: ${fault}: ${messageOf(cause)}`, { cause });
}

/** The parser would read a block that is cut short as zeros, or fail without a cause. */
async function checkBlocks(name: string, image: GeoTIFFImage, fileBytes: number): Promise<void> {
  const { fileDirectory: tags, isTiled } = image;
  if (isTiled) checkGridSize(`${name}: a tile`, image.getTileWidth(), image.getTileHeight());
  const offsets = await tags.loadValue(isTiled ? 'TileOffsets' : 'StripOffsets');
  const lengths = await tags.loadValue(isTiled ? 'TileByteCounts' : 'StripByteCounts');
  const blocks =
    Math.ceil(image.getWidth() / image.getTileWidth()) * Math.ceil(image.getHeight() / image.getTileHeight());
  // It starts on all of them at once, before it finds that one is not listed.
  if (!(blocks <= offsets!.length)) throw new Error(`it lists ${offsets!.length} of its ${blocks} blocks`);
  const end = Array.from(offsets!).reduce((most, offset, n) => Math.max(most, Number(offset) + Number(lengths![n])), 0);
  if (end > fileBytes) throw new InputError(`${name}: the file is truncated: it has ${fileBytes} of ${end} bytes`);
}

/** The first band, or a picture's greys. Further bands, such as a survey's uncertainty, are left. */
async function readBand(name: string, image: GeoTIFFImage, white: number): Promise<Float32Array> {
  const tags = image.fileDirectory;
  const colours = tags.getValue('PhotometricInterpretation') ?? BLACK_IS_ZERO;
  if (colours > RGB) throw colourFault(name);
  const samples = colours === RGB ? [0, 1, 2] : [0];
  const [extra] = [(await tags.loadValue('ExtraSamples')) ?? []].flatMap((each) =>
    Array.from(each as ArrayLike<number>),
  );
  if (ALPHAS.includes(extra)) samples.push(samples.length);
  const pool = await decodersFor(image);
  const rasters = await image.readRasters({ samples, interleave: true, pool }).catch((cause) => damaged(name, cause));
  const levels = greyLevels(name, rasters, samples.length, white);
  return colours === WHITE_IS_ZERO && image.getSampleFormat() === UNSIGNED
    ? levels.map((level) => white - level)
    : levels;
}

function turnNorthUp(heights: Float32Array, width: number, fromEast: boolean, fromSouth: boolean): void {
  if (fromSouth) heights.reverse();
  if (fromSouth === fromEast) return;
  for (let at = 0; at < heights.length; at += width) heights.subarray(at, at + width).reverse();
}

async function read(name: string, bytes: Uint8Array): Promise<Heightmap> {
  const image = await (await fromArrayBuffer(new Uint8Array(bytes).buffer)).getImage();
  const [width, height] = [image.getWidth(), image.getHeight()];
  checkGridSize(name, width, height);
  await checkBlocks(name, image, bytes.length);
  const bits = image.getBitsPerSample();
  const white = image.getSampleFormat() === UNSIGNED && bits <= 16 ? (1 << bits) - 1 : undefined;
  const heights = await readBand(name, image, white ?? 1);
  const [placement, mark] = [placementOf(image), image.getGDALNoData() ?? undefined];
  const scale = await scaleOf(image, placement);
  if (!placement && white !== undefined) {
    if (mark !== undefined) clearMark(heights, mark);
    return { width, height, heights, white, ...scale };
  }
  clearNoData(heights, mark);
  if (placement) turnNorthUp(heights, width, placement.steps[0] < 0, placement.steps[1] < 0);
  // Terrain editors write floats from 0 to 1.
  const isImage = !placement && !heights.some((level) => level < 0 || level > 1);
  return { width, height, heights, ...(isImage && { white: 1 }), ...scale };
}

export async function readGeoTiff(name: string, bytes: Uint8Array): Promise<Heightmap> {
  try {
    return await read(name, bytes);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    damaged(name, cause);
  }
}
