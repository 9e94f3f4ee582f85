// TIFF's LZW. geotiff's own decoder builds a list for each code, which makes a large file take seconds.
const [CLEAR, END, FIRST_FREE] = [256, 257, 258];
const [LEAST_BITS, MOST_BITS] = [9, 12];

/**
 * Unpacks at most `capacity` bytes. Every string of the table has been written already, so an entry is only where it
 * starts in the output. It ends one byte after the start of the next entry.
 */
export function unpackLzw(packed: Uint8Array, capacity: number): Uint8Array<ArrayBuffer> {
  const out = new Uint8Array(capacity);
  const starts = new Int32Array((1 << MOST_BITS) + 1);
  let filled = 0;
  let next = FIRST_FREE;
  let bits = LEAST_BITS;
  let held = 0;
  let heldBits = 0;
  for (let at = 0; at < packed.length && filled < capacity; at++) {
    held = (held << 8) | packed[at];
    heldBits += 8;
    if (heldBits < bits) continue;
    heldBits -= bits;
    const code = (held >> heldBits) & ((1 << bits) - 1);
    if (code === END) break;
    if (code === CLEAR) {
      next = FIRST_FREE;
      bits = LEAST_BITS;
      continue;
    }
    if (code >= next) throw new Error('its LZW data has an unknown code');
    if (next < starts.length) starts[next++] = filled;
    if (code < CLEAR) out[filled++] = code;
    else for (let from = starts[code], last = starts[code + 1]; from <= last; from++) out[filled++] = out[from];
    // TIFF widens its codes one entry early.
    if (next === 1 << bits && bits < MOST_BITS) bits++;
  }
  return filled < capacity ? out.slice(0, filled) : out;
}
