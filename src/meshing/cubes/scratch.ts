/** The most elements an array or list keeps after use, so that one huge grid does not pin its memory for ever. */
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

  /** The array, at least `length` long, with anything in it. */
  reserve(length: number): Elements {
    if (length > this.array.length) this.array = new this.#Type(length);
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

/**
 * A list that grows without limit but is written through one fixed array, which loops reach faster. What overflows
 * goes to pages that later calls reuse: growing one array would copy it again and touch fresh memory, which is slow.
 */
export class Spool<Elements extends Uint32Array | Float32Array> {
  readonly stage: Elements;
  readonly #Type: new (length: number) => Elements;
  readonly #pages: Elements[] = [];
  /** How much of each page in use is filled. */
  readonly #pageLengths: number[] = [];
  #staged = 0;

  constructor(Type: new (length: number) => Elements) {
    this.#Type = Type;
    this.stage = new Type(STAGE_LENGTH);
    everyScratch.push(this);
  }

  clear(): void {
    this.#staged = this.#pageLengths.length = 0;
  }

  /** Lengthens the list by `count` elements, and says where in `stage` to write them. */
  extend(count: number): number {
    if (this.#staged + count > STAGE_LENGTH) this.#emptyStage();
    this.#staged += count;
    return this.#staged - count;
  }

  get length(): number {
    return this.#pageLengths.reduce((sum, length) => sum + length, this.#staged);
  }

  copyTo(copy: Uint16Array | Uint32Array | Float32Array): void {
    let at = 0;
    this.#pageLengths.forEach((length, page) => {
      copy.set(this.#pages[page].subarray(0, length), at);
      at += length;
    });
    copy.set(this.stage.subarray(0, this.#staged), at);
  }

  trim(): void {
    this.#pages.length = Math.min(this.#pages.length, MOST_KEPT / STAGE_LENGTH);
  }

  #emptyStage(): void {
    const page = (this.#pages[this.#pageLengths.length] ??= new this.#Type(STAGE_LENGTH));
    page.set(this.stage.subarray(0, this.#staged));
    this.#pageLengths.push(this.#staged);
    this.#staged = 0;
  }
}
