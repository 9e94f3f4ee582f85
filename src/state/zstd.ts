// The decoder reserves whatever window each frame asks for, up to 2 GB, and copies all of it after every block. So a
// few bytes could cost minutes before any surplus of output is seen, and the frame is looked over first.
import { Decompress } from 'fzstd';
import { inflateExactly } from './inflate.js';
import { InputError } from '../validation/parse.js';

const MAGIC = 0xfd2fb528;
const FLAGS_AT = 4;
const WINDOW_AT = 5;
const BLOCK_HEADER_BYTES = 3;
const REPEATED_BYTE_BLOCK = 1;
const CHECKSUM_BYTES = 4;
/** Bytes of window copied for each byte unpacked. The largest layer, in full blocks and one window, takes 512. */
const MAX_COPIES = 1024;

const readNumber = (bytes: Uint8Array, at: number, length: number): number =>
  bytes.subarray(at, at + length).reduceRight((value, byte) => value * 256 + byte, 0);

/** No match reaches back past the start, so a window need not exceed the output. Gives its new size in bytes. */
function narrowWindow(frame: Uint8Array, length: number): number {
  const doublingsOfAKilobyte = 32 - Math.clz32(Math.max(0, length - 1) >> 10);
  frame[WINDOW_AT] = Math.min(frame[WINDOW_AT], doublingsOfAKilobyte << 3);
  return (128 << (frame[WINDOW_AT] >> 3)) * (8 + (frame[WINDOW_AT] & 7));
}

function walkBlocks(frame: Uint8Array, start: number): { blocks: number; end: number } {
  let [blocks, end, isLast] = [0, start, false];
  for (; !isLast && end < frame.length; blocks++) {
    const header = readNumber(frame, end, BLOCK_HEADER_BYTES);
    isLast = (header & 1) === 1;
    end += BLOCK_HEADER_BYTES + (((header >> 1) & 3) === REPEATED_BYTE_BLOCK ? 1 : header >> 3);
  }
  return { blocks, end };
}

/** Unpacks one frame of `length` bytes, or of up to so many with `inflateUpTo`. It may change the header of `frame`. */
export function unpackZstd(frame: Uint8Array, length: number, inflate = inflateExactly): Uint8Array<ArrayBuffer> {
  if (readNumber(frame, 0, FLAGS_AT) !== MAGIC) throw new InputError('it does not begin with a zstd frame');
  const flags = frame[FLAGS_AT];
  // A single segment states no window, and uses its whole content as one.
  const isSingleSegment = (flags >> 5) & 1;
  const sizeAt = WINDOW_AT + 1 - isSingleSegment + [0, 1, 2, 4][flags & 3];
  const sizeBytes = [isSingleSegment, 2, 4, 8][flags >> 6];
  const statedSize = readNumber(frame, sizeAt, sizeBytes) + (sizeBytes === 2 ? 256 : 0);
  if (statedSize > length) throw new InputError(`it holds ${statedSize} bytes instead of ${length}`);

  const window = isSingleSegment ? length : narrowWindow(frame, length);
  const { blocks, end } = walkBlocks(frame, sizeAt + sizeBytes);
  if (end + (flags & 4 ? CHECKSUM_BYTES : 0) < frame.length) throw new InputError('it goes on after its first frame');
  if (blocks * window > MAX_COPIES * length)
    throw new InputError(`it has ${blocks} blocks, too many for ${length} bytes`);
  return inflate(frame, length, Decompress);
}
