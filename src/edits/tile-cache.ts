import { scramble } from '../math/random.js';
import { inflatePiece } from '../state/inflate.js';

/** Room for about 4,000 smooths of radius 12. */
const MAX_BYTES = 64 << 20;
/** About what the objects around a tile's changes take. */
const OVERHEAD_BYTES = 256;

type Tiles = Map<number, ArrayBufferView>;

const asChanges = ({ buffer, length }: Uint8Array) => new Int8Array(buffer, 0, length);

/** Caches inflated tiles, since neighbouring bricks replay the same patches. A tile is freed with its patch. */
export class TileCache {
  /** How many bytes have had to be inflated. */
  inflatedBytes = 0;
  /** Includes tiles whose patch has been garbage-collected, until they are evicted. */
  bytes = 0;
  private readonly byPatch = new WeakMap<Uint8Array, Tiles>();
  private readonly held: { tiles: WeakRef<Tiles>; index: number; bytes: number }[] = [];
  private evictions = 0;

  constructor(private readonly maxBytes = MAX_BYTES) {}

  /** A patch's tile of that index, whose `packed` bytes inflate to `length`. What `decode` makes of them is kept. */
  get<Values extends ArrayBufferView = Int8Array>(
    patch: Uint8Array,
    index: number,
    packed: Uint8Array,
    length: number,
    decode: (inflated: Uint8Array) => Values = asChanges as never,
  ): Values {
    let tiles = this.byPatch.get(patch);
    const known = tiles?.get(index);
    if (known) return known as Values;

    const changes = decode(inflatePiece(packed, length));
    const bytes = length + OVERHEAD_BYTES;
    this.inflatedBytes += length;
    this.bytes += bytes;
    while (this.bytes > this.maxBytes && this.held.length > 0) this.evict();
    if (!tiles) this.byPatch.set(patch, (tiles = new Map() as Tiles));
    tiles.set(index, changes);
    this.held.push({ tiles: new WeakRef(tiles), index, bytes });
    return changes;
  }

  /** Evicts a random tile. Replays read in a cycle, on which LRU always misses once the cycle exceeds the cache. */
  private evict(): void {
    const { held } = this;
    const at = (scramble(this.evictions++) >>> 0) % held.length;
    const { tiles, index, bytes } = held[at];
    tiles.deref()?.delete(index);
    this.bytes -= bytes;
    held[at] = held[held.length - 1];
    held.pop();
  }
}

/** Shared by all worlds on a thread, so that one bound covers them all. Its content never affects a result. */
export const inflatedTiles = new TileCache();
