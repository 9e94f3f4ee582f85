import { scramble } from '../math/random.js';
import { cellOf, UNHASHED, type Column } from './column.js';
import type { PackedLayer } from './tile.js';

/** A 64-bit sum over every layer. It follows the columns that change, so hashing a flood does not read all of it. */
export class Checksum {
  private first = 0;
  private second = 0;
  private readonly released: Column[] = [];

  /** `sign` is 1 to count a layer, and -1 to stop counting it. */
  count(
    x: number,
    z: number,
    kind: number,
    { bottom, top, drift, chill, turn }: Omit<PackedLayer, 'x' | 'z' | 'kind'>,
    sign: number,
  ): void {
    const place = scramble(x + scramble(z + scramble(cellOf(bottom))));
    const extent = scramble((bottom | 0) + Math.imul(top - bottom, 0x2c1b3c6d) + kind);
    const history = Math.imul(drift, 0x297a2d39) + Math.imul(chill, 0x3c6ef373) + turn;
    this.first = (this.first + sign * scramble(place + scramble(extent + history))) | 0;
    this.second = (this.second + sign * scramble(extent ^ scramble(place - history))) | 0;
  }

  private countColumn({ x, z, lowest }: Column, sign: number): void {
    for (let layer = lowest; layer; layer = layer.above) this.count(x, z, layer.fluid.index, layer, sign);
  }

  /** Call it before a column changes. */
  release(column: Column): void {
    if (column.flags & UNHASHED) return;
    column.flags |= UNHASHED;
    this.released.push(column);
    this.countColumn(column, -1);
  }

  /** Counts the changed columns as they now are, and gives the sum. */
  settle(): [number, number] {
    for (const column of this.released) {
      column.flags &= ~UNHASHED;
      this.countColumn(column, 1);
    }
    this.released.length = 0;
    return [this.first, this.second];
  }
}
