import { describe, expect, test } from 'vitest';
import { gamePlugins, loadSimulation, positionsOf, resource, Shoals } from '../../../app/index.js';
import { dugOut, settleLiquid } from '../../support/liquids.js';
import { owned, simulate } from '../../support/worlds.js';

/** Square metres: the tunnel is 5 m by 5 m. */
const SECTION = 25;

/**
 * The sea for x < -80, a tunnel from it that ends at x = -3, and a dry quarry from x = 0. `turns` quarter turns about y
 * apply to all of it, and `at` does the same to a point.
 */
function quarry(turns = 0, options = {}) {
  const turn = ([x, y, z], times) => (times === 0 ? [x + 0, y, z + 0] : turn([-z, y, x], times - 1));
  const at = (...point) => turn(point, turns);
  const rock = dugOut(
    [
      [
        [-1e4, -60, -1e4],
        [-80, 9, 1e4],
      ],
      [
        [-80, -12, -2],
        [-3, -8, 2],
      ],
      // A second tunnel, which a wall 1 m thick parts from the first.
      [
        [-80, -12, 4],
        [-3, -8, 8],
      ],
    ],
    4,
  );
  const terrain = (...point) => rock(...turn(point, (4 - turns) % 4));
  const sim = simulate({ terrain, seaLevel: 0, spawn: at(-200, -10, 0), ...options });
  const carve = (center, size) =>
    sim.edit({ tool: 'carve', shape: 'box', center: at(...center), size: at(...size).map(Math.abs) });
  carve([15, -8, 0], [31, 31, 31]);
  sim.step(8);
  return { sim, terrain, at, breach: () => carve([-1, -10, 0], [5, 5, 5]) };
}

/** Cubic metres a second that the sea gives over the next second. */
function inflowOf(sim) {
  const present = () => sim.ledger('water').present / 255;
  const before = present();
  sim.step(64);
  return present() - before;
}

const speedAt = (sim, point) => Math.hypot(...sim.flowAt(...point));

describe('a tunnel that feeds a breach', () => {
  test.each([0, 1, 2, 3])('runs at the flow over its cross-section, after %i quarter turns', (turns) => {
    const { sim, at, breach } = quarry(turns);
    breach();
    for (const ticks of [128]) {
      sim.step(ticks);
      const expected = inflowOf(sim) / SECTION;
      expect(expected).toBeGreaterThan(1);
      for (const point of [
        [-8, -10, 0],
        [-20, -10, 0],
        [-20, -11.5, 1.5],
        [-45, -9, -1],
        [-75, -10, 0],
      ]) {
        const flow = sim.flowAt(...at(...point));
        const along = at(1, 0, 0).reduce((sum, part, axis) => sum + part * flow[axis], 0);
        expect(along / expected, `${point}`).toBeGreaterThan(0.8);
        expect(Math.hypot(...flow) / expected, `${point}`).toBeLessThan(1.2);
      }
    }
  });

  test('is not felt through a wall, in rock or in air, and dies away in open water', () => {
    const { sim, breach } = quarry();
    breach();
    sim.step(128);
    for (const point of [
      [-3, -10, 4],
      [-30, -10, 6],
      [-30, -10, 3],
      [20, -3, 10],
      [20, 10, 0],
    ])
      expect(sim.flowAt(...point), `${point}`).toEqual([0, 0, 0]);
    expect(speedAt(sim, [-90, -10, 0])).toBeLessThan(speedAt(sim, [-70, -10, 0]) / 20);
  });
});

describe('a tunnel with two bends and a blind branch', () => {
  /** From the sea along +x, then +z, then +x again to the quarry. The branch goes on along +x from the first bend. */
  function breached(spawn = [-200, -10, 0]) {
    const leg = (left, right, back, front) => [
      [left, -12, back],
      [right, -8, front],
    ];
    const sea = [
      [-1e4, -60, -1e4],
      [-60, 9, 1e4],
    ];
    const terrain = dugOut([sea, leg(-60, -12, -32, -28), leg(-32, -28, -32, 2), leg(-32, -3, -2, 2)], 4);
    const sim = simulate({ terrain, seaLevel: 0, spawn });
    sim.edit({ tool: 'carve', shape: 'box', center: [15, -8, 0], size: [31, 31, 31] });
    sim.step(8);
    sim.edit({ tool: 'carve', shape: 'box', center: [-1, -10, 0], size: [5, 5, 5] });
    sim.step(128);
    return sim;
  }

  test('runs along each leg at the flow over its cross-section, and is still in the branch', () => {
    const sim = breached();
    const expected = inflowOf(sim) / SECTION;
    for (const [point, axis] of [
      [[-30, -10, -12], 2],
      [[-29, -11, -22], 2],
      [[-42, -10, -30], 0],
      [[-55, -9, -31], 0],
    ]) {
      expect(sim.flowAt(...point)[axis] / expected, `${point}`).toBeGreaterThan(0.8);
      expect(speedAt(sim, point) / expected, `${point}`).toBeLessThan(1.2);
    }
    expect(sim.flowAt(-18, -10, -30)).toEqual([0, 0, 0]);
  });

  test('is still once it is walled off from the breach', () => {
    const sim = breached();
    expect(speedAt(sim, [-42, -10, -30])).toBeGreaterThan(1);
    sim.edit({ tool: 'fill', shape: 'box', center: [-30, -10, -12], size: [9, 9, 3] });
    sim.step();
    expect(sim.flowAt(-42, -10, -30)).toEqual([0, 0, 0]);
  });

  test('carries an idle submarine round both', () => {
    const sim = breached([-52, -10, -30]);
    sim.runUntil(() => sim.submarine.position[0] > -15, { maxTicks: 64 * 20 });
    expect(Math.abs(sim.submarine.position[2])).toBeLessThan(2);
  });
});

test('a current is the same after a load, reading it changes nothing, and it ends exactly', async () => {
  const { sim, terrain, breach } = quarry();
  expect(sim.flowAt(-20, -10, 0)).toEqual([0, 0, 0]);
  breach();
  sim.step(101);
  const loaded = owned(await loadSimulation(await sim.save(), { terrain }));
  expect(loaded.flowAt(-20, -10, 0)).toEqual(sim.flowAt(-20, -10, 0));
  for (let tick = 0; tick < 32; tick++) {
    sim.step();
    sim.flowAt(tick - 20, -10, 0);
  }
  loaded.step(32);
  expect(loaded.hash()).toBe(sim.hash());

  sim.edit({ tool: 'fill', shape: 'box', center: [-4, -10, 0], size: [7, 7, 7] });
  settleLiquid(sim);
  expect(sim.flowAt(-20, -10, 0)).toEqual([0, 0, 0]);
});

test('a breach draws an idle submarine along at the speed of the water, and never into rock', () => {
  const { sim, breach } = quarry(0, { spawn: [-40, -10, 0] });
  const before = sim.submarine.position;
  sim.step(64);
  expect(sim.submarine.position).toEqual(before);
  breach();
  sim.step(64 * 4);
  expect(sim.submarine.velocity[0] / sim.flowAt(...sim.submarine.position)[0]).toBeCloseTo(1, 0.7);
  sim.runUntil(
    () => {
      expect(sim.materialAt(...sim.submarine.position)).toBeUndefined();
      return sim.submarine.position[0] > -6;
    },
    { maxTicks: 64 * 30 },
  );
});

test('a breach carries fish toward it, but none lives in the dry', () => {
  function placesOfFish(isBreached) {
    const { sim, breach } = quarry(0, { plugins: gamePlugins, spawn: [-100, -10, 0] });
    sim.send('addShoal', { at: [-16, -10, 0], count: 30 });
    if (isBreached) breach();
    sim.step(64 * 10);
    return resource(sim.world, Shoals)
      .flatMap(positionsOf)
      .map(([x]) => x);
  }
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const carried = placesOfFish(true);
  expect(mean(carried)).toBeGreaterThan(mean(placesOfFish(false)) + 3);
  expect(Math.max(...carried)).toBeLessThan(3);
});
