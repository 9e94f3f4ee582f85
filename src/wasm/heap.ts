// Runs the vector kernels that scripts/build-kernels.js compiles. They allocate nothing: the caller lays out their
// input and output on a heap, and passes addresses in bytes.

const PAGE_BYTES = 1 << 16;
const ALIGNMENT = 32;
/** A kernel may read and write whole vectors, and so this far past the end of an array. */
const SLACK_BYTES = 32;
/** WebAssembly memory never shrinks, so a heap that has grown past this is dropped when its work is done. */
const KEPT_BYTES = 32 << 20;

type NumberArray =
  Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

/** A stack in a module's memory. What is allocated is not cleared, and is aligned to 32 bytes. */
export class Heap<Kernels> {
  readonly kernels: Kernels;
  /** The next free address. Setting it back frees what was allocated since. */
  top: number;
  /** Views of all the memory. They are replaced when it grows, so read them again after `allocate`. */
  bytes!: Uint8Array<ArrayBuffer>;
  doubles!: Float64Array<ArrayBuffer>;
  private readonly memory: WebAssembly.Memory;

  constructor(module: WebAssembly.Module) {
    const { exports } = new WebAssembly.Instance(module);
    this.kernels = exports as Kernels;
    this.memory = exports.memory as WebAssembly.Memory;
    // The module's own tables fill its first pages.
    this.top = this.memory.buffer.byteLength;
    this.renewViews();
  }

  private renewViews(): void {
    this.bytes = new Uint8Array(this.memory.buffer);
    this.doubles = new Float64Array(this.memory.buffer);
  }

  allocate(bytes: number): number {
    const address = this.top;
    const end = address + Math.ceil((bytes + SLACK_BYTES) / ALIGNMENT) * ALIGNMENT;
    if (end > this.bytes.length) {
      this.memory.grow(Math.ceil(Math.max(end - this.bytes.length, Math.min(end, KEPT_BYTES / 8)) / PAGE_BYTES));
      this.renewViews();
    }
    this.top = end;
    return address;
  }

  /** Allocates a copy of an array. */
  put({ buffer, byteOffset, byteLength }: NumberArray): number {
    const address = this.allocate(byteLength);
    this.bytes.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  /** Valid until the next `allocate`. To keep the numbers, `slice` it. */
  view<View>(
    Type: new (buffer: ArrayBuffer, at: number, length: number) => View,
    address: number,
    length: number,
  ): View {
    return new Type(this.bytes.buffer, address, length);
  }
}

/** Chrome had SIMD before version 115, but would not compile more than 4 kB at once on a page's own thread. */
function compile(base64: string): WebAssembly.Module {
  try {
    return new WebAssembly.Module(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  } catch (cause) {
    throw new Error(
      'Hadal needs WebAssembly with SIMD: Chrome 115, Firefox 89, Safari 16.4 or later. ' +
        "If this page has a content security policy, its script-src must allow 'wasm-unsafe-eval'.",
      { cause },
    );
  }
}

/**
 * Gives a function that runs work on a module's heap, and then frees what it allocated. The heap keeps nothing between
 * calls, and calls may nest, so every world of a thread can share it. The module is compiled at the first call.
 */
export function loadKernels<Kernels>(base64: string): <Result>(work: (heap: Heap<Kernels>) => Result) => Result {
  let module: WebAssembly.Module | undefined;
  let kept: Heap<Kernels> | undefined;
  return (work) => {
    const heap = (kept ??= new Heap<Kernels>((module ??= compile(base64))));
    const { top } = heap;
    try {
      return work(heap);
    } finally {
      heap.top = top;
      if (heap.bytes.length > KEPT_BYTES) kept = undefined;
    }
  };
}
