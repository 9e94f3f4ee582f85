import type { Box } from '../math/box.js';
import { ABOVE, blankRun, cellOf, Column, Layer, SIDE_X, SIDE_Z, unboxed, type Run } from './column.js';
import { ROCK, SEA, SKY, UNITS, type Fluid } from './kinds.js';
import { Tile } from './tile.js';
import { indexInTile, TILE_BITS, TILE_SIDE, type SampleReader } from './working-tile.js';

/** Unique, since a tile's coordinates need only 20 bits each. */
const tileKey = (x: number, z: number): number => x * 0x200000 + z;

export const waterlineOf = (seaLevel: number | undefined): number =>
  seaLevel === undefined ? Infinity : Math.ceil(seaLevel) * UNITS;

/** The columns of a world, and what fills them. Reading it may unpack a tile, but changes no state. */
export class LiquidGrid {
  readonly tiles = new Map<number, Tile>();
  /** Set when a tile is added or removed. The system that gives tiles their entities clears it. */
  hasNewTileSet = false;
  /** Cells at this height and above are sky. */
  readonly waterline: number;
  /** The built-in kinds that the rules themselves make. */
  readonly air: Fluid;
  readonly water: Fluid;
  /** Steps begun. */
  step = 0;
  private lastStamp = 0;
  private readonly probe = blankRun();

  constructor(
    readonly rock: SampleReader,
    readonly fluids: readonly Fluid[],
    seaLevel: number | undefined,
  ) {
    this.waterline = waterlineOf(seaLevel);
    [this.air, this.water] = ['air', 'water'].map((name) => fluids.find(({ kind }) => kind!.name === name)!);
  }

  /** Fresh marks for a search to leave on the layers and columns that it visits. Gives the first. */
  newStamps(count = 1): number {
    return (this.lastStamp += count) - count + 1;
  }

  tileAt(x: number, z: number): Tile | undefined {
    return this.tiles.get(tileKey(x >> TILE_BITS, z >> TILE_BITS));
  }

  addTile(tile: Tile): Tile {
    this.tiles.set(tileKey(tile.x, tile.z), tile);
    this.hasNewTileSet = true;
    return tile;
  }

  /** The tiles that exist under a box, in a fixed order. */
  tilesIn({ min, max }: Box): Tile[] {
    const within = (at: number, axis: number) => at * TILE_SIDE <= max[axis] && (at + 1) * TILE_SIDE - 1 >= min[axis];
    const found: Tile[] = [];
    if ((max[0] - min[0]) * (max[2] - min[2]) > this.tiles.size * TILE_SIDE * TILE_SIDE) {
      for (const tile of this.tiles.values()) if (within(tile.x, 0) && within(tile.z, 2)) found.push(tile);
      return found.sort((a, b) => a.z - b.z || a.x - b.x);
    }
    for (let z = Math.ceil(min[2]) >> TILE_BITS; within(z, 2); z++) {
      for (let x = Math.ceil(min[0]) >> TILE_BITS; within(x, 0); x++) {
        const tile = this.tiles.get(tileKey(x, z));
        if (tile) found.push(tile);
      }
    }
    return found;
  }

  /** A tile's columns. A packed tile is unpacked first. */
  columnsOf(tile: Tile): (Column | undefined)[] {
    tile.usedAt = this.step;
    if (tile.columns) return tile.columns;
    const columns = (tile.columns = new Array<Column | undefined>(TILE_SIDE * TILE_SIDE).fill(undefined));
    tile.forEachLayer(({ x, z, kind, bottom, top, drift, chill, turn }) => {
      const column = (columns[indexInTile(x, z)] ??= new Column(tile, x, z));
      const layer = column.insert(new Layer(column, this.fluids[kind], unboxed(bottom), unboxed(top)));
      Object.assign(layer, { drift, chill, turn });
    });
    return columns;
  }

  columnAt(x: number, z: number): Column {
    const tile = this.tileAt(x, z) ?? this.addTile(new Tile(x >> TILE_BITS, z >> TILE_BITS));
    return (this.columnsOf(tile)[indexInTile(x, z)] ??= new Column(tile, x | 0, z | 0));
  }

  /** Like `columnAt`, but it creates nothing. */
  existingColumn(x: number, z: number): Column | undefined {
    const tile = this.tileAt(x, z);
    return tile && this.columnsOf(tile)[indexInTile(x, z)];
  }

  neighbour({ tile, x: ownX, z: ownZ }: Column, side: number): Column {
    const x = ownX + SIDE_X[side];
    const z = ownZ + SIDE_Z[side];
    const isInTile = x >> TILE_BITS === tile.x && z >> TILE_BITS === tile.z;
    return (isInTile && tile.columns?.[indexInTile(x, z)]) || this.columnAt(x, z);
  }

  isRock({ tile, x, z }: Column, cell: number): boolean {
    return tile.isRock(this.rock, x, cell, z);
  }

  ambientAt(height: number): Fluid {
    return height < this.waterline ? SEA : SKY;
  }

  /** Fills in `run` as what begins at `bottom`, up to where that ends or `limit`. */
  readRun(column: Column, bottom: number, limit: number, run: Run): Run {
    const layer = column.layerFrom(bottom);
    run.column = column;
    run.bottom = bottom;
    if (layer && layer.bottom <= bottom) {
      run.layer = layer;
      run.fluid = layer.fluid;
      run.top = layer.top < limit ? layer.top : limit;
      return run;
    }
    let cell = cellOf(bottom);
    const isRock = this.isRock(column, cell);
    let end = layer && layer.bottom < limit ? layer.bottom : limit;
    if (!isRock && bottom < this.waterline && this.waterline < end) end = unboxed(this.waterline);
    for (cell++; cell * UNITS < end && this.isRock(column, cell) === isRock;) cell++;
    run.layer = undefined;
    run.fluid = isRock ? ROCK : this.ambientAt(bottom);
    run.top = cell * UNITS < end ? cell * UNITS : end;
    return run;
  }

  /** The same for what ends at `top`, down to where that begins or `limit`. */
  readRunDown(column: Column, top: number, limit: number, run: Run): Run {
    this.readRun(column, limit, top, run);
    while (run.top < top) this.readRun(column, run.top, top, run);
    return run;
  }

  /** Copies, which stay as they are while the column changes. */
  runsIn(column: Column, bottom: number, top: number): Run[] {
    const runs = [];
    for (let at = bottom; at < top; at = runs.at(-1)!.top) runs.push(this.readRun(column, at, top, blankRun()));
    return runs;
  }

  fluidAt(column: Column, height: number): Fluid {
    return this.readRun(column, height, height + 1, this.probe).fluid;
  }

  /** What touches one end of a layer: ABOVE or BELOW. */
  fluidBeyond({ column, bottom, top, above, below }: Layer, end: number): Fluid {
    const next = end === ABOVE ? above : below;
    if (next && (end === ABOVE ? next.bottom === top : next.top === bottom)) return next.fluid;
    const height = end === ABOVE ? top : bottom - 1;
    return this.isRock(column, cellOf(height)) ? ROCK : this.ambientAt(height);
  }

  /** What is over a height, past any liquid that lies there: SEA, ROCK, or SKY for a dry place. Only that holds `water`. */
  mediumAbove(column: Column, height: number): Fluid {
    for (let at = height; ; at = this.probe.layer!.top) {
      const fluid = this.fluidAt(column, at);
      if (fluid === this.air || fluid === this.water) return SKY;
      if (!fluid.kind) return fluid;
    }
  }

  isDryAbove(column: Column, height: number): boolean {
    return this.mediumAbove(column, height) === SKY;
  }
}
