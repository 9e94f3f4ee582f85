import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { loadSimulation } from '../../../app/index.js';
import { applyBrushesAtPoints } from '../../../src/edits/brush.js';
import { hardEdit } from '../../../src/edits/edit.js';
import { EditLog } from '../../../src/edits/log.js';
import { mostPatchBytes, packPatch, patchGrid } from '../../../src/edits/patch.js';
import { inflatedTiles, TileCache } from '../../../src/edits/tile-cache.js';
import { seededRandom } from '../../../src/math/random.js';
import { pointsOf, withEdits } from '../../support/ground.js';
import { owned, simulate } from '../../support/worlds.js';

const triple = (min, max) => fc.tuple(...Array(3).fill(fc.integer({ min, max })));

test('a patch, in tiles or deflated whole, moves each sample by its own byte, on any grid and at loose points', () => {
  const cases = fc.record({
    center: triple(-9, 9),
    reach: triple(1, 36),
    corner: triple(-12, 3),
    stride: fc.constantFrom(1, 2, 4),
    filled: fc.constantFrom(0, 0.00002, 0.5, 1),
  });
  fc.assert(
    fc.property(cases, ({ center, reach, corner, stride, filled }) => {
      const random = seededRandom(1, 'patch');
      const bare = { ...hardEdit('smooth', center, center, 0), shape: 'box' as const, reach };
      const { origin, size } = patchGrid(bare);
      const changes = new Int8Array(size[0] * size[1] * size[2]).map(() => (random() < filled ? 255 * random() : 0));
      const grid = { origin: corner.map((part) => part * stride), size: [19, 17, 18] as const, stride };
      const points = pointsOf(grid);
      const before = Int16Array.from(points, () => 6000 * (random() - 0.5));
      // 512 steps to the metre: a change of 1/32 m is 16 steps, from at most 4 m deep.
      const expected = before.map((old, n) => {
        const at = points[n].map((part, axis) => part - origin[axis]);
        const isInside = at.every((part, axis) => part >= 0 && part < size[axis]);
        const change = isInside ? changes[at[0] + size[0] * (at[1] + size[1] * at[2])] : 0;
        return change === 0 ? old : Math.max(-2048, Math.min(2048, old)) + 16 * change;
      });

      const packed = packPatch(changes, size);
      expect(packed.length).toBeLessThanOrEqual(mostPatchBytes(patchGrid(bare)));
      for (const patch of [packed, deflateSync(new Uint8Array(changes.buffer))]) {
        const [atPoints, log] = [before.slice(), new EditLog()];
        const onGrid = withEdits({ grid, samples: before }, [{ ...bare, patch }], 512).samples;
        log.append({ ...bare, patch }, 0);
        applyBrushesAtPoints(log.pack([0]), Int32Array.from(points.flat()), atPoints, 512);
        expect([onGrid.join(), atPoints.join()]).toEqual([expected.join(), expected.join()]);
      }
    }),
    { seed: 3, numRuns: 40 },
  );
});

test.each([26, 28])('a patch of %i bytes for 27 samples is refused', (length) => {
  const edit = { ...hardEdit('smooth', [0, 0, 0], [0, 0, 0], 1), patch: deflateSync(new Uint8Array(length)) };
  expect(() => withEdits({ grid: patchGrid(edit), samples: 0 }, [edit], 512)).toThrow('27 bytes that it states');
});

describe('the bytes inflated', () => {
  const inflatedBy = (work) => {
    const before = inflatedTiles.inflatedBytes;
    work();
    return inflatedTiles.inflatedBytes - before;
  };
  const rough = (x, y, z) => 3 * Math.sin(0.7 * x) * Math.cos(0.5 * z) - y;

  test('by a large smooth are at most one patch, and by one read after a load a tile of each', async () => {
    const sim = simulate({ terrain: rough });
    const smooth = () => (sim.edit({ tool: 'smooth', center: [0, 0, 0], radius: 40 }), sim.step());
    for (let n = 0; n < 4; n++) expect(inflatedBy(smooth)).toBeLessThanOrEqual(81 ** 3);
    const loaded = owned(await loadSimulation(await sim.save(), { terrain: rough }));
    expect(inflatedBy(() => loaded.density(1, 1, 1))).toBe(4 * 32 ** 3);
  });

  test('after many smooths in one place are none for the load, and then each patch once', async () => {
    const first = simulate({ terrain: rough, spawn: [0, 6, 0] });
    const smooth = (sim, x) => (sim.edit({ tool: 'smooth', center: [x, 0, 0], radius: 12, strength: 0.2 }), sim.step());
    for (let n = 0; n < 40; n++) smooth(first, (n % 7) - 3);
    const [file, before] = [await first.save(), inflatedTiles.inflatedBytes];
    const sim = owned(await loadSimulation(file, { terrain: rough }));
    expect(inflatedTiles.inflatedBytes).toBe(before);
    const inflated = inflatedBy(() => (sim.step(), smooth(sim, 0), sim.undo(), smooth(sim, 1)));
    expect(inflated).toBeGreaterThan(20 * 25 ** 3);
    expect(inflated).toBeLessThanOrEqual(42 * 25 ** 3);
  });

  test('stop growing once smoothing has nothing left to change', () => {
    const sim = simulate({ terrain: 'classic', seed: 1, spawn: [0, 90, 0] });
    const center = sim.raycast([0, 90, 0], [0, -1, 0]).point;
    const smooth = () => (sim.edit({ tool: 'smooth', center, radius: 8 }), sim.step());
    for (let n = 0; n < 120; n++) smooth();
    expect(inflatedBy(() => [smooth(), smooth(), smooth()])).toBe(0);
  });
});

test('the cache keeps to its bound, and still mostly hits when a replay is a little too long for it', () => {
  const cache = new TileCache(1_000_000);
  const patches = Array.from({ length: 105 }, (_, n) => deflateSync(new Uint8Array(10_000).fill(n)));
  for (let round = 0; round < 20; round++) {
    expect(patches.map((patch) => cache.get(patch, 0, patch, 10_000)[9999])).toEqual([...patches.keys()]);
    expect(cache.bytes).toBeLessThanOrEqual(1_000_000);
  }
  expect(cache.inflatedBytes).toBeLessThan(0.3 * 20 * 105 * 10_000);
});
