import { describe, expect, test } from 'vitest';
import {
  events,
  findPath,
  followPath,
  has,
  loadSimulation,
  oceanPlaces,
  PathEnded,
  PathFollower,
  positionOf,
  spawn,
  spawnBody,
  steering,
  Transform,
  vec,
  velocityOf,
} from '../../../app/index.js';
import { box, carve, checkDeterminism, settle, sphere } from '../../../app/testing/index.js';
import { leastClearance, lengthOf, pointsAlong } from '../../support/rock-distance.js';
import { openWater, owned, simulate } from '../../support/worlds.js';

const without = ['submarine', 'sonar'];
const solid = () => 10;
/** Two rooms, joined by a tunnel 5 m wide that goes round three sides of a square. */
const rooms = carve(
  solid,
  sphere([0, 0, 0], 6),
  sphere([20, 0, 0], 6),
  box([-2.5, -2.5, 0], [2.5, 2.5, 22.5]),
  box([0, -2.5, 17.5], [20, 2.5, 22.5]),
  box([17.5, -2.5, 0], [22.5, 2.5, 22.5]),
);
const inRooms = { terrain: rooms, without, spawn: [0, 0, 0], plugins: [steering] };
const [WEST, EAST] = [
  [0, 0, 0],
  [20, 0, 0],
];
const plug = { tool: 'fill', center: [10, 0, 20], radius: 5 };

/** Labels the parts of a box of whole-metre points that are joined through points with more than some clearance. */
function floodFill(clearances, side, least) {
  const labels = new Map();
  for (const first of clearances.keys()) {
    for (const open = [first]; open.length > 0;) {
      const at = open.pop();
      if (labels.has(at) || !(clearances[at] > least)) continue;
      labels.set(at, first);
      open.push(...[1, side, side * side].flatMap((step) => [at - step, at + step]));
    }
  }
  return labels;
}

describe('findPath', () => {
  test('agrees with a flood fill of random caves, and every run is clear', () => {
    const [side, radius, outcomes] = [30, 1, { found: 0, none: 0 }];
    const pointAt = (at) => [(at % side) - 15, (Math.floor(at / side) % side) - 15, Math.floor(at / side / side) - 15];
    for (const seed of [1, 2, 3]) {
      const noise = { type: 'sum', of: [1.3, { type: 'fractal', frequency: 0.07, amplitude: 4, octaves: 1 }] };
      const outside = { type: 'product', of: [-1, { type: 'box', size: [26, 26, 26] }] };
      const sim = simulate({ seed, without, terrain: { density: { type: 'union', of: [noise, outside] } } });
      const clearances = Array.from({ length: side ** 3 }, (_, at) => sim.distanceToRock(...pointAt(at), 2));
      // Any way passes through cells whose middles are within 0.87 m of it. A step between two has 0.5 m to cover.
      const [loose, sure] = [radius - 0.87, Math.hypot(radius + 0.25, 0.5)].map((least) =>
        floodFill(clearances, side, least),
      );
      const ends = [...sure.keys()];
      for (let n = 0; n < 12; n++) {
        const [from, to] = [7919, 104_729].map((stride) => ends[((n + 1) * stride) % ends.length]);
        const path = findPath(sim.world, pointAt(from), pointAt(to), { radius, resolution: 0.25 });
        if (sure.get(from) === sure.get(to)) expect(path).toBeInstanceOf(Array);
        if (loose.get(from) !== loose.get(to)) expect(path).toBeUndefined();
        outcomes[path ? 'found' : 'none']++;
        if (!path) continue;
        expect([path[0], path.at(-1)]).toEqual([pointAt(from), pointAt(to)]);
        expect(leastClearance(sim, pointsAlong(path))).toBeGreaterThanOrEqual(radius);
      }
    }
    expect(Math.min(outcomes.found, outcomes.none)).toBeGreaterThan(5);
  });

  test('goes straight where it can, and round corners nearly as a taut string would', () => {
    expect(findPath(simulate({ terrain: openWater }).world, WEST, EAST)).toEqual([WEST, EAST]);
    const taut = 2 * Math.hypot(1, 19) + 18;
    expect(lengthOf(findPath(simulate(inRooms).world, WEST, EAST, { radius: 1.5 }))).toBeLessThan(1.1 * taut);
  });

  test('finds none for a swimmer too wide, or into rock; and follows a plug and its undo', () => {
    const sim = simulate(inRooms);
    const find = (radius = 1.5, to = EAST) => findPath(sim.world, WEST, to, { radius });
    const before = find();
    expect([find(2.6), find(1.5, [10, 0, 0])]).toEqual([undefined, undefined]);
    sim.edit(plug);
    sim.step();
    expect(find()).toBeUndefined();
    sim.undo();
    sim.step();
    expect(find()).toEqual(before);
  });

  test('finds a narrow hole in an endless wall, and knows that a sealed room has no way in from the open sea', () => {
    const wall = { type: 'box', size: [1e5, 1e5, 6] };
    const sim = simulate({ without, terrain: { density: wall } });
    sim.edit({ tool: 'carve', center: [13, 7, -5], to: [15, 9, 5], radius: 2.5 });
    sim.edit({ tool: 'fill', center: [0, 0, 40], radius: 10 });
    sim.edit({ tool: 'carve', center: [0, 0, 40], radius: 6 });
    sim.step();
    expect(
      leastClearance(sim, pointsAlong(findPath(sim.world, [0, 0, -20], [0, 0, 20], { radius: 1.5 }))),
    ).toBeGreaterThanOrEqual(1.5);
    expect(findPath(sim.world, [0, 0, 20], [0, 0, 40], { radius: 1.5 })).toBeUndefined();
  });

  test('moves an end that is too near rock off it', () => {
    const path = findPath(simulate().world, [0, 0.5, 0], [10, 1.25, 0], { radius: 1 });
    for (const [, y] of path) expect(y).toBeCloseTo(1.3, 1);
  });

  test('never takes running out of budget for there being no way', () => {
    const sim = simulate(inRooms);
    const results = [1, 3, 10, 30, 60, 100, 300, 1000, 10_000].map((budget) =>
      findPath(sim.world, WEST, EAST, { radius: 1.5, budget }),
    );
    expect(results[0]).toEqual({ outOfBudget: true, partial: [WEST] });
    expect(results.at(-1).at(-1)).toEqual(EAST);
    for (const result of results)
      expect(leastClearance(sim, pointsAlong(result.partial ?? result))).toBeGreaterThanOrEqual(1.5);
  });

  test("gives the same through the ocean's caves whatever is cached, and changes nothing", async () => {
    const sim = simulate({ terrain: 'ocean', seed: 3, spawn: oceanPlaces.caves });
    sim.step(8);
    const hash = sim.hash();
    const find = ({ world }) =>
      [100, 100_000].map((budget) =>
        findPath(world, oceanPlaces.caves, oceanPlaces.kelpForest, { radius: 1.5, budget }),
      );
    const first = find(sim);
    expect(leastClearance(sim, pointsAlong(first[1], 0.25))).toBeGreaterThanOrEqual(1.5);
    expect(find(sim)).toEqual(first);
    expect(find(owned(await loadSimulation(await sim.save())))).toEqual(first);
    expect(sim.hash()).toBe(hash);
  });

  test('keeps out of the sky unless it may fly', () => {
    const terrain = carve(
      solid,
      box([-12, -8, -4], [-3, 12, 4]),
      box([3, -8, -4], [12, 12, 4]),
      box([-12, 4, -4], [12, 12, 4]),
    );
    const { world } = simulate({ terrain, without, seaLevel: 0 });
    const find = (options) => findPath(world, [-8, -4, 0], [8, -4, 0], { radius: 1, ...options });
    expect(find()).toBeUndefined();
    expect(find({ within: ['sea', 'sky'] })).toBeInstanceOf(Array);
  });

  test('flies down into a dry pit that is under sea level', () => {
    const sim = simulate({ terrain: (x, y) => 3 - y, without, seaLevel: 0 });
    sim.edit({ tool: 'carve', center: [0, 0, 0], radius: 9 });
    sim.step(8);
    expect(findPath(sim.world, [20, 8, 0], [0, -6, 0], { within: ['sky', 'air'] }).at(-1)).toEqual([0, -6, 0]);
  });

  test('keeps out of air and of given liquids, or keeps to one', () => {
    // A room with a baffle that hangs from the roof to 4 m above the floor.
    const terrain = carve(
      solid,
      box([-10.5, -0.5, -3.5], [-1.5, 11.5, 3.5]),
      box([1.5, -0.5, -3.5], [10.5, 11.5, 3.5]),
      box([-10.5, -0.5, -3.5], [10.5, 3.5, 3.5]),
    );
    const sim = simulate({ terrain, without });
    sim.pour({ liquid: 'brine', at: [6, 1, 0], volume: 21 * 7 * 2 });
    sim.pour({ liquid: 'air', at: [6, 10, 0], volume: 9 * 7 * 3 });
    settle(sim);
    const find = (from, to, options) => findPath(sim.world, from, to, { radius: 0.5, ...options });
    const [left, right] = [
      [-6, 6, 0],
      [6, 6, 0],
    ];
    expect(Math.min(...find(left, right, { avoid: ['brine'] }).map(([, y]) => y))).toBeGreaterThan(1.9);
    expect(find(left, right, { radius: 1.2 })).toBeInstanceOf(Array);
    expect(find(left, right, { radius: 1.2, avoid: ['brine'] })).toBeUndefined();
    expect(find(left, [6, 10, 0])).toBeUndefined();
    expect(find([-6, 0.5, 0], [6, 0.5, 0], { within: ['brine'] })).toHaveLength(2);
    expect(find([-6, 0.5, 0], right, { within: ['brine'] })).toBeUndefined();
  });

  test.for([
    [{ radius: NaN }, 'radius is NaN'],
    [{ avoid: ['lvaa'] }, 'avoid is "lvaa"'],
    [{ budget: 0 }, 'budget is 0'],
    [{ radios: 1 }, 'radios'],
  ])('refuses %o', ([options, message]) => {
    expect(() => findPath(simulate().world, WEST, EAST, options)).toThrow(message);
  });
});

describe('followPath', () => {
  const makers = {
    'a plain entity': (world) => spawn(world, Transform),
    'a heavy body': (world) => spawnBody(world, { shape: 'sphere', radius: 1, at: WEST, density: 3000 }),
  };
  function setOff({ world }, make) {
    const entity = make(world);
    followPath(world, entity, findPath(world, WEST, EAST, { radius: 1.5 }), { speed: 8, radius: 1 });
    return entity;
  }
  function travel(sim, entity) {
    const [places, speeds] = [[], []];
    sim.runUntil(
      () => {
        places.push(positionOf(sim.world, entity));
        speeds.push(vec.length(velocityOf(sim.world, entity)));
        return events(sim.world, PathEnded).length > 0;
      },
      { maxTicks: 12 * 64 },
    );
    expect(has(sim.world, entity, PathFollower)).toBe(false);
    return { places, speeds, outcome: events(sim.world, PathEnded)[0].outcome };
  }

  test.for(Object.keys(makers))('takes %s to the end at its speed, clear of the rock', (name) => {
    const sim = simulate(inRooms);
    const { places, speeds, outcome } = travel(sim, setOff(sim, makers[name]));
    expect(outcome).toBe('arrived');
    expect(vec.distance(places.at(-1), EAST)).toBeLessThan(0.21);
    expect(leastClearance(sim, places)).toBeGreaterThan(1.2);
    expect(Math.max(...speeds)).toBeCloseTo(8, 0);
  });

  test.for(Object.keys(makers))('stops %s at rock that has been put in its way', (name) => {
    const sim = simulate(inRooms);
    const entity = setOff(sim, makers[name]);
    sim.edit(plug);
    const { places, outcome } = travel(sim, entity);
    expect(outcome).toBe('blocked');
    expect(leastClearance(sim, places)).toBeGreaterThan(0.5);
  });

  test('is saved and replayed exactly', () => {
    const swimmers = {
      name: 'swimmers',
      setup: (world) => Object.values(makers).forEach((make) => setOff({ world }, make)),
    };
    return checkDeterminism({ ...inRooms, plugins: [steering, swimmers], ticks: 100 });
  });

  test('refuses what is not a path', () => {
    const { world } = simulate(inRooms);
    for (const path of [undefined, [], findPath(world, WEST, EAST, { budget: 1 })])
      expect(() => followPath(world, spawn(world, Transform), path)).toThrow('expected a list of one or more points');
  });
});
