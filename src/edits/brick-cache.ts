// The bricks that the simulation has read, kept by use and not by place: a hash table with chaining, which drops the
// least recently used. A hit on the brick at the front of its slot writes nothing, so the fronts are cleared now and
// then, and the next read of each brick records its use.
import { forEachCell, grow, volumeOf, type Box } from '../math/box.js';
import { BRICK_BITS, BRICK_CELLS, brickGrid } from '../terrain/bricks.js';
import type { Grid } from '../terrain/grid.js';
import type { Samples } from '../terrain/sampling.js';
import { bytesOf, type Block } from './block.js';

/** 34,000 bricks near a surface, or four times as many far from one. All that sixteen 64 m pings reach fits. */
export const MAX_BRICK_BYTES = 64 << 20;
/** This much is kept however long it lies unused. */
export const IDLE_BRICK_BYTES = 4 << 20;
/** Beyond that, a brick unread for this many calls of `age` is dropped. */
const IDLE_AGES = 8;
/** Bricks made between clearings of the fronts: far fewer than fit, so that none in use comes to look the oldest. */
const CLEARING_GAP = 4096;
/** About what the objects around a brick's samples take. */
const OVERHEAD_BYTES = 512;

/** Cubic metres beyond which it is quicker to check every brick than to list those of a box. */
const MAX_FORGOTTEN_VOLUME = 32 * 32 * 32;

const SLOT_BITS = 14;
const SLOTS = 1 << SLOT_BITS;
// The compiler builds a module's own constants into its code, but looks imported ones up on every use.
const brickBits = BRICK_BITS;

/** The factors are those of the R3 low-discrepancy sequence, which spreads a block of neighbours evenly. */
const slotOf = (x: number, y: number, z: number): number =>
  (Math.imul(x, 0xd1b54a33) + Math.imul(y, 0xabc98389) + Math.imul(z, 0x8cb92ba7)) >>> (32 - SLOT_BITS);

interface Entry {
  /** Counted in bricks. */
  readonly x: number;
  readonly y: number;
  readonly z: number;
  block: Block;
  readAt: number;
  older: Entry | undefined;
  newer: Entry | undefined;
  /** In the same slot. */
  next: Entry | undefined;
}

/** Coordinates are whole metres, anywhere in the brick's cells. `revision` is the edit log's. */
export class BrickCache {
  bytes = 0;
  private readonly chains = new Array<Entry | undefined>(SLOTS).fill(undefined);
  /** For each slot, the samples read last, and their x, y, z and `epoch`, so that a hit reads little. */
  private readonly frontSamples = new Array<Samples>(SLOTS).fill(0);
  private readonly frontTags = new Int32Array(4 * SLOTS);
  private oldest: Entry | undefined;
  private newest: Entry | undefined;
  /** Raising it clears every front. */
  private epoch = 1;
  private ages = 0;
  private made = 0;

  /** `update` makes a brick, or brings one from an earlier revision up to date. */
  constructor(private readonly update: (grid: Grid, cached: Block | undefined) => Block) {}

  /** Call `forget` first for whatever has changed since the last call. */
  samplesAt(x: number, y: number, z: number, revision: number): Samples {
    const slot = slotOf(x >> brickBits, y >> brickBits, z >> brickBits);
    const tags = this.frontTags;
    const isHit =
      tags[4 * slot] === x >> brickBits &&
      tags[4 * slot + 1] === y >> brickBits &&
      tags[4 * slot + 2] === z >> brickBits &&
      tags[4 * slot + 3] === this.epoch;
    return isHit ? this.frontSamples[slot] : this.blockAt(x, y, z, revision).samples;
  }

  blockAt(cellX: number, cellY: number, cellZ: number, revision: number): Block {
    const x = cellX >> brickBits;
    const y = cellY >> brickBits;
    const z = cellZ >> brickBits;
    const slot = slotOf(x, y, z);
    let entry = this.chains[slot];
    while (entry && (entry.x !== x || entry.y !== y || entry.z !== z)) entry = entry.next;
    if (!entry) {
      const block = this.update(brickGrid(cellX, cellY, cellZ), undefined);
      entry = this.chains[slot] = {
        x,
        y,
        z,
        block,
        readAt: 0,
        older: undefined,
        newer: undefined,
        next: this.chains[slot],
      };
      if (++this.made % CLEARING_GAP === 0) this.forget();
      this.bytes += OVERHEAD_BYTES + bytesOf(block);
    } else if (entry.block.edits + entry.block.rewinds !== revision) {
      const block = this.update(entry.block.grid, entry.block);
      this.bytes += bytesOf(block) - bytesOf(entry.block);
      entry.block = block;
    }
    this.markRead(entry);
    this.frontSamples[slot] = entry.block.samples;
    this.frontTags[4 * slot] = x;
    this.frontTags[4 * slot + 1] = y;
    this.frontTags[4 * slot + 2] = z;
    this.frontTags[4 * slot + 3] = this.epoch;
    while (this.bytes > MAX_BRICK_BYTES) this.drop(this.oldest!);
    return entry.block;
  }

  /** The last read comes first. Each is as of its own position in the log. */
  *blocks(): Generator<Block> {
    for (let entry = this.newest; entry; entry = entry.older) yield entry.block;
  }

  /** Has the next read of each brick that holds a sample of a box, or of any brick, checked against the log. */
  forget(box?: Box): void {
    if (!box || volumeOf(box) > MAX_FORGOTTEN_VOLUME) return void this.epoch++;
    // A brick repeats its far faces.
    forEachCell(grow(box, 1), BRICK_CELLS, (x, y, z) => (this.frontTags[4 * slotOf(x, y, z) + 3] = 0));
  }

  /** Call at intervals, so that what a traveller has left behind goes long before the cache is full. */
  age(): void {
    this.ages++;
    this.forget();
    while (this.bytes > IDLE_BRICK_BYTES && this.ages - this.oldest!.readAt > IDLE_AGES) this.drop(this.oldest!);
  }

  private markRead(entry: Entry): void {
    this.unlink(entry);
    entry.readAt = this.ages;
    entry.older = this.newest;
    entry.newer = undefined;
    if (this.newest) this.newest.newer = entry;
    this.newest = entry;
    this.oldest ??= entry;
  }

  /** Takes an entry out of the order of use, if it is in it. */
  private unlink(entry: Entry): void {
    const { older, newer } = entry;
    if (older) older.newer = newer;
    if (newer) newer.older = older;
    if (entry === this.oldest) this.oldest = newer;
    if (entry === this.newest) this.newest = older;
  }

  private drop(entry: Entry): void {
    const slot = slotOf(entry.x, entry.y, entry.z);
    this.unlink(entry);
    this.frontTags[4 * slot + 3] = 0;
    this.frontSamples[slot] = 0;
    this.bytes -= OVERHEAD_BYTES + bytesOf(entry.block);
    let before = this.chains[slot]!;
    if (before === entry) return void (this.chains[slot] = entry.next);
    while (before.next !== entry) before = before.next!;
    before.next = entry.next;
  }
}
