/** Beyond this many elements an array is dropped after use, so that one huge grid does not pin its memory for ever. */
const MOST_KEPT = 1 << 23;

const everyScratch: { trim(): void }[] = [];

/** A working array that is reused from call to call: allocating one costs more than meshing a small grid. */
export class Scratch<Elements extends Uint8Array | Int32Array | Uint32Array | Float32Array> {
  array: Elements;
  readonly #Type: new (length: number) => Elements;

  constructor(Type: new (length: number) => Elements) {
    this.#Type = Type;
    this.array = new Type(0);
    everyScratch.push(this);
  }

  /** The array, at least `length` long. Only its first `keep` elements are sure to survive. */
  reserve(length: number, keep = 0): Elements {
    if (length > this.array.length) {
      const grown = new this.#Type(Math.max(length, 2 * keep));
      grown.set(this.array.subarray(0, keep));
      this.array = grown;
    }
    return this.array;
  }

  trim(): void {
    if (this.array.length > MOST_KEPT) this.array = new this.#Type(0);
  }
}

export function trimScratch(): void {
  for (const scratch of everyScratch) scratch.trim();
}
