import { expect, test } from 'vitest';
import { createSimulation, oceanPlaces, zoneAt, type Zone } from '../../../app/index.js';
import { steerTo } from '../../../app/testing/index.js';
import { along, distance, normalize, subtract } from '../../../src/math/vector.js';
import { compileTerrain } from '../../../src/terrain/compile.js';
import { SOLID } from '../../../src/terrain/sampling.js';
import { zonesAt } from '../../../src/terrain/zone-at.js';

const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);

test.each([0, 1, 7])('a pilot flies from the spawn to the floor of the trench of seed %i', (seed) => {
  const sim = createSimulation({ seed, terrain: 'ocean' });
  for (const waypoint of oceanPlaces.wayDown) steerTo(sim, waypoint, { maxTicks: 12_000 });
  expect(sim.submarine.position[1]).toBeLessThan(-1000);
  sim.dispose();
});

test('the way down keeps three metres from rock on forty seeds', () => {
  const { wayDown } = oceanPlaces;
  const points = wayDown.slice(1).flatMap((to, leg) => {
    const way = normalize(subtract(to, wayDown[leg]));
    return seeds(Math.ceil(distance(wayDown[leg], to) / 2)).map((step) => along(wayDown[leg], way, 2 * step));
  });
  for (const seed of seeds(40)) {
    const { sampler, stepsPerMetre } = compileTerrain('ocean', seed);
    const samples = sampler.samplePoints(Int32Array.from(points.flat(), Math.round));
    expect({ seed, tight: points.filter((_, n) => samples[n] > -3 * stepsPerMetre) }).toEqual({ seed, tight: [] });
  }
});

test('each place is in its zone on every seed', () => {
  const { reef, kelpForest, caves, brineBasin, trenchMouth, trenchFloor } = oceanPlaces;
  for (const seed of seeds(40)) {
    const zones = [reef, kelpForest, caves, brineBasin, trenchMouth, trenchFloor].map((place) => zoneAt(seed, place));
    expect(zones).toEqual(['reef', 'kelpForest', 'caves', 'brineBasin', 'trench', 'trench']);
  }
});

test('zones are the same whether asked for singly or together', () => {
  const points = seeds(200).map((n) => [37.5 * n - 3000, -20, 1500 - 23 * n] as const);
  const zones = zonesAt(5, points);
  expect(zones).toEqual(points.map((point) => zoneAt(5, point)));
  expect(new Set(zones).size).toBe(5);
});

test('far from the spawn every zone recurs, each deeper than the last', () => {
  const { sampler } = compileTerrain('ocean', 3);
  const floors: Record<Zone, number[]> = { reef: [], kelpForest: [], caves: [], brineBasin: [], trench: [] };
  for (const n of seeds(400)) {
    const [x, z] = [20_000 + 410 * (n % 20), 410 * Math.floor(n / 20)];
    const samples = sampler.samplePoints(Int32Array.from(seeds(150).flatMap((row) => [x, -8 * row, z])));
    expect(samples.at(-1)).toBe(SOLID);
    floors[zoneAt(3, [x, 0, z])].push(-8 * samples.findIndex((sample) => sample >= 0));
  }
  const medians = Object.values(floors).map((heights) => heights.sort((a, b) => a - b)[heights.length >> 1]);
  expect(medians).toEqual(medians.toSorted((a, b) => b - a));
  expect(new Set(medians).size).toBe(5);
  expect(medians.at(-1)).toBeLessThan(-1000);
});

test('a grid with more columns than a chunk gives each sample the value of its point', () => {
  const { sampler } = compileTerrain('ocean', 7);
  const samples = sampler.sampleGrid({ origin: [-36, -256, -452], size: [40, 16, 40], stride: 1 }) as Int16Array;
  for (const slice of seeds(40)) {
    const points = seeds(640).flatMap((n) => [(n % 40) - 36, Math.floor(n / 40) - 256, slice - 452]);
    expect(samples.slice(640 * slice, 640 * (slice + 1))).toEqual(sampler.samplePoints(Int32Array.from(points)));
  }
});
