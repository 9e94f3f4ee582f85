import type { Box } from '../../math/box.js';

/** Metres. The cells are upright and endless, since liquid changes by columns. */
const CELL = 4;

export interface Sleeper {
  readonly entity: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly reach: number;
}

/** Cells far apart may share a key, which is harmless. */
const keyOf = (i: number, k: number): number => (i & 0x7fff) | ((k & 0x7fff) << 15);

/** Where the sleeping bodies are, so that they cost nothing until something comes near. */
export class Sleepers {
  private readonly byEntity = new Map<number, Sleeper>();
  private readonly cells = new Map<number, Sleeper[]>();

  get size(): number {
    return this.byEntity.size;
  }

  private forEachKey({ x, z, reach }: Sleeper, visit: (key: number) => void): void {
    for (let k = Math.floor((z - reach) / CELL); k * CELL <= z + reach; k++)
      for (let i = Math.floor((x - reach) / CELL); i * CELL <= x + reach; i++) visit(keyOf(i, k));
  }

  add(sleeper: Sleeper): void {
    this.byEntity.set(sleeper.entity, sleeper);
    this.forEachKey(sleeper, (key) => this.cells.get(key)?.push(sleeper) ?? this.cells.set(key, [sleeper]));
  }

  /** Gives it, if it was asleep. */
  remove(entity: number): Sleeper | undefined {
    const sleeper = this.byEntity.get(entity);
    if (!sleeper) return undefined;
    this.byEntity.delete(entity);
    this.forEachKey(sleeper, (key) => {
      const cell = this.cells.get(key)!;
      cell[cell.indexOf(sleeper)] = cell.at(-1)!;
      if (--cell.length === 0) this.cells.delete(key);
    });
    return sleeper;
  }

  /** Adds to a list, once each and in no fixed order, those whose bounds overlap a box. */
  addWithin(
    left: number,
    bottom: number,
    back: number,
    right: number,
    top: number,
    front: number,
    found: Sleeper[],
  ): void {
    const first = found.length;
    const overlaps = ({ x, y, z, reach }: Sleeper) =>
      x + reach >= left &&
      x - reach <= right &&
      y + reach >= bottom &&
      y - reach <= top &&
      z + reach >= back &&
      z - reach <= front;
    if ((right - left) * (front - back) > CELL * CELL * this.size) {
      for (const sleeper of this.byEntity.values()) if (overlaps(sleeper)) found.push(sleeper);
      return;
    }
    for (let k = Math.floor(back / CELL); k * CELL <= front; k++) {
      for (let i = Math.floor(left / CELL); i * CELL <= right; i++) {
        const cell = this.cells.get(keyOf(i, k));
        if (cell)
          for (const sleeper of cell) if (overlaps(sleeper) && !found.includes(sleeper, first)) found.push(sleeper);
      }
    }
  }

  within({ min, max }: Box): Sleeper[] {
    const found: Sleeper[] = [];
    this.addWithin(...min, ...max, found);
    return found;
  }
}
