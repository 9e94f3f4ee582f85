import { sampleCount, type Grid } from './grid.js';
import { isUniform, type Sampler, type Samples } from './sampling.js';

/** Slices at a time: a few thousand calls of a user's function. */
const SLAB_DEPTH = 3;

/** Samples a grid with a pause after each slab, so that slow terrain can be spread over frames. */
export function* sampleInSlabs(sampler: Sampler, grid: Grid): Generator<void, Samples> {
  const { origin, size, stride } = grid;
  const samples = new Int16Array(sampleCount(grid));
  const area = size[0] * size[1];
  for (let slice = 0; slice < size[2]; slice += SLAB_DEPTH) {
    const depth = Math.min(SLAB_DEPTH, size[2] - slice);
    const slab = sampler.sampleGrid({
      origin: [origin[0], origin[1], origin[2] + slice * stride],
      size: [size[0], size[1], depth],
      stride,
    });
    if (typeof slab === 'number') samples.fill(slab, slice * area, (slice + depth) * area);
    else samples.set(slab, slice * area);
    yield;
  }
  return isUniform(samples) ? samples[0] : samples;
}
