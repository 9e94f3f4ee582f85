import { expect, test } from 'vitest';
import { brickGrid } from '../../../src/terrain/bricks.js';
import { compileTerrain } from '../../../src/terrain/compile.js';
import { presets } from '../../../src/terrain/presets.js';
import { withTerrainKernels } from '../../../src/terrain/sampling.js';

const LEFT_BYTES = 1 << 19;

const leaveOnHeap = (value: number) =>
  withTerrainKernels((heap) => heap.view(Float64Array, heap.allocate(LEFT_BYTES), LEFT_BYTES / 8).fill(value));

test.each(Object.keys(presets))('the samples of %s do not depend on what earlier work left on the heap', (name) => {
  const [clean, dirty] = [0, NaN].map((left) => {
    const { sampler } = compileTerrain(name, 2063846804);
    return Array.from({ length: 192 }, (_, n) => {
      leaveOnHeap(left);
      return String(sampler.sampleGrid(brickGrid(8 * (n % 4), 8 * (n >> 4) - 64, 8 * ((n >> 2) % 4) - 64)));
    });
  });
  expect(dirty.filter((samples, n) => samples !== clean[n]).length).toBe(0);
});
