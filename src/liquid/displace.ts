import { grow, type Box } from '../math/box.js';
import { cellOf, type Column } from './column.js';
import type { LiquidField } from './field.js';
import { ROCK, UNITS, UNKNOWN } from './kinds.js';
import { addTo, house, spreadFrom, type Cell, type Homeless } from './pour.js';

/** Re-reads the known cells of a column in a range. Gives those that have become rock, with what they held. */
function reread(field: LiquidField, column: Column, lowest: number, highest: number): (Cell & { held: Homeless })[] {
  const filled = [];
  for (const { fluid, bottom, top } of column.slices(column.lowest!.bottom, Infinity)) {
    if (fluid === UNKNOWN) continue;
    for (let y = Math.max(lowest, cellOf(bottom)); y <= highest && y * UNITS < top; y++) {
      const isRock = field.rock.sample(column.x, y, column.z) >= 0;
      if (isRock === column.isRock(y) && (!isRock || fluid === ROCK)) continue;
      const held: Homeless = new Map();
      for (const slice of column.slices(y * UNITS, (y + 1) * UNITS)) {
        if (slice.fluid.kind) addTo(held, slice.fluid, slice.top - slice.bottom);
      }
      if (held.size === 0) field.setRock(column, y, isRock);
      else {
        field.replace(column, y * UNITS, (y + 1) * UNITS, ROCK, true);
        filled.push({ column, y, held });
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

/** Metres that displaced liquid can be squeezed through the rock that has just covered it. */
const MAX_SQUEEZE = 130;

/** For a group with no open cell beside it: the nearest way out, straight up or down through the changed box. */
function squeezeOut(field: LiquidField, group: readonly Cell[], { min, max }: Box, way: number): Cell[] {
  const end = way > 0 ? Math.floor(max[1]) + 1 : Math.ceil(min[1]) - 1;
  return group.flatMap(({ column, y }) => {
    for (let at = y + way; way * (end - at) >= 0 && Math.abs(at - y) <= MAX_SQUEEZE; at += way) {
      if (field.rock.sample(column.x, at, column.z) < 0) return [{ column, y: at }];
    }
    return [];
  });
}

/** Brings liquid into line with a change of the terrain in a box: new rock displaces it, and new openings wake it. */
export function followTerrain(field: LiquidField, box: Box): void {
  const { min, max } = grow(box, 1);
  const [lowest, highest] = [Math.ceil(min[1]), Math.floor(max[1])];
  const filled = [];
  for (const tile of field.tilesIn({ min, max })) {
    for (const column of field.columnsOf(tile)) {
      if (!column?.lowest || column.x < min[0] || column.x > max[0] || column.z < min[2] || column.z > max[2]) continue;
      filled.push(...reread(field, column, lowest, highest));
      if (column.liquids().some(({ bottom, top }) => top > lowest * UNITS && cellOf(bottom) <= highest))
        field.wake(column, true);
    }
  }
  for (const group of connectedGroups(filled)) {
    const homeless: Homeless = new Map();
    for (const { held } of group) for (const [fluid, units] of held) addTo(homeless, fluid, units);
    const [fluid] = homeless.keys();
    const bySteps = (_cell: Cell, parentRank: number) => parentRank + 1;
    const reachable = function* () {
      yield* spreadFrom(field, group, bySteps);
      const way = fluid.density > field.ambientAt(group[0].y * UNITS).density ? 1 : -1;
      yield* spreadFrom(field, squeezeOut(field, group, box, way), bySteps);
    };
    house(field, reachable(), homeless, true);
  }
}
