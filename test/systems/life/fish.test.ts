import { describe, expect, onTestFinished, test } from 'vitest';
import {
  AddShoal,
  createSimulation,
  defineSpecies,
  gamePlugins,
  loadSimulation,
  positionsOf,
  replay,
} from '../../../app/index.js';
import { resource, Shoals, vec, type Simulation, type SimulationOptions, type Vec3 } from '../../../app/index.js';
import { fingerprintOf } from '../../../app/page/storage/fingerprint.js';
import { checkDeterminism, ground, openWater } from '../../../app/testing/index.js';
import { SpatialHash } from '../../../src/life/spatial-hash.js';
import { seededRandom } from '../../../src/math/random.js';

function dive(options: SimulationOptions): Simulation {
  const sim = createSimulation({ plugins: gamePlugins, ...options });
  onTestFinished(() => sim.dispose());
  return sim;
}

const fishOf = (sim: Simulation): Vec3[] => resource(sim.world, Shoals).flatMap(positionsOf);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const middleOf = (points: Vec3[]) => vec.perAxis((axis) => mean(points.map((point) => point[axis])));

/** 1 if all swim the same way, and about 1 / sqrt(count) if each goes its own. It takes a tick. */
function measureAlignment(sim: Simulation): number {
  const before = fishOf(sim);
  sim.step();
  return vec.length(middleOf(fishOf(sim).map((place, n) => vec.normalize(vec.subtract(place, before[n])))));
}

const nearestGaps = (points: Vec3[]) =>
  points.map((a) => Math.min(...points.filter((b) => b !== a).map((b) => vec.distance(a, b))));

test('the spatial hash finds what comparing every pair does', () => {
  const random = seededRandom(1, 'points');
  const points = Float32Array.from({ length: 3 * 700 }, () => 24 * random() - 12);
  const pointAt = (at: number) => vec.perAxis((axis) => points[at + axis]);
  const places = Array.from({ length: 700 }, (_, n) => 3 * n);
  const hash = new SpatialHash();
  hash.fill(points, 3, 2);
  for (const at of places) {
    const found = [...hash.found.subarray(0, hash.findNear(...pointAt(at)))].sort((a, b) => a - b);
    expect(found).toEqual(places.filter((other) => vec.distance(pointAt(at), pointAt(other)) < 2));
  }
});

describe('a shoal', () => {
  test('lines up out of disorder, stays together and keeps its spacing', () => {
    const sim = dive({ terrain: openWater, spawn: [0, 0, 60] });
    sim.send(AddShoal, { at: [0, 0, 0], count: 150 });
    sim.step();
    expect(measureAlignment(sim)).toBeLessThan(0.3);
    sim.step(64 * 20);
    expect(measureAlignment(sim)).toBeGreaterThan(0.85);

    const fish = fishOf(sim);
    const middle = middleOf(fish);
    const spread = mean(fish.map((place) => vec.distance(place, middle)));
    expect(spread, 'fish that went their own ways would be 60 m apart').toBeLessThan(5);
    // Shuffling each axis by itself keeps the cloud's extent and loses its order.
    const shuffled = fish.map((_, n): Vec3 => [fish[n][0], fish[(n + 37) % 150][1], fish[(n + 91) % 150][2]]);
    const crowded = (points: Vec3[]) => nearestGaps(points).filter((gap) => gap < 0.45).length;
    expect(crowded(fish)).toBeLessThan(crowded(shuffled) / 3);
  });

  test('scatters from the submarine and gathers again', () => {
    const sim = dive({ terrain: openWater, spawn: [0, 0, 60] });
    sim.send(AddShoal, { at: [0, 0, 0], species: 'anthias', count: 80 });
    sim.step(640);
    const meanDistance = (from: Vec3) => mean(fishOf(sim).map((place) => vec.distance(place, from)));
    const middle = middleOf(fishOf(sim));
    const calm = meanDistance(middle);
    sim.teleport(middle);
    sim.step(64);
    expect(Math.min(...fishOf(sim).map((place) => vec.distance(place, middle)))).toBeGreaterThan(3.5);
    expect(meanDistance(middleOf(fishOf(sim)))).toBeGreaterThan(1.5 * calm);
    sim.teleport([0, 0, 60]);
    sim.step(640);
    expect(meanDistance(middleOf(fishOf(sim)))).toBeLessThan(1.25 * calm);
  });

  test('is never in rock or above the sea, even when rock is dropped on it', () => {
    const sim = dive({
      terrain: (x, y, z) => Math.sin(x / 2) + Math.sin(z / 3) - y - 6,
      seaLevel: 0,
      spawn: [0, -3, 9],
    });
    sim.send(AddShoal, { at: [0, -3, 0], count: 200 });
    for (let tick = 0; tick < 900; tick++) {
      if (tick % 100 === 50) sim.edit({ tool: 'fill', center: fishOf(sim)[0], radius: 3 });
      sim.step();
      expect(fishOf(sim).filter((place) => sim.density(...place) >= 0 || place[1] >= 0)).toEqual([]);
    }
    expect(sim.stats().fish).toBeGreaterThan(190);
    sim.teleport([0, -3, 100]);
    sim.step();
    sim.edit({ tool: 'fill', center: [0, -30, 0], radius: 64 });
    sim.step();
    expect(sim.stats().fish).toBe(0);
  });

  test('keeps out of brine', () => {
    const sim = dive({ terrain: (x, y, z) => Math.max(-y, Math.max(Math.abs(x), Math.abs(z)) - 8), spawn: [0, 50, 0] });
    sim.send(AddShoal, { at: [0, 3, 0], species: 'anthias' });
    sim.pour({ liquid: 'brine', at: [0, 2, 0], volume: 900 });
    sim.step(640);
    expect(sim.liquidAt(0, 3, 0)?.liquid).toBe('brine');
    expect(sim.stats().fish).toBeGreaterThan(50);
    expect(fishOf(sim).filter(([x, y, z]) => sim.liquidAt(x, y + 0.3, z))).toEqual([]);
  });

  test('of an unknown species is refused', () => {
    const send = () => dive({ terrain: openWater }).send('addShoal', { at: [0, 0, 0], species: 'cod' });
    expect(send).toThrow(/species is "cod"/);
  });
});

describe('wild fish', () => {
  const terrain = { density: { type: 'plane', height: -2000 }, life: {} };
  const speciesOf = (sim: Simulation) => new Set(resource(sim.world, Shoals).map(({ species }) => species));

  test('live only where the recipe says', () => {
    const counts = [ground(0), { density: terrain.density }, terrain].map((each) => {
      const sim = dive({ terrain: each, spawn: [0, 9, 0] });
      sim.step(128);
      return sim.stats().fish > 0;
    });
    expect(counts).toEqual([false, false, true]);
  });

  test('follow the submarine, and change with depth', () => {
    const sim = dive({ terrain, spawn: [0, -20, 0] });
    sim.step(256);
    expect(speciesOf(sim)).toEqual(new Set(['sardine']));
    sim.teleport([6e6, -900, 0]);
    sim.step(256);
    expect(speciesOf(sim)).toEqual(new Set(['lanternfish', 'jellyfish']));
  });

  test('do not make a world count as changed, though adding a shoal does', () => {
    const sim = dive({ terrain, spawn: [0, -20, 0] });
    sim.step(256);
    const [hash, fingerprint] = [sim.hash(), fingerprintOf(sim.world)];
    sim.step(256);
    expect(sim.hash()).not.toBe(hash);
    expect(fingerprintOf(sim.world)).toBe(fingerprint);
    sim.send(AddShoal, { at: [0, -20, 30] });
    sim.step(2);
    expect(fingerprintOf(sim.world)).not.toBe(fingerprint);
  });

  test('are deterministic in the ocean', async () => {
    const script = (sim: Simulation) => {
      if (sim.tick === 0) sim.control({ throttle: 1, yaw: 0.2 });
      if (sim.tick === 20) sim.send(AddShoal, { at: [0, -28, -12], species: 'tang' });
    };
    await checkDeterminism({ seed: 3, plugins: gamePlugins, script });
  }, 30_000);

  test.each([[gamePlugins], [[]]])('come with a file only if it was made with them (%#)', async (plugins) => {
    const sim = dive({ terrain, plugins, spawn: [0, -20, 0] });
    sim.step(100);
    const loaded = await loadSimulation(await sim.save());
    for (const each of [sim, loaded]) each.step(100);
    expect([loaded.hash(), loaded.stats().fish]).toEqual([sim.hash(), sim.stats().fish]);
    expect((await replay(await sim.recording())).matches).toBe(true);
    await loaded.dispose();
  });
});

describe("a plugin's species", () => {
  const terrain = { density: { type: 'plane', height: -2000 }, life: {} };
  const pluginOf = (species) => ({ name: species.name, needs: ['life'], species: [defineSpecies(species)] });
  const [cod, ray] = [
    pluginOf({ name: 'cod', depths: [0, 50] }),
    pluginOf({ name: 'ray', depths: [0, 50], cruise: 0.5 }),
  ];
  const speciesOf = (sim: Simulation) => new Set(resource(sim.world, Shoals).map(({ species }) => species));

  test('lives wild at its depths, whatever the order of the plugins', () => {
    const [sim, swapped] = [
      [cod, ray],
      [ray, cod],
    ].map((added) => dive({ terrain, spawn: [0, -20, 0], plugins: [...gamePlugins, ...added] }));
    for (const each of [sim, swapped]) each.step(256);
    expect(speciesOf(sim)).toEqual(new Set(['sardine', 'cod', 'ray']));
    expect(fishOf(swapped)).toEqual(fishOf(sim));
    sim.teleport([0, -900, 0]);
    sim.step(256);
    expect(speciesOf(sim)).toEqual(new Set(['lanternfish', 'jellyfish']));
  });

  test('is deterministic through saves and replays', async () => {
    const script = (sim: Simulation) => sim.tick === 20 && sim.send(AddShoal, { at: [0, -20, -12], species: 'ray' });
    await checkDeterminism({ terrain, spawn: [0, -20, 0], plugins: [...gamePlugins, cod, ray], script });
  }, 30_000);

  test('swims at its own speed, waits while its plugin is missing, and then goes on', async () => {
    const sim = dive({ terrain: { density: terrain.density }, spawn: [0, 0, 60], plugins: [...gamePlugins, ray] });
    sim.send(AddShoal, { at: [0, 0, 0], species: 'ray' });
    sim.step(640);
    const without = await loadSimulation(await sim.save());
    without.step(64);
    const back = await loadSimulation(await without.save(), { plugins: [ray] });
    expect(fishOf(back)).toEqual(fishOf(sim));
    back.step(64);
    const moved = mean(fishOf(back).map((place, n) => vec.distance(place, fishOf(sim)[n])));
    expect(moved).toBeGreaterThan(0.25);
    expect(moved).toBeLessThan(0.7);
    await Promise.all([without.dispose(), back.dispose()]);
  });

  test.each([
    [{ name: 'tang' }, 'species "tang" is defined twice'],
    [{ name: 'cod', depths: [9, 2] }, 'species "cod": depths is [9, 2]; expected two depths'],
    [{ name: 'cod', look: { bak: '#000000' } }, 'look.bak is unknown'],
  ])('is refused at the start if it is faulty (%#)', (species, message) => {
    expect(() => dive({ terrain, plugins: [...gamePlugins, pluginOf(species)] })).toThrow(message);
  });
});

test('added shoals are limited, counting those that wait for the tick', () => {
  const sim = dive({ terrain: openWater, spawn: [0, 0, 0] });
  const add = () => sim.send(AddShoal, { at: [500, 0, 0], count: 1 });
  for (let n = 0; n < 1000; n++) add();
  const refusal = 'addShoal: the number of added shoals is 1000; expected fewer than 1000';
  expect(add).toThrow(refusal);
  sim.step();
  expect(add).toThrow(refusal);
  expect(sim.stats().fish).toBe(1000);
});

test('fish stay inside walls whose density only touches zero', () => {
  const outOf = (x, y, z) => Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  const sim = dive({ terrain: (x, y, z) => -Math.abs(outOf(x, y, z) - 7), spawn: [0, 0, 30] });
  sim.send(AddShoal, { species: 'sardine', at: [0, 0, 0], count: 40 });
  sim.step();
  const inside = () => fishOf(sim).filter((place) => outOf(...place) < 7).length;
  expect(inside()).toBe(40);
  sim.teleport([0, 0, 0]);
  sim.step(640);
  expect(inside()).toBe(40);
});
