import { cellOf, heightOf, type Layer } from './column.js';
import type { LiquidField, Tally } from './field.js';
import { UNITS, type Fluid } from './kinds.js';

/** The liquid at one point. */
export interface LiquidSample {
  /** The name of its kind. */
  readonly liquid: string;
  /** Its share of the cell, from 0 to 1. */
  readonly fill: number;
}

/** In units of 1/255 cubic metre: `added` is always the sum of the rest. */
export interface Ledger extends Tally {
  present: number;
}

/** The liquid in the column of cells around a point, lowest first. */
export const layersAround = (field: LiquidField, x: number, z: number): Layer[] =>
  field.existingColumn(Math.round(x), Math.round(z))?.liquids() ?? [];

export const overlap = ({ bottom, top }: Layer, from: number, to: number): number =>
  Math.max(0, Math.min(top, to) - Math.max(bottom, from));

export function sampleLiquid(field: LiquidField, x: number, y: number, z: number): LiquidSample | undefined {
  const height = heightOf(y);
  const layers = layersAround(field, x, z);
  const fluid = layers.find((layer) => overlap(layer, height, height + 1) > 0)?.fluid;
  if (!fluid) return undefined;
  const from = cellOf(height) * UNITS;
  const units = layers.reduce(
    (sum, layer) => sum + (layer.fluid === fluid ? overlap(layer, from, from + UNITS) : 0),
    0,
  );
  return { liquid: fluid.kind!.name, fill: units / UNITS };
}

/** A liquid's totals. `present` is counted from the layers, so it checks the other figures. */
export function ledgerOf(field: LiquidField, { index }: Fluid): Ledger {
  let present = 0;
  for (const tile of field.tiles.values()) {
    tile.forEachLayer(({ kind, bottom, top }) => (present += kind === index ? top - bottom : 0));
  }
  return { ...field.tallies[index], present };
}
