// Liquid follows a change of the rock: new rock displaces it, and new openings wake it.
import { forEachCell, grow, intersection, overlaps, type Box } from '../math/box.js';
import { cellOf, type Column, type Run, type Span } from './column.js';
import { displace } from './displace.js';
import type { LiquidField } from './field.js';
import { ROCK, SEA, UNITS, type Fluid } from './kinds.js';
import { connectedGroups, fillOpenedSpace } from './opened-space.js';
import { RockSnapshot } from './rock-snapshot.js';
import { TILE_SIDE } from './working-tile.js';

/** The columns that hold liquid in any of some boxes, each with the cells of those boxes that it spans. */
function wetColumnsIn(field: LiquidField, boxes: readonly Box[]): Map<Column, [lowest: number, highest: number]> {
  const found = new Map<Column, [number, number]>();
  for (const { min, max } of boxes) {
    const [lowest, highest] = [Math.ceil(min[1]), Math.floor(max[1])];
    for (const tile of field.tilesIn({ min, max })) {
      const [left, back] = [tile.x * TILE_SIDE, tile.z * TILE_SIDE];
      const from = [Math.max(left, Math.ceil(min[0])), 0, Math.max(back, Math.ceil(min[2]))] as const;
      const to = [Math.min(left + TILE_SIDE - 1, max[0]), 0, Math.min(back + TILE_SIDE - 1, max[2])] as const;
      const columns = field.columnsOf(tile);
      forEachCell({ min: from, max: to }, 1, (x, _y, z) => {
        const column = columns[x - left + TILE_SIDE * (z - back)];
        const layer = column?.layerFrom(lowest * UNITS);
        if (!layer || cellOf(layer.bottom) > highest) return;
        const [low, high] = found.get(column!) ?? [lowest, highest];
        found.set(column!, [Math.min(low, lowest), Math.max(high, highest)]);
      });
    }
  }
  return found;
}

/** The parts of a column's layers that are in rock, between two cells. */
function buriedRuns(field: LiquidField, column: Column, lowest: number, highest: number): Run[] {
  const runs: Run[] = [];
  for (const layer of column.liquids()) {
    for (let cell = Math.max(lowest, cellOf(layer.bottom)); cell <= highest && cell * UNITS < layer.top; cell++) {
      if (!field.isRock(column, cell)) continue;
      const [bottom, top, last] = [
        Math.max(layer.bottom, cell * UNITS),
        Math.min(layer.top, (cell + 1) * UNITS),
        runs.at(-1),
      ];
      if (last?.layer === layer && last.top === bottom) last.top = top;
      else runs.push({ column, layer, fluid: layer.fluid, bottom, top });
    }
  }
  return runs;
}

type WasOpen = (x: number, y: number, z: number) => boolean;

/** The first open stretch straight up from each run, or down for a light liquid, through new rock only. */
function squeezeOut(field: LiquidField, group: readonly Run[], fluid: Fluid, wasOpen: WasOpen): Run[] {
  return group.flatMap(({ column, bottom }) => {
    const way = fluid.density > field.ambientAt(bottom).density ? 1 : -1;
    let cell = cellOf(bottom);
    while (field.isRock(column, cell) && wasOpen(column.x, cell, column.z)) cell += way;
    return field.runsIn(column, cell * UNITS, (cell + 1) * UNITS).filter((run) => run.fluid !== ROCK);
  });
}

/** Empties the cells that have become rock, wakes the liquid around them, and gives what was there. */
function takeBuried(field: LiquidField, boxes: readonly Box[]): Run[] {
  const runs: Run[] = [];
  for (const [column, [lowest, highest]] of wetColumnsIn(field, boxes)) {
    field.disturb(column, true);
    for (const run of buriedRuns(field, column, lowest, highest)) runs.push(run);
  }
  for (const { column, bottom, top } of runs) field.replace(column, bottom, top, SEA, true);
  return runs;
}

/** In groups that touch, so that what one pool loses does not turn up in another. */
function displaceAll(field: LiquidField, runs: readonly Run[], wasOpen: WasOpen): void {
  for (const group of connectedGroups(field, runs))
    displace(field, group, true, (fluid) => squeezeOut(field, group, fluid, wasOpen));
}

/** What an undo needs to know of a change, and to do in it. */
export interface Witness {
  /** Called with the opened spans, before anything fills them. It may take liquid out of the runs that have become rock. */
  readonly opened?: (spans: readonly Span[], buried: readonly Run[]) => void;
  /** Called with the runs that have become rock. It must call `displace`. */
  readonly buried?: (runs: readonly Run[], displace: () => void) => void;
}

/** Most digging is in the sea, far from anything dry. Then the rock need be read only over and under any liquid. */
function partsThatMatter(field: LiquidField, changed: readonly Box[], grown: readonly Box[]): readonly Box[] {
  if (grown.some(({ min, max }) => min[1] * UNITS < field.waterline && max[1] * UNITS >= field.waterline))
    return changed;
  let [left, right, back, front] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const column of wetColumnsIn(field, grown).keys()) {
    if (column.liquids().some(({ bottom }) => field.isDryAbove(column, bottom))) return changed;
    const { x, z } = column;
    [left, right, back, front] = [Math.min(left, x), Math.max(right, x), Math.min(back, z), Math.max(front, z)];
  }
  const wet: Box = { min: [left, -Infinity, back], max: [right, Infinity, front] };
  return changed.filter((box) => overlaps(box, wet)).map((box) => intersection(box, wet));
}

/** Call it before the rock changes in some boxes, and call the result afterwards. */
export function beforeTerrainChange(field: LiquidField, changed: readonly Box[], witness: Witness = {}): () => void {
  const boxes = changed.map((box) => grow(box, 1));
  const before = new RockSnapshot(field, witness.opened ? changed : partsThatMatter(field, changed, boxes));
  return () => {
    for (const box of boxes) for (const tile of field.tilesIn(box)) tile.forgetRock(box.min[1], box.max[1]);
    field.passages.forget();
    const buried = takeBuried(field, boxes);
    const opened = before.findOpened();
    witness.opened?.(opened, buried);
    const runs = buried.filter(({ bottom, top }) => bottom < top);
    fillOpenedSpace(field, opened);
    const displace = () => displaceAll(field, runs, (x, y, z) => before.wasOpen(x, y, z));
    if (witness.buried && runs.length > 0) witness.buried(runs, displace);
    else displace();
  };
}

/** For rock that may have changed anywhere, unannounced. */
export function followAllTerrain(field: LiquidField): void {
  for (const tile of field.tiles.values()) tile.forgetRock();
  field.passages.forget();
  const everywhere: Box = { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, Infinity, Infinity] };
  displaceAll(field, takeBuried(field, [everywhere]), () => false);
}
