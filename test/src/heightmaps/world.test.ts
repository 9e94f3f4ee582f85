import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createSimulation, gamePlugins, loadSimulation, replay } from '../../../app/index.js';
import { compileTerrain, heightmapTerrain } from '../../../app/kernels.js';
import { writeLink } from '../../../app/page/link.js';
import { fillGaps } from '../../../src/heightmaps/fill-gaps.js';
import { Surface } from '../../../src/heightmaps/surface.js';
import { daylightAtHeight } from '../../../systems/render/light-depths.js';

const mapOf = (width, height, at, rest = {}) => ({
  width,
  height,
  heights: Float32Array.from({ length: width * height }, (_, n) => at(n % width, Math.floor(n / width))),
  ...rest,
});

function worldOf(map, options = {}, run = {}) {
  const sim = createSimulation({ terrain: heightmapTerrain(map, options), ...run });
  onTestFinished(() => sim.dispose());
  return sim;
}

const groundOf = (terrain) => (x, z) => terrain.sampler.valuesAt([x, 0, z])[0];
const groundFrom = (map, options = {}) => groundOf(compileTerrain(heightmapTerrain(map, options)));
const waves = (x, z) => -50 + 12 * Math.sin(x / 9) * Math.cos(z / 7);

describe('the ground', () => {
  test('passes through each point, with north at low z, and rays meet it there', () => {
    const sim = worldOf(mapOf(30, 20, waves, { cellSize: [3, 5] }), { origin: [-30, 10] });
    for (const [column, row] of [
      [0, 0],
      [29, 0],
      [0, 19],
      [13, 7],
    ]) {
      const { point } = sim.raycast([3 * column - 30, -1, 5 * row + 10], [0, -1, 0]);
      expect(point[1]).toBeCloseTo(waves(column, row), 2);
    }
  });

  test('has no creases between points 90 m apart, and follows the shape that they sample', () => {
    const ground = groundFrom(mapOf(40, 40, (x, z) => 10 * waves(x, z), { cellSize: 90 }));
    for (let x = 200; x < 1200; x++) {
      expect(Math.abs(ground(x - 1, 500) - 2 * ground(x, 500) + ground(x + 1, 500))).toBeLessThan(0.002);
      expect(Math.abs(ground(x, 500) - 10 * waves(x / 90, 500 / 90))).toBeLessThan(0.2);
    }
  });

  test('keeps within its bounds, and within the heights that were surveyed', () => {
    const place = fc.integer({ min: -150, max: 250 });
    const shapes = fc.record({
      levels: fc.uint16Array({ minLength: 40 * 25, maxLength: 40 * 25 }),
      cellSize: fc.constantFrom(0.3, 1, [2.5, 7]),
      outside: fc.constantFrom(-80, -20),
    });
    const property = fc.property(shapes, place, place, fc.nat(120), (shape, x, z, side) => {
      const surface = new Surface({ ...shape, width: 40, range: [-80, -20], origin: [-3, 4], skirt: 50 });
      const { min, max } = surface.boundsIn({ min: [x, 0, z], max: [x + side, 0, z + side] });
      const heights = Array.from({ length: 400 }, (_, n) =>
        surface.heightAt(x + (side * (n % 20)) / 19, z + (side * Math.floor(n / 20)) / 19),
      );
      expect(Math.min(...heights)).toBeGreaterThanOrEqual(Math.max(min, -80.0001));
      expect(Math.max(...heights)).toBeLessThanOrEqual(Math.min(max, -19.9999));
    });
    fc.assert(property, { seed: 2, numRuns: 150 });
  });

  test('slopes gently from its edges into open sea', () => {
    const ground = groundFrom(mapOf(20, 20, (x) => 10 * x - 45, { cellSize: 10 }));
    for (let x = 190; x < 900; x++) expect(Math.abs(ground(x + 1, 90) - ground(x, 90))).toBeLessThan(0.51);
    expect([ground(900, 90), ground(-5000, 1e6)]).toEqual([-45, -45]);
  });

  test('of a saved world never moves', () => {
    const density = { type: 'heightmap', width: 3, levels: [0, 9000, 65535, 300, 20000, 40000], cellSize: [7, 9] };
    const ground = groundOf(compileTerrain({ density }));
    expect([ground(3, 4), ground(10, 2), ground(30, -20)]).toMatchInlineSnapshot(`
      [
        3.520249795662958,
        32.299515257110954,
        41.45400292921084,
      ]
    `);
  });

  test.each([
    [{ white: 255 }, {}, [-64, -51.2]],
    [{ white: 255 }, { heightRange: [-100, 0] }, [-100, -80]],
    [{ white: 255, heightScale: 2, heightOffset: -7 }, {}, [-7, 95]],
    [{}, { heightRange: [-100, -10] }, [-100, -10]],
    [{ heightScale: 0.3048 }, { heightScale: -1 }, [0, -51]],
  ])('of a file that says %j, with %j, has the heights %j', (stated, options, expected) => {
    const ground = groundFrom(
      mapOf(2, 2, (x) => 51 * x, stated),
      options,
    );
    expect([ground(0, 0), ground(1, 0)]).toEqual(expected.map((each) => expect.closeTo(each, 4)));
  });

  test('is thinned where a save could not hold it all, and keeps its place', () => {
    const heights = new Float32Array(4200 * 4000).fill(-40).fill(-60, 4200 * 3000);
    const terrain = compileTerrain(heightmapTerrain({ width: 4200, height: 4000, heights }));
    expect(terrain.recipe.density).toMatchObject({ width: 2100, cellSize: [2, 2] });
    expect([2996, 3004].map((z) => groundOf(terrain)(4000, z))).toEqual([-40, -60]);
  });
});

test('a gap in a slope is filled with that slope, and known points stay', () => {
  const slope = (x, z) => 0.5 * x - 0.25 * z;
  const isGap = (x, z) => Math.hypot(x - 40, z - 30) < 18;
  const map = mapOf(91, 67, (x, z) => (isGap(x, z) ? NaN : slope(x, z)));
  expect(fillGaps(map)).toBeGreaterThan(1000);
  map.heights.forEach((found, n) => {
    const [x, z] = [n % 91, Math.floor(n / 91)];
    expect(Math.abs(found - slope(x, z))).toBeLessThanOrEqual(isGap(x, z) ? 1.5 : 0);
  });
});

describe('a dive begins in open water', () => {
  const cove = (x, z) => Math.min(200, 3 * Math.hypot(x - 8, z - 90) - 20);

  test.each([
    ['in the one cove of a survey of land', mapOf(100, 100, cove, { cellSize: 30 }), 0, true],
    ['700 m down', mapOf(50, 50, (x, z) => waves(x, z) - 650, { cellSize: 90 }), 0, true],
    [
      'on a map with no ground below 0, which is flooded',
      mapOf(99, 99, (x) => 1000 + 2 * x, { cellSize: 9 }),
      1098,
      true,
    ],
    ['over the one corner that has data', mapOf(99, 99, (x, z) => (x + z < 20 ? -30 : NaN), { cellSize: 9 }), 0, true],
    ['off a lagoon too shallow for it', mapOf(60, 60, () => -3, { cellSize: 50 }), 0, false],
    ['off a small cliff-bound pond', mapOf(9, 9, (x, z) => (x === 4 && z === 4 ? -1 : 900)), 0, false],
  ])('%s', (_name, map, seaLevel, isOverSurvey) => {
    const recipe = heightmapTerrain(map);
    const sim = worldOf(map, {}, { plugins: gamePlugins });
    const [x, y, z] = sim.submarine.position;
    const [column, row] = [x, z].map((metres) => Math.round(metres / (map.cellSize ?? 1)));
    const isInside = column >= 0 && column < map.width && row >= 0 && row < map.height;
    expect(isInside && !Number.isNaN(map.heights[column + row * map.width])).toBe(isOverSurvey);
    expect(recipe.seaLevel).toBe(seaLevel);
    expect(y).toBeLessThanOrEqual(seaLevel - 4);
    expect(sim.raycast([x, y, z], [0, -1, 0], 30).distance).toBeGreaterThan(3);
    expect(daylightAtHeight(compileTerrain(recipe).look, y)).toBeGreaterThan(0.5);
    sim.step(192);
    expect(sim.stats().fish).toBeGreaterThan(0);
  });
});

describe('a world from a heightmap', () => {
  // An odd number of points, and enough of them to be stored as a long array.
  const large = mapOf(601, 455, waves, { cellSize: 2 });

  test('saves, loads and replays with its digging, and its hash covers every point', async () => {
    const sim = worldOf(large);
    const { point } = sim.raycast(sim.submarine.position, [0, -1, 0]);
    sim.edit({ tool: 'carve', center: point, radius: 5 });
    sim.step(70);
    const loaded = await loadSimulation(await sim.save());
    onTestFinished(() => loaded.dispose());
    for (const each of [sim, loaded]) each.step(10);
    expect(loaded.hash()).toBe(sim.hash());
    expect(loaded.density(point[0], point[1] - 2, point[2])).toBeLessThan(0);
    expect(loaded.density(1200, -50, 908)).toBe(sim.density(1200, -50, 908));
    expect(await replay(await sim.recording())).toMatchObject({ hash: sim.hash() });
    const other = { ...large, heights: large.heights.with(70_000, -50) };
    expect(worldOf(other).hash()).not.toBe(worldOf(large).hash());
  });

  test('gives the same meshes on workers, at every level', async () => {
    const meshesOf = async (workers) => {
      const meshes = await worldOf(large, {}, { workers, viewDistance: 200, detailDistance: 24 }).meshes();
      return new Map(
        meshes.map(({ origin, lod, positions }) => [
          [...origin, lod].join(),
          Buffer.from(positions.slice().buffer).toString('base64'),
        ]),
      );
    };
    const here = await meshesOf(0);
    expect(new Set([...here.keys()].map((key) => key.at(-1))).size).toBeGreaterThan(2);
    expect(await meshesOf(1)).toEqual(here);
  });

  test('is too large for a link, and says what to do', () => {
    expect(() => writeLink(compileTerrain(heightmapTerrain(large)))).toThrow('Export the world instead');
  });

  test.each([
    [{ ...large, width: 600 }, {}, 'the number of heights is 273455; expected 273000'],
    [mapOf(2, 2, () => NaN), {}, 'no point has a height'],
    [mapOf(2, 2, (x) => x * -999999), {}, 'the value -999999 gives a height of -999999 m'],
    [large, { cellsize: 3 }, 'cellsize is unknown'],
    [large, { cellSize: 1e5 }, 'its far edge, in metres, is 60000000'],
    [large, { heightScale: 2, heightRange: [0, 1] }, 'both a height range and a height scale'],
  ])('is refused with the cause: %#', (map, options, message) => {
    expect(() => heightmapTerrain(map, options)).toThrow(`heightmapTerrain: ${message}`);
  });
});
