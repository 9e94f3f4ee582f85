import { grow, type Box } from '../math/box.js';
import { cellOf, type Column } from './column.js';
import type { LiquidField } from './field.js';
import { ROCK, UNITS, UNKNOWN } from './kinds.js';
import { addTo, placeLiquid, floodFrom, type Cell, type Unplaced } from './pour.js';

interface Filled extends Cell {
  readonly held: Unplaced;
  /** The cells of its column that this change has turned to rock. */
  readonly newRock: ReadonlySet<number>;
}

/** Reads the rock again for a range of a column. Returns the cells that held liquid and have become rock. */
function reread(field: LiquidField, column: Column, lowest: number, highest: number): Filled[] {
  const filled = [];
  const newRock = new Set<number>();
  for (const { fluid, bottom, top } of column.slices(column.lowest!.bottom, Infinity)) {
    if (fluid === UNKNOWN) continue;
    for (let y = Math.max(lowest, cellOf(bottom)); y <= highest && y * UNITS < top; y++) {
      const isRock = field.rock.sample(column.x, y, column.z) >= 0;
      if (isRock === column.isRock(y) && (!isRock || fluid === ROCK)) continue;
      if (isRock) newRock.add(y);
      const held: Unplaced = new Map();
      for (const slice of column.slices(y * UNITS, (y + 1) * UNITS)) {
        if (slice.fluid.kind) addTo(held, slice.fluid, slice.top - slice.bottom);
      }
      if (held.size === 0) field.setRock(column, y, isRock);
      else {
        field.replace(column, y * UNITS, (y + 1) * UNITS, ROCK, true);
        filled.push({ column, y, held, newRock });
      }
    }
  }
  return filled;
}

/** Splits cells into groups that touch, so that what one pool loses does not turn up in another. */
function connectedGroups<Each extends Cell>(cells: readonly Each[]): Each[][] {
  const keyOf = ({ column, y }: Cell, dx = 0, dy = 0, dz = 0) => `${column.x + dx},${y + dy},${column.z + dz}`;
  const left = new Map(cells.map((cell) => [keyOf(cell), cell]));
  const groups: Each[][] = [];
  for (const [key, first] of left) {
    const group = [first];
    left.delete(key);
    for (const cell of group) {
      for (const step of [1, -1]) {
        for (const near of [keyOf(cell, step), keyOf(cell, 0, step), keyOf(cell, 0, 0, step)]) {
          if (left.has(near)) group.push(left.get(near)!);
          left.delete(near);
        }
      }
    }
    groups.push(group);
  }
  return groups;
}

/** Finds the nearest open cells straight up or down through new rock only, for a group with none beside it. */
function squeezeOut(field: LiquidField, group: readonly Filled[], way: number): Cell[] {
  return group.flatMap(({ column, y, newRock }) => {
    while (newRock.has(y)) y += way;
    return field.rock.sample(column.x, y, column.z) < 0 ? [{ column, y }] : [];
  });
}

function columnsUnder(field: LiquidField, { min, max }: Box): Column[] {
  const isWithin = ({ x, z }: Column) => x >= min[0] && x <= max[0] && z >= min[2] && z <= max[2];
  return field
    .tilesIn({ min, max })
    .flatMap((tile) =>
      field.columnsOf(tile).filter((column): column is Column => !!column?.lowest && isWithin(column)),
    );
}

const isWetBetween = (column: Column, lowest: number, highest: number): boolean =>
  column.liquids().some(({ bottom, top }) => top > lowest * UNITS && cellOf(bottom) <= highest);

/**
 * Call before the terrain changes in a box, and call the result afterwards. This reads the old rock around any liquid
 * there, so that new rock can be told from it.
 */
export function beforeTerrainChange(field: LiquidField, changed: Box): () => void {
  const box = grow(changed, 1);
  const [lowest, highest] = [Math.ceil(box.min[1]), Math.floor(box.max[1])];
  const columns = columnsUnder(field, box);
  for (const column of columns) {
    if (isWetBetween(column, lowest, highest)) field.requireRock(column, lowest * UNITS, (highest + 1) * UNITS);
  }
  // A pour between the two calls may add columns.
  const { changes } = field;
  return () => followTerrain(field, field.changes === changes ? columns : columnsUnder(field, box), lowest, highest);
}

/** For rock that may have changed anywhere, unannounced. */
export function followAllTerrain(field: LiquidField): void {
  const columns = [...field.tiles.values()].flatMap((tile) => field.columnsOf(tile));
  followTerrain(
    field,
    columns.filter((column): column is Column => !!column?.lowest),
    -Infinity,
    Infinity,
  );
}

/** Updates a range of cells in some columns from the terrain: new rock displaces liquid, and new openings wake it. */
function followTerrain(field: LiquidField, columns: readonly Column[], lowest: number, highest: number): void {
  const filled = [];
  for (const column of columns) {
    filled.push(...reread(field, column, lowest, highest));
    if (isWetBetween(column, lowest, highest)) field.wake(column, true);
  }
  for (const group of connectedGroups(filled)) {
    const unplaced: Unplaced = new Map();
    for (const { held } of group) for (const [fluid, units] of held) addTo(unplaced, fluid, units);
    const [fluid] = unplaced.keys();
    const bySteps = (_cell: Cell, parentRank: number) => parentRank + 1;
    const reachable = function* () {
      yield* floodFrom(field, group, bySteps);
      const way = fluid.density > field.ambientAt(group[0].y * UNITS).density ? 1 : -1;
      yield* floodFrom(field, squeezeOut(field, group, way), bySteps);
    };
    placeLiquid(field, reachable(), unplaced, true);
  }
}
