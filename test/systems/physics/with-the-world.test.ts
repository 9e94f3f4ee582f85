// Bodies among the other features.
import { applyImpulse, playerOf, spawnBody, setVelocity, spinOf, tether, vec } from 'hadal';
import { expect, test } from 'vitest';
import { ball, bare, cube, drop, untilAsleep } from '../../support/bodies.js';
import { dugOut } from '../../support/liquids.js';
import { simulate } from '../../support/worlds.js';

test('a breach wakes the crates all along its tunnel, and they ride the current', () => {
  const tunnel = [
    [-80, -12, -2],
    [-3, -8, 2],
  ];
  const sea = [
    [-1e4, -60, -1e4],
    [-80, 9, 1e4],
  ];
  const sim = simulate({ terrain: dugOut([sea, tunnel], 4), seaLevel: 0, spawn: [-200, -10, 0] });
  sim.edit({ tool: 'carve', shape: 'box', center: [15, -8, 0], size: [31, 31, 31] });
  sim.step(8);
  const [near, far] = [-20, -60].map((x) => drop(sim, cube([x, -10, 0], { size: [0.3, 0.3, 0.3], density: 1025 })));
  untilAsleep(sim);
  sim.edit({ tool: 'carve', shape: 'box', center: [-1, -10, 0], size: [5, 5, 5] });
  sim.step(4 * 64);
  expect(near.at[0]).toBeGreaterThan(0);
  expect(far.velocity[0] / sim.flowAt(...far.at)[0]).toBeCloseTo(1, 0.7);
});

test('liquid that is near a body, but does not touch it, changes nothing to the last bit', () => {
  const [alone, near] = [0, 4].map((volume) => {
    const sim = bare({ seaLevel: 1000 });
    if (volume) sim.pour({ liquid: 'brine', at: [0, 1, 0], volume });
    sim.runUntil(() => sim.tick === 1280);
    const plank = drop(sim, cube([0, 30, 0], { size: [6, 0.1, 3], rotation: [1, 2, 3], spin: [-0.3, -0.1, 5.9] }));
    sim.step(64);
    return [plank.at, spinOf(sim.world, plank.entity)];
  });
  expect(near).toEqual(alone);
});

test('a float goes down with a pump and up with a pour', () => {
  const sim = bare();
  sim.edit({ tool: 'carve', shape: 'box', center: [0, -3, 0], size: [9, 11, 9] });
  sim.pour({ liquid: 'water', at: [0, -2, 0], volume: 324 });
  sim.step(320);
  const float = drop(sim, ball([0, -3, 0], { density: 500 }));
  const heightAfter = (act) => (act(), sim.step(320), untilAsleep(sim), float.at[1]);
  const full = heightAfter(() => {});
  expect(heightAfter(() => sim.pump({ at: [3, -2, 3], volume: 162 }))).toBeCloseTo(full - 2, 0.7);
  expect(heightAfter(() => sim.pour({ liquid: 'water', at: [3, -2, 3], volume: 162 }))).toBeCloseTo(full, 0.7);
});

test('without the liquid plugin, things still float on the sea', () => {
  const sim = bare({ without: ['liquid', 'submarine', 'sonar'], seaLevel: 10 });
  const float = drop(sim, ball([0, 5, 0], { density: 512.5 }));
  untilAsleep(sim);
  expect(float.at[1]).toBeCloseTo(10, 1);
});

test('one submarine tows another, at half its own speed', () => {
  const [free, sim] = [simulate(), simulate()];
  const second = sim.addPlayer({ spawn: [0, 20, 10] });
  sim.step();
  tether(sim.world, playerOf(sim.world, 1), playerOf(sim.world, 2));
  for (const each of [free, sim]) {
    each.control({ throttle: 1 });
    each.step(320);
  }
  expect(vec.distance(sim.submarine.position, second.submarine.position)).toBeCloseTo(10, 1);
  expect(second.submarine.speed / free.submarine.speed).toBeCloseTo(0.5, 1);
});

test('a hull that is too fast to follow is refused among bodies too', () => {
  const sim = simulate();
  sim.spawnBody({ shape: 'sphere', radius: 1, at: [9, 20, 0] });
  sim.step();
  setVelocity(sim.world, [0, 0, 1e9]);
  expect(() => sim.step()).toThrow('at most 10000 m/s');
});

test('a hard blow off centre spins a small body no faster than a step can follow', () => {
  const sim = simulate();
  const chip = spawnBody(sim.world, { shape: 'box', size: [0.1, 0.1, 0.1], at: [9, 1, 0] });
  applyImpulse(sim.world, chip, [0, 0, 1e7], [9.05, 1, 0]);
  sim.step();
  expect(vec.length(spinOf(sim.world, chip))).toBeLessThan(201);
});
