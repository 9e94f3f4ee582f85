import { describe, expect, test } from 'vitest';
import { createSimulation } from '../../app/index.js';
import { compileTerrain, meshRegion } from '../../app/kernels.js';
import { simulate } from '../support/worlds.js';

test('a command takes effect at the next tick', () => {
  const sim = simulate({ terrain: (x, y) => -y });
  sim.edit({ tool: 'carve', center: [0, -10, 0], radius: 5 });
  expect(sim.density(0, -10, 0)).toBe(10);
  sim.step();
  expect(sim.density(0, -10, 0)).toBe(-5);
  expect(sim.density(40.5, -1.25, 0.75)).toBe(1.25);
});

test('the hash follows the commands, not the frame rate or what was looked at', () => {
  const fly = (seed, advance) => {
    const sim = simulate({ terrain: 'classic', seed, spawn: undefined });
    sim.control({ throttle: 1, pitch: -0.5, yaw: 0.2, drill: true });
    advance(sim);
    expect(sim.tick).toBe(256);
    return sim.hash();
  };
  const stepped = fly(1, (sim) => sim.step(256));
  for (const rate of [16, 128]) {
    const framed = fly(1, (sim) => {
      for (let frame = 0; frame < 4 * rate; frame++) {
        sim.frame(1 / rate);
        sim.density(frame * 8, 0, 0);
      }
    });
    expect(framed).toBe(stepped);
  }
  expect(fly(2, (sim) => sim.step(256))).not.toBe(stepped);
});

test('worlds that take turns do not touch each other', () => {
  const start = (seed) => {
    const sim = simulate({ seed, terrain: 'ocean', spawn: undefined });
    sim.control({ throttle: 1, pitch: -0.6, drill: true });
    return sim;
  };
  const together = [1, 2, 3].map(start);
  for (let tick = 0; tick < 300; tick++) for (const sim of together) sim.step();
  const alone = start(2);
  alone.step(300);
  expect(together[1].hash()).toBe(alone.hash());
});

test('runUntil counts ticks, and throws if the condition never holds', () => {
  const sim = simulate();
  expect(sim.runUntil(() => sim.tick === 7)).toBe(7);
  expect(() => sim.runUntil(() => false, { maxTicks: 5 })).toThrow('did not hold within maxTicks, 5');
  expect(sim.tick).toBe(12);
});

describe('bad input', () => {
  const circular = { type: 'sum', of: [] };
  circular.of.push(circular);

  test.each([
    [{ seed: NaN }, 'options: seed is NaN; expected a whole number'],
    [{ terrain: 'clasic' }, /terrain is "clasic"; expected one of ocean, classic.*did you mean "classic"/],
    [{ terrain: 'constructor' }, 'terrain is "constructor"'],
    [{ terrain: null }, 'terrain is null'],
    [{ viewdistance: 9 }, /viewdistance is unknown.*did you mean "viewDistance"/],
    [{ workers: -1 }, 'workers is -1; expected a whole number from 0 to 64'],
    [{ spawn: [0, 2e7, 0] }, 'spawn[1] is 20000000; expected a number from -10000000 to 10000000'],
    [{ spawn: [0, 1] }, /spawn.* expected/],
    [{ terrain: () => NaN }, /terrain: density at \(.*\) is NaN; expected a number/],
    [{ terrain: () => {} }, /terrain: density at \(.*\) is missing; expected a number/],
    [{ terrain: {} }, 'terrain: density is missing; expected a number, or an object with a type'],
    [{ terrain: { density: { type: 'spere' } } }, /density.type is "spere".*did you mean "sphere"/],
    [
      { terrain: { density: { type: 'sum', of: [1, { type: 'fractal', frequency: 1, octaves: 40 }] } } },
      'density.of[1].octaves is 40; expected a whole number from 1 to 16',
    ],
    [{ terrain: { density: { type: 'sphere', raduis: 3 } } }, /density.raduis is unknown.*did you mean "radius"/],
    [{ terrain: { density: circular } }, 'the recipe is too large'],
  ])('options %# are refused with the field and what was expected', (options, message) => {
    expect(() => createSimulation(options)).toThrow(message);
  });

  const halfDefined = (x, y) => (x > 100 ? NaN : -y);

  test.each([
    [(sim) => sim.control({ yaw: 1, throttle: 2 }), 'control: throttle is 2; expected a number from -1 to 1'],
    [(sim) => sim.control({ drill: 'yes' }), 'drill is "yes"; expected true or false'],
    [(sim) => sim.teleport([0, NaN, 0]), 'teleport: position[1] is NaN'],
    [(sim) => sim.teleport([200, 9, 0]), 'is NaN; expected a number'],
    [
      (sim) => sim.edit({ tool: 'carve', center: [0, 0, 0], radius: 65 }),
      'edit: radius is 65; expected a number above 0 and at most 64',
    ],
    [(sim) => sim.edit({ tool: 'melt', center: [0, 0, 0], radius: 5 }), 'tool is "melt"; expected one of carve, fill'],
    [(sim) => sim.edit({ tool: 'fill', center: [-1e8, 0, 0], radius: 5 }), 'center[0] is -100000000'],
    [(sim) => sim.edit({ tool: 'fill', center: [99, 0, 0], radius: 5 }), 'is NaN; expected a number'],
    [(sim) => sim.send('sink', {}), 'command is "sink"'],
    [(sim) => sim.step(1.5), 'step: ticks is 1.5'],
    [(sim) => sim.density(0, NaN, 0), 'density: y is NaN'],
  ])('call %# is refused and changes nothing', (call, message) => {
    const sim = simulate({ terrain: halfDefined });
    const before = sim.hash();
    expect(() => call(sim)).toThrow(message);
    expect(sim.hash()).toBe(before);
  });

  test('flying to where a function gives NaN stops before the tick changes anything', () => {
    const sim = simulate({ terrain: (x, y, z) => (z < -40 ? NaN : -y) });
    sim.control({ throttle: 1 });
    let before;
    expect(() => sim.runUntil(() => void (before = sim.hash()))).toThrow('is NaN');
    expect(sim.hash()).toBe(before);
  });

  test('a region must be the right way round, and of a stated size', () => {
    const terrain = compileTerrain('hills');
    expect(() => meshRegion(terrain, { min: [0, 9, 0], max: [9, 0, 9] })).toThrow('max is [9, 0, 9]');
    expect(() => meshRegion(terrain, { min: [0, 0, 0], max: [1e6, 9, 1e6] })).toThrow('expected at most 65536');
    expect(() => meshRegion('hills', { min: [0, 0, 0], max: [9, 9, 9] })).toThrow('the result of compileTerrain');
  });

  test('a disposed simulation says so', async () => {
    const sim = simulate();
    await sim.dispose();
    expect(() => sim.step()).toThrow('has been disposed');
  });
});
