import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HULL_RADIUS, presets, setVelocity } from '../../../app/index.js';
import { DIRECTIONS } from '../../../src/physics/open-water.js';
import { openWater, simulate } from '../../support/worlds.js';

/** Trilinear density and the marched surface differ by a few tenths of a metre inside a cell. */
function isClearOfRock(sim) {
  const { position } = sim.submarine;
  return [[0, 0, 0], ...DIRECTIONS].every(
    (toward) => sim.density(...position.map((part, axis) => part + toward[axis] * 0.6 * HULL_RADIUS)) < 0,
  );
}

describe('steering', () => {
  test.each([
    [{ throttle: 1 }, [0, 0, -1]],
    [{ throttle: -1 }, [0, 0, 1]],
    [{ lift: 1 }, [0, 1, 0]],
    [{ throttle: 1, yaw: 0.3 }, [1, 0, -1]],
    [{ throttle: 1, pitch: 0.3 }, [0, 1, -1]],
  ])('%o moves toward %j', (controls, signs) => {
    const sim = simulate({ terrain: openWater, spawn: [0, 0, 0] });
    sim.control(controls);
    sim.step(128);
    expect(sim.submarine.position.map((part) => Math.sign(Math.round(part)) + 0)).toEqual(signs);
  });

  test('gathers speed, coasts, then hovers and turns on the spot', () => {
    const sim = simulate({ terrain: openWater });
    sim.control({ throttle: 1 });
    sim.step(8);
    expect(sim.submarine.speed).toBeLessThan(4);
    sim.step(640);
    expect(sim.submarine.speed).toBeCloseTo(14.5, 2);
    sim.control({ throttle: 0 });
    sim.step(8);
    expect(sim.submarine.speed).toBeGreaterThan(10);
    sim.runUntil(() => sim.submarine.speed === 0);
    const { position } = sim.submarine;
    sim.control({ yaw: 1 });
    sim.runUntil(() => sim.submarine.heading[0] > 0.99, { maxTicks: 100 });
    expect(sim.submarine.position).toEqual(position);
  });

  test('stops at the edge of the world', () => {
    const sim = simulate({ spawn: [0, 9, -9_999_995] });
    sim.control({ throttle: 1 });
    sim.step(256);
    expect(sim.submarine.position[2]).toBe(-10_000_000);
  });
});

describe('collision', () => {
  test('slides along a floor at the height of its radius', () => {
    const sim = simulate({ spawn: [0, 3, 0] });
    sim.control({ throttle: 1, lift: -1 });
    sim.step(640);
    expect(sim.submarine.position[1]).toBeCloseTo(0.25 + HULL_RADIUS, 2);
    expect(sim.submarine.speed).toBeGreaterThan(14.3);
  });

  test.each([0.5, 0.01])('stops at 300 m/s before a wall of one sample of density %f', (density) => {
    const sim = simulate({ terrain: (x, y, z) => (z === -50 ? density : -1), spawn: [0.3, 0.2, 0] });
    for (let tick = 0; tick < 64; tick++) {
      setVelocity(sim.world, [11, 7, -300]);
      sim.step();
      expect(sim.submarine.position[2]).toBeGreaterThan(-50 + HULL_RADIUS - 0.05);
    }
    expect(sim.submarine.position[2]).toBeLessThan(-47);
  });

  test('keeps the hull out of rock however it is flown', () => {
    const axis = fc.constantFrom(-1, 0, 0.5, 1);
    const controls = fc.record({
      throttle: fc.constantFrom(1, 1, -1),
      yaw: axis,
      pitch: axis,
      lift: fc.constantFrom(-1, -1, 0),
      drill: fc.boolean(),
      deposit: fc.boolean(),
    });
    fc.assert(
      fc.property(
        fc.nat(99),
        fc.constantFrom('classic', 'ocean'),
        fc.array(controls, { minLength: 8, maxLength: 8 }),
        (seed, terrain, legs) => {
          const sim = simulate({ seed, terrain, spawn: undefined });
          for (const leg of legs) {
            sim.control(leg);
            for (let tick = 0; tick < 96; tick++) {
              const before = sim.submarine.position;
              sim.step();
              expect(isClearOfRock(sim)).toBe(true);
              expect(Math.hypot(...sim.submarine.position.map((part, n) => part - before[n]))).toBeLessThan(3);
            }
          }
        },
      ),
      { seed: 3, numRuns: 10 },
    );
  });
});

describe('placing', () => {
  test.each(Object.keys(presets))('%s spawns in open water', (terrain) => {
    for (let seed = 0; seed < 8; seed++) {
      const sim = simulate({ terrain, seed, spawn: undefined });
      expect(isClearOfRock(sim)).toBe(true);
      expect(sim.stats().edits).toBe(0);
    }
  });

  test('a teleport into rock ends in the nearest water', () => {
    const sim = simulate();
    sim.teleport([100, -6, 100]);
    sim.step();
    expect(sim.submarine.position.map(Math.round)).toEqual([100, 2, 100]);
  });

  test('a world of solid rock gets a pocket', () => {
    const sim = simulate({ terrain: () => 1 });
    expect(sim.submarine.position).toEqual([0, 20, 0]);
    expect(isClearOfRock(sim)).toBe(true);
  });
});

describe('the drill', () => {
  const cliff = { density: { type: 'plane', height: -10, normal: [0, 0, 1] } };

  test('cuts a tunnel that the submarine can fly in and back out of', () => {
    const sim = simulate({ terrain: cliff });
    sim.control({ throttle: 1, drill: true });
    sim.runUntil(() => sim.submarine.position[2] < -60, { maxTicks: 640 });
    expect([sim.density(0, 20, -40) < 0, sim.density(5, 20, -40) > 0]).toEqual([true, true]);
    sim.control({ throttle: -1, drill: false });
    sim.runUntil(() => sim.submarine.position[2] > 0, { maxTicks: 800 });
  });

  test('logs nothing in open water', () => {
    const sim = simulate();
    sim.control({ throttle: 1, drill: true });
    sim.step(128);
    expect(sim.stats().edits).toBe(0);
  });

  test('deposits rock ahead, and leaves the submarine where it is', () => {
    const sim = simulate({ terrain: cliff });
    sim.control({ deposit: true });
    sim.step(256);
    expect(sim.density(0, 20, -6)).toBeGreaterThan(0);
    expect(sim.submarine.position).toEqual([0, 20, 0]);
  });
});
