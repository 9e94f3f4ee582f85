// A place that is being dug is meshed and surveyed many times a second, and each time its unedited rock is needed.
import type { Grid } from './grid.js';
import type { Sampler, Samples } from './sampling.js';

/** Those of chunks and surveys take up to 6 MB. */
const KEPT_GRIDS = 48;
const recent = new WeakMap<Sampler, Map<string, Samples>>();

/** As `sampleGrid`, for a grid of stride 1 that may soon be asked for again. The samples must not be changed. */
export function sampleAndKeep(sampler: Sampler, grid: Grid): Samples {
  const kept = recent.get(sampler) ?? new Map<string, Samples>();
  recent.set(sampler, kept);
  const key = `${grid.origin.join()},${grid.size.join()}`;
  const samples = kept.get(key) ?? sampler.sampleGrid(grid);
  kept.delete(key);
  if (kept.size === KEPT_GRIDS) kept.delete(kept.keys().next().value!);
  kept.set(key, samples);
  return samples;
}
