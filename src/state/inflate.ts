import { Inflate, inflateSync } from 'fflate';
import { InputError } from '../validation/parse.js';

/** Deflate expands at most about 1,000 times, so feeding it this much at a time bounds what a bomb can cost. */
const FEED_BYTES = 1 << 14;

type Stream = new (onData: (part: Uint8Array) => void) => { push(packed: Uint8Array, isLast: boolean): unknown };

/** Inflates data that must come to exactly `length` bytes, and stops as soon as it is seen not to. */
export function inflateExactly(packed: Uint8Array, length: number, Format: Stream = Inflate): Uint8Array<ArrayBuffer> {
  const out = new Uint8Array(length);
  let filled = 0;
  const inflater = new Format((part) => {
    if (filled + part.length > length)
      throw new InputError(`it unpacks to more than the ${length} bytes that it states`);
    out.set(part, filled);
    filled += part.length;
  });
  for (let at = 0; at < packed.length; at += FEED_BYTES) {
    inflater.push(packed.subarray(at, at + FEED_BYTES), at + FEED_BYTES >= packed.length);
  }
  if (filled < length) throw new InputError(`it unpacks to ${filled} of the ${length} bytes that it states`);
  return out;
}

/** The same for many small pieces of raw deflate, where a stream's buffers would cost more than the inflating. */
export function inflatePiece(packed: Uint8Array, length: number): Uint8Array {
  // The spare byte shows up data that is too long.
  const out = packed.length <= FEED_BYTES ? inflateSync(packed, { out: new Uint8Array(length + 1) }) : undefined;
  return out?.length === length ? out : inflateExactly(packed, length);
}
