import { forEachCell, type Box } from '../math/box.js';
import type { Span } from './column.js';
import type { LiquidGrid } from './grid.js';
import { UNITS } from './kinds.js';
import { readRockBits, SLAB_BITS, SLAB_CELLS } from './working-tile.js';

const indexInCube = (x: number, z: number): number => (x & (SLAB_CELLS - 1)) + SLAB_CELLS * (z & (SLAB_CELLS - 1));

/** Which cells of some boxes were rock when it was made. */
export class RockSnapshot {
  /** For each cube as high as a slab: its place, counted in cubes, and each column's bits. */
  private readonly cubes = new Map<string, { i: number; slab: number; k: number; bits: Uint8Array }>();

  constructor(
    private readonly grid: LiquidGrid,
    boxes: readonly Box[],
  ) {
    for (const box of boxes) {
      forEachCell(box, SLAB_CELLS, (i, slab, k) => {
        const key = `${i},${slab},${k}`;
        if (this.cubes.has(key)) return;
        const bits = new Uint8Array(SLAB_CELLS * SLAB_CELLS);
        this.forEachColumn(i, k, (x, z) => (bits[indexInCube(x, z)] = readRockBits(grid.rock, x, slab, z)));
        this.cubes.set(key, { i, slab, k, bits });
      });
    }
  }

  private forEachColumn(i: number, k: number, visit: (x: number, z: number) => void): void {
    for (let z = k * SLAB_CELLS; z < (k + 1) * SLAB_CELLS; z++)
      for (let x = i * SLAB_CELLS; x < (i + 1) * SLAB_CELLS; x++) visit(x, z);
  }

  /** False outside its boxes. */
  wasOpen(x: number, y: number, z: number): boolean {
    const cube = this.cubes.get(`${x >> SLAB_BITS},${y >> SLAB_BITS},${z >> SLAB_BITS}`);
    return cube !== undefined && ((cube.bits[indexInCube(x, z)] >> (y & (SLAB_CELLS - 1))) & 1) === 0;
  }

  /** The cells that were rock and no longer are. */
  findOpened(): Span[] {
    const { grid } = this;
    const spans: Span[] = [];
    for (const { i, slab, k, bits } of this.cubes.values()) {
      this.forEachColumn(i, k, (x, z) => {
        const was = bits[indexInCube(x, z)];
        const opened = was && was & ~readRockBits(grid.rock, x, slab, z);
        for (let cell = 0; opened >> cell !== 0; cell++) {
          if (!((opened >> cell) & 1)) continue;
          const [column, bottom, last] = [grid.columnAt(x, z), (slab * SLAB_CELLS + cell) * UNITS, spans.at(-1)];
          if (last?.column === column && last.top === bottom) last.top += UNITS;
          else spans.push({ column, bottom, top: bottom + UNITS });
        }
      });
    }
    return spans;
  }
}
