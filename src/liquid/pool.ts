import type { Layer, Run } from './column.js';
import type { LiquidField } from './field.js';
import { flood } from './flood.js';
import { SEA, SKY, type Fluid } from './kinds.js';

/** All of one liquid that is connected, at rest or not. */
export interface Pool {
  /** Nearest first. */
  readonly layers: Layer[];
  /** What they touch, but for rock. */
  readonly shore: Run[];
}

export function poolOf(field: LiquidField, layer: Layer): Pool {
  const { column, fluid, bottom, top } = layer;
  const pool: Pool = { layers: [], shore: [] };
  for (const run of flood(field, [{ column, fluid, layer, bottom, top }], (run) => run.fluid === fluid)) {
    if (run.fluid === fluid) pool.layers.push(run.layer!);
    else pool.shore.push(run);
  }
  return pool;
}

/** What closes up behind liquid that is taken from a pool: SEA, or SKY in a dry place. */
export function mediumAround(field: LiquidField, { layers, shore }: Pool): Fluid {
  const leadsToSea = ({ column, bottom }: Run) => field.mediumAbove(column, bottom) === SEA;
  return layers[0].fluid !== field.water && shore.some(leadsToSea) ? SEA : SKY;
}
