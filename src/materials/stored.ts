// What edits store of materials, in 16 bits a sample. The low ten are a label: 0 for whatever the recipe places there,
// or else a material's number plus one. The high six say how near the sample is to a border between labels, so that a
// border can lie anywhere in a cell; 0 is far, or not known. src/edits/simd/paint.ts writes the same bits.

const LABEL_BITS = 10;
export const LABEL_MASK = (1 << LABEL_BITS) - 1;
const NEAREST = 63;
const STEPS_PER_METRE = 32;

/** A material, with nothing known of its border. */
export const labelOf = (material: number): number => material + 1;

/** Metres to the border, up to 2. */
export const borderDistance = (stored: number): number => (NEAREST + 0.5 - (stored >> LABEL_BITS)) / STEPS_PER_METRE;

export const withBorder = (label: number, metres: number): number =>
  label | (Math.max(0, NEAREST - Math.floor(metres * STEPS_PER_METRE)) << LABEL_BITS);

/** The value at a whole-metre point. */
export type SampleReader = (x: number, y: number, z: number) => number;

const weightOf = (dx: number, dy: number, dz: number): number =>
  (1 - Math.abs(dx)) * (1 - Math.abs(dy)) * (1 - Math.abs(dz));

/** Visits the corners of the cell around a point that count in a trilinear blend. */
export function forEachCorner(
  x: number,
  y: number,
  z: number,
  visit: (x: number, y: number, z: number, weight: number) => void,
): void {
  for (let k = Math.floor(z); k < z + 1; k++) {
    for (let j = Math.floor(y); j < y + 1; j++) {
      for (let i = Math.floor(x); i < x + 1; i++) visit(i, j, k, weightOf(x - i, y - j, z - k));
    }
  }
}

const corners = new Uint16Array(8);
const pulls = new Float64Array(8);

/** The stored material between samples. Where the border's place is not known, the densest corner decides. */
export function storedAt(stored: SampleReader, density: SampleReader, x: number, y: number, z: number): number {
  let count = 0;
  let total = 0;
  let densest = 0;
  let greatest = -Infinity;
  let isMixed = false;
  let isKnown = true;
  // The corners of `forEachCorner`, without the closure: a turned stamp calls this for most of its samples.
  for (let k = Math.floor(z); k < z + 1; k++) {
    for (let j = Math.floor(y); j < y + 1; j++) {
      for (let i = Math.floor(x); i < x + 1; i++) {
        const corner = stored(i, j, k);
        const sample = density(i, j, k);
        if (sample > greatest) {
          densest = corner;
          greatest = sample;
        }
        corners[count] = corner;
        total += pulls[count++] = weightOf(x - i, y - j, z - k) * borderDistance(corner);
        isMixed ||= ((corner ^ corners[0]) & LABEL_MASK) !== 0;
        isKnown &&= corner > LABEL_MASK;
      }
    }
  }
  if (isMixed && !isKnown) return densest & LABEL_MASK;
  let [label, strongest] = [0, 0];
  for (let n = 0; n < count; n++) {
    let pull = 0;
    for (let other = n; other < count; other++)
      if (((corners[n] ^ corners[other]) & LABEL_MASK) === 0) pull += pulls[other];
    if (pull > strongest) [label, strongest] = [corners[n] & LABEL_MASK, pull];
  }
  return withBorder(label, Math.max(0, 2 * strongest - total));
}
