import type { Box } from '../math/box.js';
import type { ReadonlyVec3 } from '../math/vector.js';
import { cellOf, Column, type Layer } from './column.js';
import { isAmbient, ROCK, SEA, SKY, UNITS, UNKNOWN, type Fluid } from './kinds.js';
import { indexInTile, Tile, TILE_BITS, TILE_SIDE } from './tile.js';

export interface SampleReader {
  /** Rock is zero or more. */
  sample(x: number, y: number, z: number): number;
}

/** Units of one liquid. `added` always equals the other three plus what is present. */
export interface Tally {
  added: number;
  escaped: number;
  quenched: number;
  buried: number;
}

/** Rock is read this far beyond any liquid. No rule looks further, so no result depends on what is cached. */
const MARGIN = 2 * UNITS;
/** Rock is read in aligned runs of this height. */
const READ_RUN = 4 * UNITS;
/** An unread gap shorter than this is read too, so that a stretch of ambient is one layer in any order of reading. */
const SHORTEST_UNKNOWN = 1024 * UNITS;

const SIDES = ['east', 'west', 'south', 'north'] as const;
const NEIGHBOUR_X = [1, -1, 0, 0];
const NEIGHBOUR_Z = [0, 0, 1, -1];

/** Unique, since a tile's coordinates need only 20 bits each. */
const tileKey = (x: number, z: number): number => x * 0x200000 + z;

export const waterlineOf = (seaLevel: number | undefined): number =>
  seaLevel === undefined ? Infinity : Math.ceil(seaLevel) * UNITS;

/** All of a world's liquid, and what is awake in it. */
export class LiquidField {
  readonly tiles = new Map<number, Tile>();
  /** Set when a tile is added or removed. The system that gives tiles their entities clears it. */
  hasNewTileSet = false;
  readonly tallies: Tally[];
  /** Cells at this height and above are sky. */
  readonly waterline: number;
  awake: Column[] = [];
  /** Columns that would be awake but are too far from every focus, as [x, z]. */
  readonly waiting = new Map<string, readonly [number, number]>();
  /** The players' positions, rounded. Liquid that no pour or edit woke is simulated only near them. */
  foci: readonly ReadonlyVec3[] = [];
  /** Steps begun. */
  step = 0;
  /** Rises with anything that could alter what the next half-step does. */
  changes = 0;
  private lastStamp = 0;

  constructor(
    readonly rock: SampleReader,
    readonly fluids: readonly Fluid[],
    seaLevel: number | undefined,
  ) {
    this.waterline = waterlineOf(seaLevel);
    this.tallies = fluids.map(() => ({ added: 0, escaped: 0, quenched: 0, buried: 0 }));
  }

  /** A fresh mark for a search to leave on the layers and columns that it visits. */
  newStamp(): number {
    return ++this.lastStamp;
  }

  ambientAt(height: number): Fluid {
    return height < this.waterline ? SEA : SKY;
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
    tile.columns = new Array<Column | undefined>(TILE_SIDE * TILE_SIDE).fill(undefined);
    tile.forEachLayer(({ x, z, kind, bottom, top, drift, chill }) => {
      const column = this.columnAt(x, z);
      this.requireRock(column, bottom, top);
      Object.assign(column.paint(bottom, top, this.fluids[kind]), { drift, chill });
    });
    return tile.columns;
  }

  columnAt(x: number, z: number): Column {
    const tile = this.tileAt(x, z) ?? this.addTile(new Tile(x >> TILE_BITS, z >> TILE_BITS));
    return (this.columnsOf(tile)[indexInTile(x, z)] ??= new Column(tile, x, z, this.waterline));
  }

  /** Like `columnAt`, but it creates nothing. */
  existingColumn(x: number, z: number): Column | undefined {
    const tile = this.tileAt(x, z);
    return tile && this.columnsOf(tile)[indexInTile(x, z)];
  }

  neighbour(column: Column, side: number): Column {
    const known = side === 0 ? column.east : side === 1 ? column.west : side === 2 ? column.south : column.north;
    return known ?? this.linkNeighbour(column, side);
  }

  private linkNeighbour(column: Column, side: number): Column {
    const other = this.columnAt(column.x + NEIGHBOUR_X[side], column.z + NEIGHBOUR_Z[side]);
    // A search spread over ticks may hold a column whose tile has since been packed. No live column may link to it.
    if (this.existingColumn(column.x, column.z) !== column) return other;
    other[SIDES[side ^ 1]] = column;
    return (column[SIDES[side]] = other);
  }

  /** Makes sure that rock has been read for a range of a column and a margin around it. */
  requireRock(column: Column, bottom: number, top: number): void {
    if (bottom - MARGIN < column.knownBottom || top + MARGIN > column.knownTop) this.readRock(column, bottom, top);
  }

  private readRock(column: Column, wantedBottom: number, wantedTop: number): void {
    const bottom = READ_RUN * Math.floor((wantedBottom - MARGIN) / READ_RUN);
    const top = READ_RUN * Math.ceil((wantedTop + MARGIN) / READ_RUN);
    column.extend(bottom, top, UNKNOWN);
    for (const layer of column.slices(column.lowest!.bottom, Infinity)) {
      if (layer.fluid !== UNKNOWN || layer.top <= bottom || layer.bottom >= top) continue;
      const from = bottom - layer.bottom < SHORTEST_UNKNOWN ? layer.bottom : bottom;
      const to = layer.top - top < SHORTEST_UNKNOWN ? layer.top : top;
      for (let start = cellOf(from), cell = start + 1; start < cellOf(to); cell++) {
        const isRock = this.rock.sample(column.x, start, column.z) >= 0;
        while (cell < cellOf(to) && this.rock.sample(column.x, cell, column.z) >= 0 === isRock) cell++;
        this.paint(column, start * UNITS, cell * UNITS, isRock ? ROCK : SEA);
        start = cell;
      }
    }
    let [lowest, highest] = [column.layerAt(bottom), column.layerAt(top - 1)];
    while (lowest.below && lowest.below.fluid !== UNKNOWN) lowest = lowest.below;
    while (highest.above && highest.above.fluid !== UNKNOWN) highest = highest.above;
    column.knownBottom = lowest.bottom;
    column.knownTop = highest.top;
  }

  /**
   * Overwrites a range. SEA or SKY means the ambient at that height; it, and what floats, is split at the waterline.
   */
  private paint(column: Column, bottom: number, top: number, fluid: Fluid): Layer {
    const { waterline } = this;
    const ambient = isAmbient(fluid);
    if ((ambient || fluid.floats) && bottom < waterline && top > waterline) {
      this.paint(column, waterline, top, fluid);
      top = waterline;
    }
    return column.paint(bottom, top, ambient ? this.ambientAt(bottom) : fluid);
  }

  /** Overwrites a range of a column and wakes it. The caller updates the tallies. */
  replace(column: Column, bottom: number, top: number, fluid: Fluid, isDriven: boolean): Layer {
    this.requireRock(column, bottom, top);
    this.wake(column, isDriven);
    column.tile.revision++;
    column.restingLayer = undefined;
    return this.paint(column, bottom, top, fluid);
  }

  /** A fast path of `replace`: moves the boundary on top of a layer, where both layers remain. */
  moveTop(layer: Layer, top: number, isDriven: boolean): void {
    const { column } = layer;
    layer.top = layer.above!.bottom = top;
    this.requireRock(column, top, top);
    this.wake(column, isDriven);
    column.tile.revision++;
  }

  /** Makes a cell that holds no liquid rock or ambient, without waking its column. */
  setRock(column: Column, cell: number, isRock: boolean): void {
    column.restingLayer = undefined;
    this.changes++;
    this.paint(column, cell * UNITS, (cell + 1) * UNITS, isRock ? ROCK : SEA);
  }

  wake(column: Column, isDriven: boolean): void {
    this.changes++;
    column.untilSleep = 2;
    column.isDriven ||= isDriven;
    if (column.isAwake) return;
    column.isAwake = true;
    this.awake.push(column);
  }

  /** Packs away the tiles that have been idle for some steps, and forgets those that are empty. */
  packIdleTiles(idleSteps: number): void {
    for (const column of this.awake) (column.tile as Tile).usedAt = this.step;
    for (const [key, tile] of this.tiles) {
      if (!tile.columns || this.step - tile.usedAt < idleSteps) continue;
      if (tile.pack().length === 0) this.hasNewTileSet = this.tiles.delete(key);
      for (const column of tile.columns) {
        SIDES.forEach((name, side) => {
          if (column?.[name]) column[name] = column[name][SIDES[side ^ 1]] = undefined;
        });
      }
      tile.columns = undefined;
      this.changes++;
    }
  }
}
