import { Inflate, inflateSync } from 'fflate';
import { InputError } from '../validation/parse.js';

/** Deflate expands at most about 1,000 times, so feeding it this much at a time bounds what a bomb can cost. */
const FEED_BYTES = 1 << 14;

const FULL = new Error('the output is full');

type Stream = new (onData: (part: Uint8Array) => void) => { push(packed: Uint8Array, isLast: boolean): unknown };

/** Fills `out` with the start of the data, and stops soon after it is full. Gives the bytes that were seen. */
function inflateInto(out: Uint8Array, packed: Uint8Array, Format: Stream): number {
  let seen = 0;
  const inflater = new Format((part) => {
    if (seen < out.length) out.set(part.subarray(0, out.length - seen), seen);
    // A stream cannot be stopped in any other way before it has unpacked all that it was fed.
    if ((seen += part.length) > out.length) throw FULL;
  });
  try {
    for (let at = 0; at < packed.length; at += FEED_BYTES)
      inflater.push(packed.subarray(at, at + FEED_BYTES), at + FEED_BYTES >= packed.length);
  } catch (error) {
    if (error !== FULL) throw error;
  }
  return seen;
}

/** Inflates data that must come to exactly `length` bytes, and stops as soon as it is seen not to. */
export function inflateExactly(packed: Uint8Array, length: number, Format: Stream = Inflate): Uint8Array<ArrayBuffer> {
  const out = new Uint8Array(length);
  const seen = inflateInto(out, packed, Format);
  if (seen > length) throw new InputError(`it unpacks to more than the ${length} bytes that it states`);
  if (seen < length) throw new InputError(`it unpacks to ${seen} of the ${length} bytes that it states`);
  return out;
}

/** The first `length` bytes of the data, or all if it has fewer. */
export function inflateUpTo(packed: Uint8Array, length: number, Format: Stream = Inflate): Uint8Array<ArrayBuffer> {
  const out = new Uint8Array(length);
  const seen = inflateInto(out, packed, Format);
  return seen < length ? out.slice(0, seen) : out;
}

/** The same for many small pieces of raw deflate, where a stream's buffers would cost more than the inflating. */
export function inflatePiece(packed: Uint8Array, length: number): Uint8Array {
  // The spare byte shows up data that is too long.
  const out = packed.length <= FEED_BYTES ? inflateSync(packed, { out: new Uint8Array(length + 1) }) : undefined;
  return out?.length === length ? out : inflateExactly(packed, length);
}
