// Finds the bodies that may touch within a tick, with a hashed grid that is filled afresh each time.
import { withRoom } from '../../state/with-room.js';
import type { Rigid } from './rigid.js';

/** Metres. */
const CELL = 3;
const SLOT_BITS = 13;

/** An entry's tag is its cell's hash, with a low bit for each axis along which that is its body's lowest cell. */
const LOWEST = 7;

export class NearPairs {
  /** For each slot its latest entry, and for each entry its body's index, its tag and the entry before it. */
  private readonly latest = new Int32Array(1 << SLOT_BITS);
  private entries: Int32Array = new Int32Array(0);
  private length = 0;
  /** For each body: its centre, and how far from that it may reach. */
  private balls: Float64Array = new Float64Array(0);

  clear(): void {
    this.latest.fill(-1);
    this.length = 0;
  }

  /** Adds a body, and first visits the index of each earlier one that it may touch, in an order that depends only on them. */
  add({ x, y, z, index, travel, shape }: Rigid, visit: (other: number, index: number) => void): void {
    const reach = shape.reach + travel;
    if (4 * index + 4 > this.balls.length) this.balls = withRoom(this.balls, 4 * index + 4);
    const { balls } = this;
    balls[4 * index] = x;
    balls[4 * index + 1] = y;
    balls[4 * index + 2] = z;
    balls[4 * index + 3] = reach;
    const left = Math.floor((x - reach) / CELL) | 0;
    const bottom = Math.floor((y - reach) / CELL) | 0;
    const back = Math.floor((z - reach) / CELL) | 0;
    for (let k = back; k * CELL <= z + reach; k++) {
      for (let j = bottom; j * CELL <= y + reach; j++) {
        for (let i = left; i * CELL <= x + reach; i++) {
          const cell = Math.imul(i, 0xd1b54a33) + Math.imul(j, 0xabc98389) + Math.imul(k, 0x8cb92ba7);
          this.addToCell(
            index,
            (cell & ~LOWEST) | +(i === left) | (+(j === bottom) << 1) | (+(k === back) << 2),
            visit,
          );
        }
      }
    }
  }

  private addToCell(index: number, tag: number, visit: (other: number, index: number) => void): void {
    const { latest, balls } = this;
    if (this.length + 3 > this.entries.length) this.entries = withRoom(this.entries, this.length + 3);
    const { entries } = this;
    const slot = tag >>> (32 - SLOT_BITS);
    const own = 4 * index;
    for (let entry = latest[slot]; entry >= 0; entry = entries[entry + 2]) {
      // Two bodies may share several cells. Only the lowest counts, which along each axis is the lowest of one of them.
      if ((entries[entry + 1] | (tag & LOWEST)) !== (tag | LOWEST)) continue;
      const other = 4 * entries[entry];
      const x = balls[own] - balls[other];
      const y = balls[own + 1] - balls[other + 1];
      const z = balls[own + 2] - balls[other + 2];
      const reach = balls[own + 3] + balls[other + 3];
      if (x * x + y * y + z * z < reach * reach && other !== own) visit(entries[entry], index);
    }
    entries[this.length] = index;
    entries[this.length + 1] = tag;
    entries[this.length + 2] = latest[slot];
    latest[slot] = this.length;
    this.length += 3;
  }
}
