// Unpacks a TIFF's strips or tiles, in the place of the pool of workers that geotiff can be given.
import { Unzlib } from 'fflate';
import { BaseDecoder, getDecoder, type GeoTIFFImage, type Pool } from 'geotiff';
import { inflateUpTo } from '../../state/inflate.js';
import { unpackZstd } from '../../state/zstd.js';
import { unpackLzw } from './lzw.js';

type Unpack = (packed: Uint8Array, capacity: number) => Uint8Array<ArrayBuffer>;

const unpackDeflate: Unpack = (packed, capacity) => inflateUpTo(packed, capacity, Unzlib);

/** By the tag `Compression`. geotiff's own unpack any amount, and its zstd never returns from a damaged block. */
const UNPACKERS: Partial<Record<number, Unpack>> = {
  5: unpackLzw,
  8: unpackDeflate,
  32946: unpackDeflate,
  50000: (packed, capacity) => unpackZstd(packed, capacity, inflateUpTo),
};

const [NO_PREDICTOR, INTEGER_PREDICTOR] = [1, 2];

type Parameters = ConstructorParameters<typeof BaseDecoder>[0];

function swapBytes(bytes: Uint8Array, size: number): void {
  for (let at = 0; size > 1 && at < bytes.length; at += size) bytes.subarray(at, at + size).reverse();
}

/** geotiff undoes a predictor as if the file were little-endian, so here a big-endian one is made so. */
export async function decodersFor(image: GeoTIFFImage): Promise<Pool> {
  const predictor = (await image.fileDirectory.loadValue('Predictor')) ?? NO_PREDICTOR;
  const mustSwap = !image.littleEndian && predictor === INTEGER_PREDICTOR;
  image.littleEndian ||= predictor !== NO_PREDICTOR;
  const bitsPerRow = image.getTileWidth() * image.getSamplesPerPixel() * image.getBitsPerSample();
  const blockBytes = Math.ceil(bitsPerRow / 8) * image.getTileHeight();

  function bindParameters(compression: number, parameters: Parameters): BaseDecoder {
    const decoder = new BaseDecoder(parameters);
    let builtIn: Promise<BaseDecoder> | undefined;
    decoder.decodeBlock = async (packed) => {
      const block =
        UNPACKERS[compression]?.(new Uint8Array(packed), blockBytes).buffer ??
        (await (await (builtIn ??= getDecoder(compression, parameters))).decodeBlock(packed));
      if (mustSwap) swapBytes(new Uint8Array(block), image.getBitsPerSample() / 8);
      return block;
    };
    return decoder;
  }
  return { bindParameters } as unknown as Pool;
}
