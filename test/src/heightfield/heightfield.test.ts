import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { createNoise2D } from 'simplex-noise';
import { describe, expect, test } from 'vitest';
import { loadSimulation } from '../../../app/index.js';
import { erode, generateHeightfield } from '../../../app/kernels.js';
import { descriptionSchema, spanOf } from '../../../src/heightfield/description.js';
import { createOctaves, sampleNoiseRows } from '../../../src/heightfield/noise-rows.js';
import { seededRandom } from '../../../src/math/random.js';
import { countPieces, meshPieces, rowsOfPieces } from '../../../src/heightfield/pieces.js';
import { unpairedEdges, weld } from '../../support/mesh-checks.js';
import { fingerprints, owned, simulate } from '../../support/worlds.js';

const sum = (values) => values.reduce((a, b) => a + b, 0);

test('heights stay within 1% of the range of noise at every point', () => {
  const settings = fc.record({
    seed: fc.nat(999),
    scale: fc.constantFrom(9, 40, 150, 600, 5000),
    lacunarity: fc.constantFrom(0.5, 1, 2, 3.1),
    gain: fc.constantFrom(0.2, 0.5, 1, 1.5),
    octaves: fc.constantFrom(1, 3, 8),
  });
  fc.assert(
    fc.property(settings, (fields) => {
      const input = { x_border: [-60, 90], y_border: 100, height_range: [0, 1], ...fields };
      const parsed = descriptionSchema.parse(input);
      const { octaves } = createOctaves(parsed);
      const noise = createNoise2D(seededRandom(parsed.seed, 'heightfield'));
      const { heights } = generateHeightfield(input);
      const exact = Array.from(heights, (_, at) =>
        sum(
          octaves.map(
            ({ amplitude, x, z, cycles }) =>
              amplitude * noise(x + (at % 151) * cycles, z + Math.floor(at / 151) * cycles),
          ),
        ),
      );
      const [low, high] = [Math.min(...exact), Math.max(...exact)];
      expect(Math.max(...exact.map((value, at) => Math.abs((value - low) / (high - low) - heights[at])))).toBeLessThan(
        0.01,
      );
    }),
    { seed: 12, numRuns: 60 },
  );
});

test.each<[object, string]>([
  [{ x_border: 200, y_border: 130, seed: 7 }, 'ad3d1fad175ad07938e82af5f968bd1462ffe004'],
  [
    {
      x_border: [-4000.5, -3700],
      y_border: [90, 151],
      step: 0.7,
      seed: 12,
      scale: 900,
      lacunarity: 3.1,
      octaves: 7,
      height_range: [-3.3, 77],
    },
    '78a2faa85bb03208cbc4a7411c0f2096cbfbf287',
  ],
  [{ x_border: 64, y_border: 64, seed: 3, erosion: {} }, '7b2794d2969a59d23d2a52c25fbb38c98db8bbee'],
])('%j gives the heights that release 0.1.0 gave', (input, hash) => {
  const { heights } = generateHeightfield(descriptionSchema.parse(input));
  expect(createHash('sha1').update(heights).digest('hex')).toBe(hash);
});

test('rows are the same however they are shared out', () => {
  const description = descriptionSchema.parse({ x_border: 70, y_border: 90 });
  expect(sampleNoiseRows({ description, firstRow: 37, rows: 9 })).toEqual(
    sampleNoiseRows({ description, firstRow: 0, rows: 91 }).slice(37 * 71, 46 * 71),
  );
});

test.each([
  [2, 2],
  [2, 8192],
  [8192, 3],
  [333, 211],
])('pieces of %i x %i points are the fewest, and cover each square once', (width, depth) => {
  const grid = { across: spanOf(width - 1, 1), down: spanOf(depth - 1, 1) };
  const squares = new Set();
  for (let piece = 0; piece < countPieces(grid); piece++) {
    const [firstRow, endRow] = rowsOfPieces(grid, piece, 1);
    const [{ positions, normals, indices }] = meshPieces(
      { ...grid, firstRow, heights: new Float32Array((endRow - firstRow) * width) },
      piece,
      1,
    );
    expect([indices.length < 65_536, positions.length / 3 < 65_536, normals.every(Number.isFinite)]).toEqual([
      true,
      true,
      true,
    ]);
    for (let n = 0; n < indices.length; n += 6)
      squares.add(positions[3 * indices[n]] + width * positions[3 * indices[n] + 2]);
  }
  expect([squares.size, countPieces(grid)]).toEqual([
    (width - 1) * (depth - 1),
    Math.ceil(((width - 1) * (depth - 1)) / 10_922),
  ]);
  expect(countPieces({ across: spanOf(2047, 1), down: spanOf(2047, 1) })).toBe(384);
});

describe('erosion', () => {
  const slope = (steepness) => Float32Array.from({ length: 64 * 48 }, (_, at) => steepness * (at % 64));

  test.each([0, 0.01, 1, 1000])('stays finite on a slope of %f, and accounts for all material', (steepness) => {
    const heights = slope(steepness);
    const { eroded, deposited, lost } = erode(heights, [64, 48]);
    expect(heights.every(Number.isFinite)).toBe(true);
    expect(Math.abs(sum(slope(steepness)) - sum(heights) - lost)).toBeLessThanOrEqual(1e-4 * eroded);
    expect(Math.abs(eroded - deposited - lost)).toBeLessThanOrEqual(1e-9 * eroded);
    expect(lost > 0).toBe(steepness > 0);
  });

  test('gains speed downhill, and so carries more', () => {
    const [slow, fast] = [0, 100].map((gravity) => erode(slope(1), [64, 48], { gravity, droplets: 50 }).eroded);
    expect(fast).toBeGreaterThan(1.5 * slow);
  });

  test('is seeded', () => {
    const after = (seed) => ((heights) => (erode(heights, [64, 48], { seed }), heights))(slope(1));
    expect(after(1)).toEqual(after(1));
    expect(after(1)).not.toEqual(after(2));
  });

  test('refuses what is not a height map', () => {
    expect(() => erode(new Float32Array(5), [2, 2])).toThrow('expected a Float32Array of 4');
    expect(() => erode(Float32Array.of(0, NaN, 0, 0), [2, 2])).toThrow('heights[1] is NaN');
  });

  test('as a brush, cuts gullies in a cone across chunk borders, lays fans at its foot, and is undone', async () => {
    const sim = simulate({
      terrain: (x, y, z) => Math.min(Math.max(0, 14 - Math.hypot(x, z)) - y, y + 4, 26 - Math.hypot(x, z)),
      spawn: [0, 24, 0],
      viewDistance: 48,
    });
    const ring = (radius) =>
      Array.from(
        { length: 90 },
        (_, n) => sim.raycast([radius * Math.cos(n / 14.3), 20, radius * Math.sin(n / 14.3)], [0, -1, 0]).point[1],
      );
    const [flank, foot] = [ring(7), ring(15)];
    for (let use = 0; use < 6; use++) sim.edit({ tool: 'erode', center: [0, 4, 0], radius: 24, continues: use > 0 });
    sim.step();
    const cuts = ring(7).map((height, n) => flank[n] - height);
    expect(Math.max(...cuts) - Math.min(...cuts)).toBeGreaterThan(0.4);
    expect([sum(cuts) > 0, sum(ring(15)) > sum(foot)]).toEqual([true, true]);
    expect(unpairedEdges(weld(await sim.meshes()))).toEqual([]);
    sim.undo();
    sim.step();
    expect(ring(7)).toEqual(flank);
  });
});

test('a description is a seabed that workers and saves share', async () => {
  const description = { x_border: [-30, 41], y_border: 60, step: 2, scale: 70, height_range: [-12, 0], erosion: {} };
  const options = { terrain: { density: { type: 'heightfield', ...description }, slope: 1 }, viewDistance: 32 };
  const sim = simulate(options);
  const { heights, across } = generateHeightfield(description);
  for (const [column, row] of [
    [0, 0],
    [7, 22],
    [35, 30],
  ]) {
    expect(sim.raycast([2 * column - 30, 9, 2 * row], [0, -1, 0]).point[1]).toBeCloseTo(
      heights[column + row * across.points],
      2,
    );
  }
  const loaded = owned(await loadSimulation(await sim.save(), { workers: 1, viewDistance: 32 }));
  expect([loaded.hash(), fingerprints(await loaded.meshes())]).toEqual([sim.hash(), fingerprints(await sim.meshes())]);
  expect(() => simulate({ terrain: { density: { type: 'heightfield', x_border: 4000, y_border: 9 } } })).toThrow(
    'at most 2049 points',
  );
});
