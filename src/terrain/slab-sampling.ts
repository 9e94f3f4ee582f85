import { sampleCount, type Grid } from './grid.js';
import type { Sampler, Samples } from './sampling.js';

/** Slices at a time: a few thousand calls of a user's function. */
const SLAB_DEPTH = 3;

/** Samples a grid a slab at a time, so that slow terrain can be spread over frames. */
export class SlabSampling {
  private samples: Int16Array | undefined;
  private slicesDone = 0;

  constructor(
    private readonly sampler: Sampler,
    private readonly grid: Grid,
  ) {}

  /** Gives the samples after the last slab. */
  advance(): Samples | undefined {
    const { origin, size, stride } = this.grid;
    const samples = (this.samples ??= new Int16Array(sampleCount(this.grid)));
    const depth = Math.min(SLAB_DEPTH, size[2] - this.slicesDone);
    const slab = this.sampler.sampleGrid({
      origin: [origin[0], origin[1], origin[2] + this.slicesDone * stride],
      size: [size[0], size[1], depth],
      stride,
    });
    const area = size[0] * size[1];
    if (typeof slab === 'number') samples.fill(slab, this.slicesDone * area, (this.slicesDone + depth) * area);
    else samples.set(slab, this.slicesDone * area);
    this.slicesDone += depth;
    if (this.slicesDone < size[2]) return undefined;
    return samples.every((sample) => sample === samples[0]) ? samples[0] : samples;
  }
}
