// Finds the liquid that an edit pushed out. Liquid carries no label, so this goes by which tiles hold more than they did.
import * as z from 'zod/mini';
import { byPlace } from './by-place.js';
import { BELOW, thickness, volumeOf, type Column, type Layer, type Span } from './column.js';
import type { LiquidField } from './field.js';
import { SEA, type Fluid } from './kinds.js';
import { mediumAround, poolOf } from './pool.js';
import type { Tile } from './tile.js';
import { TILE_BITS, TILE_SIDE } from './working-tile.js';

/** Metres. Liquid is followed no further from where it was. */
const REACH = 512;

/** Units by tile and kind, around a place. */
export const stockSchema = z.object({ x: z.int(), z: z.int(), units: z.map(z.string(), z.int()) });
type Stock = z.output<typeof stockSchema>;
type Place = Pick<Column, 'x' | 'z'>;

const keyOf = ({ x, z }: Place, kind: number): string => `${x >> TILE_BITS},${z >> TILE_BITS},${kind}`;
const cornerOf = ({ x, z }: Tile): Place => ({ x: x * TILE_SIDE, z: z * TILE_SIDE });

const tilesNear = (field: LiquidField, { x, z }: Place, reach: number): Tile[] =>
  field.tilesIn({ min: [x - reach, 0, z - reach], max: [x + reach, 0, z + reach] });

export function stockAround(field: LiquidField, { x, z }: Place): Stock {
  const units = new Map<string, number>();
  for (const tile of tilesNear(field, { x, z }, REACH)) {
    const sums = field.fluids.map(() => 0);
    tile.forEachLayer(({ kind, bottom, top }) => (sums[kind] += top - bottom));
    sums.forEach((sum, kind) => sum > 0 && units.set(keyOf(cornerOf(tile), kind), sum));
  }
  return { x, z, units };
}

export function addToStock(stock: Stock, place: Place, { index }: Fluid, units: number): void {
  if (Math.max(Math.abs(place.x - stock.x), Math.abs(place.z - stock.z)) > REACH) return;
  const key = keyOf(place, index);
  stock.units.set(key, (stock.units.get(key) ?? 0) + units);
}

/** Where liquid may have run to: the layers that have gained since a step, and what each tile holds over its stock. */
function followTrail(field: LiquidField, fluid: Fluid, from: readonly Span[], since: number, stock: Stock) {
  const counted = new Set(tilesNear(field, stock, REACH));
  const starts = new Set(from.map(({ column }) => field.tileAt(column.x, column.z)!));
  const [trail, gainers, surpluses] = [new Set(starts), [] as Layer[][], new Map<Column['tile'], number>()];
  for (const tile of trail) {
    const layers = field
      .columnsOf(tile)
      .flatMap((column) => column?.liquids().filter((layer) => layer.fluid === fluid) ?? []);
    // Air that was pushed aside lies on the sea. Any other is a dry place's own.
    const gained = layers.filter(
      (layer) => layer.turn >= since && (fluid !== field.air || field.fluidBeyond(layer, BELOW) === SEA),
    );
    if (gained.length === 0 && !starts.has(tile)) continue;
    gainers.push(gained);
    surpluses.set(tile, volumeOf(layers) - (stock.units.get(keyOf(cornerOf(tile), fluid.index)) ?? 0));
    for (const next of tilesNear(field, cornerOf(tile), TILE_SIDE)) if (counted.has(next)) trail.add(next);
  }
  return { layers: gainers.flat(), surpluses };
}

/**
 * Takes up to so many units of a liquid from where it has run since a step, outward from some places. Gives how many it
 * took. `inHand` has only now been taken out of the tiles, and counts as still in them.
 */
export function gatherRunoff(
  field: LiquidField,
  fluid: Fluid,
  { from, since, stock, inHand }: { from: readonly Span[]; since: number; stock: Stock; inHand: readonly Span[] },
  units: number,
): number {
  if (units === 0) return 0;
  const { layers, surpluses } = followTrail(field, fluid, from, since, stock);
  const change = ({ tile }: Column, by: number) => surpluses.set(tile, (surpluses.get(tile) ?? 0) + by);
  for (const { column, bottom, top } of inHand) change(column, top - bottom);
  const most = Math.min(
    units,
    [...surpluses.values()].reduce((sum, surplus) => sum + Math.max(0, surplus), 0),
  );
  const mediums = new Map<Layer, Fluid>();
  let left = most;
  // The thinnest first: what lies deep is likelier to belong there. A fresh film is runoff in any tile.
  for (const layer of layers.sort((a, b) => thickness(a) - thickness(b) || byPlace(a, b))) {
    const { column } = layer;
    const amount = Math.min(
      left,
      thickness(layer),
      thickness(layer) <= 2 * fluid.film ? left : surpluses.get(column.tile)!,
    );
    if (amount <= 0) continue;
    if (fluid !== field.air && !mediums.has(layer)) {
      const pool = poolOf(field, layer);
      const medium = mediumAround(field, pool);
      for (const each of pool.layers) mediums.set(each, medium);
    }
    const bottom = fluid === field.air ? layer.bottom : layer.top - amount;
    field.create(column, bottom, bottom + amount, mediums.get(layer) ?? SEA, true);
    change(column, -amount);
    left -= amount;
  }
  return most - left;
}
