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

/** Holds any ordinary chunk's positions, normals or indices whole. */
const STAGE_LENGTH = 1 << 18;

/** A list that grows without limit but is written through one fixed array, which loops reach faster. */
export class Spool<Elements extends Uint32Array | Float32Array> {
  readonly stage: Elements;
  #staged = 0;
  readonly #spill: Scratch<Elements>;
  #spilled = 0;

  constructor(Type: new (length: number) => Elements) {
    this.stage = new Type(STAGE_LENGTH);
    this.#spill = new Scratch(Type);
  }

  clear(): void {
    this.#staged = this.#spilled = 0;
  }

  /** Lengthens the list by `count` elements, and says where in `stage` to write them. */
  extend(count: number): number {
    if (this.#staged + count > STAGE_LENGTH) this.#emptyStage();
    this.#staged += count;
    return this.#staged - count;
  }

  /** A view of the whole list, good until the next write. */
  view(): ArrayLike<number> {
    if (this.#spilled === 0) return this.stage.subarray(0, this.#staged);
    this.#emptyStage();
    return this.#spill.array.subarray(0, this.#spilled);
  }

  #emptyStage(): void {
    const length = this.#spilled + this.#staged;
    this.#spill.reserve(length, this.#spilled).set(this.stage.subarray(0, this.#staged), this.#spilled);
    this.#spilled = length;
    this.#staged = 0;
  }
}
