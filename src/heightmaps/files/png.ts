// The textures' decoder reads every kind of PNG, but keeps only 8 bits. fast-png keeps all 16.
import { concatBytes } from '@noble/hashes/utils.js';
import { decode } from 'fast-png';
import { Unzlib } from 'fflate';
import { inflateExactly } from '../../state/inflate.js';
import { decodeText } from '../../validation/decode-text.js';
import { readJsonText } from '../../validation/json-text.js';
import { InputError, messageOf, parse } from '../../validation/parse.js';
import { checkGridSize, type Heightmap } from '../heightmap.js';
import { SCALE_KEYWORD, scaleNoteSchema } from '../scale-note.js';
import { greyLevels } from './grey.js';
import { clearMark } from './no-data.js';

const SIGNATURE_BYTES = 8;
/** A chunk's length and type come before its data, and its checksum after. */
const [CHUNK_HEAD, CHUNK_TAIL] = [8, 4];
const HEADER_BYTES = 13;
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
/** The first column and row of each pass of an interlaced image, and their spacing. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

const viewOf = ({ buffer, byteOffset, length }: Uint8Array) => new DataView(buffer, byteOffset, length);

/** The data of each chunk of one type. */
function chunksOf(bytes: Uint8Array, type: string): Uint8Array[] {
  const [view, found] = [viewOf(bytes), [] as Uint8Array[]];
  for (let at = SIGNATURE_BYTES + CHUNK_HEAD; at <= bytes.length;) {
    const end = at + view.getUint32(at - CHUNK_HEAD);
    if (String.fromCharCode(...bytes.subarray(at - 4, at)) === type) found.push(bytes.subarray(at, end));
    at = end + CHUNK_TAIL + CHUNK_HEAD;
  }
  return found;
}

function readHeader(name: string, bytes: Uint8Array) {
  const [header] = chunksOf(bytes, 'IHDR');
  if (header?.length !== HEADER_BYTES) throw new InputError(`${name}: this is not a PNG, or it is cut short`);
  const [depth, colourType, , , interlace] = header.subarray(8);
  const [width, height] = [viewOf(header).getUint32(0), viewOf(header).getUint32(4)];
  checkGridSize(name, width, height);
  return { width, height, depth, channels: CHANNELS[colourType], isInterlaced: interlace === 1 };
}

type Pixels = { samples: ArrayLike<number>; channels: number; transparency?: Uint16Array };

function decodeSixteenBits(bytes: Uint8Array, header: ReturnType<typeof readHeader>): Pixels {
  const { width, height, channels, isInterlaced } = header;
  const length = (isInterlaced ? ADAM7 : [[0, 0, 1, 1]]).reduce((sum, [x, y, across, down]) => {
    const columns = Math.ceil((width - x) / across);
    return sum + (columns > 0 ? Math.ceil((height - y) / down) * (1 + 2 * channels * columns) : 0);
  }, 0);
  // fast-png would unpack any amount, and would take too little for zeros.
  inflateExactly(concatBytes(...chunksOf(bytes, 'IDAT')), length, Unzlib);
  const { data, transparency } = decode(bytes, { checkCrc: true });
  return { samples: data, channels, transparency };
}

async function decodePixels(name: string, bytes: Uint8Array, header: ReturnType<typeof readHeader>): Promise<Pixels> {
  const decoder = header.depth === 16 ? decodeSixteenBits : (await import('../../tiles/files/png.js')).decodePng;
  try {
    return decoder(bytes, header);
  } catch (cause) {
    throw new InputError(`${name}: this PNG is damaged: ${messageOf(cause)}`, { cause });
  }
}

function statedScale(name: string, bytes: Uint8Array, white: number): Partial<Heightmap> {
  const start = `${SCALE_KEYWORD}\0`;
  const text = chunksOf(bytes, 'tEXt')
    .map(decodeText)
    .find((each) => each.startsWith(start));
  if (text === undefined) return {};
  const place = `${name}: its ${SCALE_KEYWORD} text`;
  const { heightRange, ...placement } = readJsonText(place, text.slice(start.length), (value) =>
    parse(place, scaleNoteSchema, value),
  );
  return { ...placement, heightScale: (heightRange[1] - heightRange[0]) / white, heightOffset: heightRange[0] };
}

export async function readPngHeights(name: string, bytes: Uint8Array): Promise<Heightmap> {
  const header = readHeader(name, bytes);
  const { width, height, depth } = header;
  const white = depth === 16 ? 0xffff : 0xff;
  const scale = statedScale(name, bytes, white);
  const { samples, channels, transparency } = await decodePixels(name, bytes, header);
  const heights = greyLevels(name, samples, channels, white);
  if (transparency?.every((level) => level === transparency[0])) clearMark(heights, transparency[0]);
  return { width, height, heights, white, ...scale };
}
