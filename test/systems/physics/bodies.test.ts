import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  applyForce,
  applyImpulse,
  bodiesWithin,
  Body,
  BodyStruck,
  despawn,
  events,
  isAwake,
  loadSimulation,
  massOf,
  playerOf,
  query,
  raycastAll,
  replay,
  rotationOf,
  setPosition,
  setVelocity,
  SpawnBody,
  spinOf,
  stableId,
  stampOf,
  store,
  Tether,
  tether,
  vec,
  Velocity,
} from '../../../app/index.js';
import { quaternionOf } from '../../../src/math/quaternion.js';
import { seededRandom } from '../../../src/math/random.js';
import { axesOf } from '../../../src/math/rotation.js';
import { ball, bare, cube, drop, GRAVITY, untilAsleep } from '../../support/bodies.js';
import { dugOut, settleLiquid } from '../../support/liquids.js';
import { openWater, owned, simulate } from '../../support/worlds.js';

const SEA = { seaLevel: undefined };
const slope = (tangent) => ({ terrain: { density: { type: 'plane', normal: [tangent, 1, 0] } } });
const near = (parts, digits) => parts.map((part) => expect.closeTo(part, digits));
const rockOf = (size) =>
  simulate({ terrain: { density: { type: 'box', size } } }).copy({
    min: vec.scale(size, -0.5).map((part) => part - 1),
    max: vec.scale(size, 0.5).map((part) => part + 1),
  });

describe('in a fluid', () => {
  test.each([
    ['sphere', ball, 0.47, Math.PI / 4, Math.PI / 6],
    ['cube', cube, 1.05, 1, 1],
  ])('a %s sinks at its terminal speed', (_, make, coefficient, area, volume) => {
    const sim = bare({ ...SEA, terrain: openWater });
    const body = drop(sim, make([0, 0, 0]));
    sim.step(64 * 10);
    expect(
      -body.velocity[1] / Math.sqrt((2 * (2000 - 1025) * volume * GRAVITY) / (1025 * coefficient * area)),
    ).toBeCloseTo(1, 3);
  });

  test('a body drops through air as a stone does', () => {
    const sim = bare();
    const body = drop(sim, cube([0, 100, 0]));
    sim.step(128);
    expect(body.at[1]).toBeCloseTo(100 - (GRAVITY * 4) / 2, 0);
  });

  test.each([100, 400, 900])(
    'a raft and a ball of density %i float at the level that Archimedes gives, and sleep',
    (density) => {
      const sim = bare({ seaLevel: 20 });
      const [raft, round] = [
        drop(sim, cube([0, 15, 0], { size: [4, 1, 4], density })),
        drop(sim, ball([9, 25, 0], { density })),
      ];
      untilAsleep(sim, 60);
      expect(20 - (raft.at[1] - 0.5)).toBeCloseTo(density / 1025, 2);
      const draught = 20 - (round.at[1] - 0.5);
      expect(Math.PI * draught ** 2 * (0.5 - draught / 3) * 1025).toBeCloseTo((density * Math.PI) / 6, -1);
    },
  );

  test('a thin, light plate neither flies off nor flutters', () => {
    const sim = bare({ seaLevel: 20 });
    const plate = drop(sim, cube([0, 19, 0], { size: [3, 0.05, 3], density: 10, rotation: [0, 0.2, 0.1] }));
    untilAsleep(sim, 60);
    expect(plate.at[1]).toBeCloseTo(20.02, 1);
  });

  test('a crate sinks through the sea and floats on brine, and follows that down when it is pumped', () => {
    const sim = bare({
      ...SEA,
      terrain: dugOut([
        [
          [-4, 0, -4],
          [4, 40, 4],
        ],
      ]),
    });
    sim.pour({ liquid: 'brine', at: [0, 2, 0], volume: 81 * 6 });
    settleLiquid(sim);
    const crate = drop(sim, cube([0, 20, 0], { size: [2, 1, 2], density: 1100 }));
    untilAsleep(sim, 90);
    expect(5.5 - (crate.at[1] - 0.5)).toBeCloseTo((1100 - 1025) / (1250 - 1025), 1);
    const before = crate.at[1];
    sim.pump({ at: [3, 2, 3], volume: 81 * 2 });
    settleLiquid(sim);
    untilAsleep(sim, 90);
    expect(crate.at[1]).toBeCloseTo(before - 2, 1);
  });

  test('cork lies on the floor of a dry shaft under sea level', () => {
    const sim = bare({ terrain: { density: { type: 'plane', height: 10 } }, seaLevel: 0 });
    sim.edit({ tool: 'carve', shape: 'box', center: [0, 4.7, 0], size: [8, 24, 8] });
    sim.step();
    const cork = drop(sim, ball([0, 5, 0], { radius: 0.15, density: 200 }));
    sim.runUntil(() => cork.at[1] < -2);
    expect(cork.velocity[1] / -Math.sqrt(2 * GRAVITY * 7)).toBeGreaterThan(0.9);
    untilAsleep(sim);
    expect(cork.at[1]).toBeCloseTo(-7.15, 1);
  });
});

describe('on rock', () => {
  test.each([0.2, 0.6])(
    'a box with friction %d holds on just that slope, and on a steeper one slides as Coulomb says',
    (friction) => {
      const slide = (tangent) => {
        const sim = bare(slope(tangent));
        const angle = Math.atan(tangent);
        const box = drop(
          sim,
          cube(vec.scale([Math.sin(angle), Math.cos(angle), 0], 0.254), {
            size: [1, 0.5, 1],
            friction,
            rotation: [0, 0, angle],
            drag: 0,
          }),
        );
        sim.step(128);
        return {
          speed: vec.length(box.velocity),
          expected: 2 * GRAVITY * (Math.sin(angle) - friction * Math.cos(angle)),
          moved: Math.abs(box.at[0]),
        };
      };
      expect(slide(0.95 * friction)).toMatchObject({
        speed: 0,
        moved: expect.closeTo(0.254 * Math.sin(Math.atan(0.95 * friction)), 1),
      });
      for (const steeper of [1.08, 1.5]) {
        const { speed, expected } = slide(steeper * friction);
        expect(speed / expected).toBeCloseTo(1, 1);
      }
    },
  );

  test('a ball rolls down at five sevenths of the rate at which it would slide', () => {
    const sim = bare(slope(0.5));
    const round = drop(sim, ball(vec.scale(vec.normalize([0.5, 1, 0]), 0.504), { drag: 0 }));
    sim.step(128);
    expect(vec.length(round.velocity) / ((5 / 7) * 2 * GRAVITY * Math.sin(Math.atan(0.5)))).toBeCloseTo(1, 1);
    expect((vec.length(spinOf(sim.world, round.entity)) * 0.5) / vec.length(round.velocity)).toBeCloseTo(1, 1);
  });

  test('a ball bounces to the square of its bounce, and says that it struck', () => {
    const sim = bare();
    const round = drop(sim, ball([0, 5.5, 0], { bounce: 0.8, drag: 0 }));
    sim.runUntil(() => events(sim.world, BodyStruck).length > 0);
    expect(events(sim.world, BodyStruck)).toEqual([
      {
        entity: stableId(sim.world, round.entity),
        point: near([0, 0, 0], 0),
        normal: near([0, 1, 0], 3),
        speed: expect.closeTo(Math.sqrt(10 * GRAVITY), 0),
      },
    ]);
    sim.runUntil(() => round.velocity[1] < 0);
    expect((round.at[1] - 0.5) / 5).toBeCloseTo(0.64, 1);
  });

  test.each([0, 6e6])('a stack of five boxes stands and sleeps, %i m out', (x) => {
    const sim = bare();
    const boxes = [0, 1, 2, 3, 4].map((n) =>
      drop(sim, cube([x + 0.05 * (n % 2), 0.52 + 1.02 * n, 0], { rotation: [0.1 * n, 0, 0] })),
    );
    untilAsleep(sim, 4);
    boxes.forEach(({ at }, n) => expect(at).toEqual(near([x + 0.05 * (n % 2), 0.5 + n, 0], 1)));
    despawn(sim.world, boxes[0].entity);
    sim.step();
    untilAsleep(sim, 6);
    expect(boxes[4].at[1]).toBeCloseTo(3.5, 1);
  });

  test('a capsule lies down, and a box stays on a ridge narrower than itself', () => {
    const sim = bare();
    sim.edit({ tool: 'fill', shape: 'box', center: [20, 0, 0], size: [1.2, 6.5, 20] });
    sim.step();
    const capsule = drop(sim, { shape: 'capsule', radius: 0.3, length: 2, at: [0, 2, 0], rotation: [0, 0.3, 0] });
    const plank = drop(sim, cube([20, 4, 0], { size: [5, 0.3, 1] }));
    untilAsleep(sim);
    expect([capsule.at[1], plank.at[1]]).toEqual(near([0.3, 3.4], 1));
  });

  test('nothing at 60 m/s passes a wall 1 m thick', () => {
    const shapes = [
      { shape: 'sphere', radius: 0.05 },
      { shape: 'sphere', radius: 1.5 },
      { shape: 'capsule', radius: 0.1, length: 2 },
      { shape: 'box', size: [0.1, 0.1, 0.1] },
      { shape: 'box', size: [2, 0.2, 1] },
      { shape: 'rock', volume: rockOf([1.5, 1.5, 1.5]) },
    ];
    const random = seededRandom(1, 'walls');
    for (const middle of [20, 20.25, 20.5, 20.9]) {
      for (const isBuilt of [true, false]) {
        const wall = { center: [middle, 0, 0], size: [1, 120, 120] };
        const sim = bare({ terrain: isBuilt ? openWater : { density: { type: 'box', ...wall }, slope: 1 } });
        if (isBuilt) sim.edit({ tool: 'fill', shape: 'box', ...wall });
        sim.step();
        const bodies = Array.from({ length: 36 }, (_, n) =>
          drop(sim, {
            ...shapes[n % 6],
            at: [10 + random(), 10 * (n % 6) - 20, 10 * Math.floor(n / 6) - 25],
            velocity: vec.scale(vec.normalize([1, random() - 0.5, random() - 0.5]), 60),
            rotation: [6 * random(), 6 * random(), 0],
            spin: [9 * random(), 0, 9 * random()],
          }),
        );
        sim.step(32);
        expect(bodies.filter(({ at }) => at[0] > middle).map(({ entity }) => [middle, isBuilt, entity])).toEqual([]);
      }
    }
  });

  test('rock filled over a body does not fling it, and leaves it outside', () => {
    const sim = bare();
    const bodies = [cube([0, 0.5, 0]), ball([3, 0.5, 0]), cube([5.2, 0.5, 0])].map((request) => drop(sim, request));
    untilAsleep(sim);
    sim.edit({ tool: 'fill', shape: 'box', center: [0, 0, 0], size: [10, 8, 10] });
    for (let tick = 0; tick < 256; tick++) {
      sim.step();
      for (const { velocity } of bodies)
        expect(Math.max(velocity[1], Math.hypot(velocity[0], velocity[2]))).toBeLessThan(2);
    }
    for (const { at } of bodies) expect(sim.density(...at)).toBeLessThan(0);
  });

  test('a sleeper falls when its floor is dug away, and again when that is redone', () => {
    const sim = bare();
    sim.edit({ tool: 'fill', shape: 'box', center: [0, 5.25, 0], size: [6, 2, 6] });
    sim.step();
    const box = drop(sim, cube([0, 7, 0]));
    untilAsleep(sim);
    expect(box.at[1]).toBeCloseTo(6.75, 1);
    sim.undo();
    sim.step();
    untilAsleep(sim);
    expect(box.at[1]).toBeCloseTo(0.5, 1);
  });

  test('a piece of rock weighs what its volume says, falls flat, and is stamped back where it lies', () => {
    const sim = bare();
    const slab = drop(sim, {
      shape: 'rock',
      volume: rockOf([7.5, 2.5, 5.5]),
      at: [0, 6, 0],
      rotation: [0.5, 0.3, 0.2],
      density: 2500,
    });
    expect(massOf(sim.world, slab.entity) / (2500 * 7.5 * 2.5 * 5.5)).toBeCloseTo(1, 0.7);
    const box = drop(sim, cube([0, 30, 0]));
    untilAsleep(sim);
    expect([slab.at[1], box.at[1]]).toEqual(near([1.25, 3], 1));
    sim.edit({ tool: 'stamp', ...stampOf(sim.world, slab.entity) });
    const [x, , z] = slab.at;
    despawn(sim.world, slab.entity);
    sim.step();
    expect(sim.raycast([x, 9, z], [0, -1, 0]).point[1]).toBeCloseTo(2.5, 1);
  });
});

describe('against each other', () => {
  const adrift = () => bare({ ...SEA, terrain: openWater });
  const weightless = { density: 1025, drag: 0 };

  test.each([0, 0.5, 1])('two balls with a bounce of %d keep their momentum, and part as Newton says', (bounce) => {
    const sim = adrift();
    const [light, heavy] = [
      drop(sim, ball([0, 0, 0], { ...weightless, bounce, velocity: [9, 0, 0] })),
      drop(sim, ball([4, 0, 0], { ...weightless, radius: 1 })),
    ];
    sim.step(64);
    expect([light.velocity[0], heavy.velocity[0]]).toEqual(near([1 - 8 * bounce, 1 + bounce], 6));
  });

  test('any two shapes keep their momentum, gain no energy and do not pass through each other', () => {
    const shape = fc.constantFrom(
      { shape: 'sphere', radius: 0.6 },
      { shape: 'capsule', radius: 0.3, length: 2 },
      { shape: 'box', size: [1, 1, 1] },
      { shape: 'box', size: [2, 0.4, 1] },
      { shape: 'rock', volume: rockOf([2.5, 2.5, 2.5]) },
    );
    const rotation = fc.tuple(...Array(3).fill(fc.integer({ min: 0, max: 62 }).map((n) => n / 10)));
    fc.assert(
      fc.property(
        shape,
        shape,
        rotation,
        rotation,
        fc.constantFrom(3, 50),
        fc.constantFrom(0, 0.7),
        (first, second, turnA, turnB, speed, bounce) => {
          const sim = adrift();
          const bodies = [
            drop(sim, { ...first, ...weightless, at: [0, 0, 0], rotation: turnA, velocity: [speed, 0, 0], bounce }),
            drop(sim, { ...second, ...weightless, at: [5, 0, 0], rotation: turnB }),
          ];
          const masses = bodies.map(({ entity }) => massOf(sim.world, entity));
          sim.runUntil(() => events(sim.world, BodyStruck).length > 0, { maxTicks: 128 });
          sim.step(16);
          const momentum = bodies.reduce(
            (sum, { velocity }, n) => vec.along(sum, velocity, masses[n] / masses[0]),
            [0, 0, 0],
          );
          expect(momentum).toEqual(near([speed, 0, 0], 6));
          expect(
            bodies.reduce((sum, { velocity }, n) => sum + masses[n] * vec.dot(velocity, velocity), 0),
          ).toBeLessThan(masses[0] * speed * speed);
        },
      ),
      { seed: 2, numRuns: 60 },
    );
  });

  test('a heap of crates on hills comes to rest', () => {
    const sim = bare({ terrain: 'hills', seed: 3 });
    const random = seededRandom(5, 'heap');
    const ground = sim.raycast([0, 100, 0], [0, -1, 0]).point[1];
    for (let n = 0; n < 40; n++) {
      const at = [2 * (n % 2), ground + 5 + 2 * Math.floor(n / 4), 2 * (Math.floor(n / 2) % 2)];
      drop(sim, cube(at, { rotation: [6 * random(), 6 * random(), 0] }));
    }
    untilAsleep(sim, 20);
    expect(sim.stats()).toMatchObject({ bodies: 40, awakeBodies: 0 });
  });

  test('energy never grows, as a heap tumbles on hills', () => {
    const sim = bare({ terrain: 'hills', seed: 3 });
    const random = seededRandom(3, 'heap');
    const ground = sim.raycast([0, 100, 0], [0, -1, 0]).point[1];
    // Cubes and balls turn alike about every axis, so their energy is simple.
    const bodies = Array.from({ length: 60 }, (_, n) => {
      const at = [2 * (n % 3), ground + 5 + 2 * Math.floor(n / 9), 2 * (Math.floor(n / 3) % 3)];
      const body = drop(
        sim,
        (n % 2 ? ball : cube)(at, { rotation: [6 * random(), 6 * random(), 0], bounce: 0.5 * random() }),
      );
      return Object.assign(body, { mass: massOf(sim.world, body.entity), gyration: n % 2 ? 0.1 : 1 / 6 });
    });
    const energyOf = ({ entity, at, velocity, mass, gyration }) =>
      mass *
      (GRAVITY * at[1] +
        0.5 * vec.dot(velocity, velocity) +
        0.5 * gyration * vec.length(spinOf(sim.world, entity)) ** 2);
    const weight = bodies.reduce((sum, { mass }) => sum + mass * GRAVITY, 0);
    for (let lowest = Infinity; sim.tick < 64 * 10; sim.step()) {
      const height = bodies.reduce((sum, body) => sum + energyOf(body), 0) / weight;
      // In metres of height. Mending an overlap lifts a body by a little.
      expect(height).toBeLessThan(lowest + 0.001);
      lowest = Math.min(lowest, height);
    }
    for (const { at } of bodies) expect(sim.density(...at)).toBeLessThan(0);
  });

  test('the submarine pushes a crate, is pushed by a boulder, and tows', () => {
    const sim = simulate({ terrain: openWater, spawn: [0, 0, 0] });
    const crate = drop(sim, cube([0, 0, -6], { density: 1025 }));
    sim.step(64);
    expect(isAwake(sim.world, crate.entity)).toBe(false);
    sim.control({ throttle: 0.3 });
    sim.step(192);
    expect(crate.at[2]).toBeLessThan(-8);

    const line = tether(sim.world, crate.entity, playerOf(sim.world), { length: 6 });
    sim.control({ throttle: -1 });
    sim.step(640);
    expect(vec.distance(crate.at, sim.submarine.position)).toBeCloseTo(6, 1);
    expect(crate.at[2]).toBeGreaterThan(20);
    despawn(sim.world, crate.entity);
    sim.control({ throttle: 0 });
    sim.step(640);
    expect(query(sim.world, [store(sim.world, Tether)])).not.toContain(line);

    const [x, y, z] = sim.submarine.position;
    drop(sim, ball([x, y + 8, z], { radius: 3 }));
    sim.step(128);
    expect(sim.submarine.position[1]).toBeLessThan(y - 2);
  });
});

describe('a heavy load', () => {
  test.each([
    ['a hundred times as dense', 1, { density: 50_000 }],
    ['five metres wide', 0.5, { size: [5, 1, 5] }],
  ])('that is %s rests on a light box', (_name, side, load) => {
    const sim = bare();
    const light = drop(sim, cube([0, side / 2 + 0.01, 0], { size: [side, side, side], density: 500 }));
    const heavy = drop(sim, cube([0, side + 0.55, 0], load));
    untilAsleep(sim, 5);
    expect(light.at).toEqual(near([0, side / 2, 0], 1));
    expect(heavy.at).toEqual(near([0, side + 0.5, 0], 1));
  });

  test('hangs from a chain of links a thousandth of its mass', () => {
    const sim = bare();
    const links = [27, 24, 21].map((y, n) => drop(sim, ball([0, y, 0], { density: n === 2 ? 1e5 : 100 })));
    links.forEach(({ entity }, n) => tether(sim.world, entity, links[n - 1]?.entity ?? [0, 30, 0]));
    untilAsleep(sim, 5);
    expect(links[2].at[1]).toBeCloseTo(21, 1);
  });

  test('is not lifted by a cork under it', () => {
    const sim = bare({ ...SEA });
    drop(sim, ball([0, 99.3, 0], { radius: 0.2, density: 100 }));
    const [over, alone] = [0, 9].map((x) => drop(sim, cube([x, 100, 0], { density: 1200 })));
    sim.step(64);
    // The cork's lift is 18% of the box's weight in the sea.
    expect((100 - over.at[1]) / (100 - alone.at[1])).toBeGreaterThan(0.75);
  });
});

test('a pendulum on a tether swings with its period, and a chain hangs', () => {
  const sim = bare();
  const bob = drop(sim, ball([0.5, 20 - Math.sqrt(24.75), 0], { radius: 0.1, drag: 0 }));
  tether(sim.world, bob.entity, [0, 20, 0]);
  sim.runUntil(() => bob.at[0] < 0);
  const ticks = sim.runUntil(() => bob.at[0] > 0) + sim.runUntil(() => bob.at[0] < 0);
  expect(ticks / 64).toBeCloseTo(2 * Math.PI * Math.sqrt(5 / GRAVITY), 1);

  const links = [1, 2, 3].map((n) => drop(sim, ball([30, 20 - 1.5 * n, 0])));
  links.forEach(({ entity }, n) => tether(sim.world, entity, links[n - 1]?.entity ?? [30, 20, 0], { length: 2 }));
  sim.step(256);
  expect(links.map(({ at }) => at[1])).toEqual(near([18, 16, 14], 1));
});

test('forces and impulses act as Newton says, and wake a sleeper, as does setting its place or speed', () => {
  const sim = bare({ ...SEA, terrain: openWater });
  const box = drop(sim, cube([0, 0, 0], { density: 1025, drag: 0 }));
  untilAsleep(sim);
  for (let tick = 0; tick < 64; tick++, sim.step()) applyForce(sim.world, box.entity, [2050, 0, 0]);
  sim.step();
  expect(box.velocity).toEqual(near([2, 0, 0], 6));
  applyImpulse(sim.world, box.entity, [-2050, 0, 0], vec.add(box.at, [0, 0.5, 0]));
  expect([box.velocity, spinOf(sim.world, box.entity)]).toEqual([near([0, 0, 0], 6), near([0, 0, 6], 6)]);
  sim.step(16);
  expect(rotationOf(sim.world, box.entity)).toEqual(near([0, 0, -1.5], 4));

  const other = drop(sim, ball([50, 0, 0], { density: 1025, drag: 0 }));
  for (const stir of [
    () => setPosition(sim.world, [60, 0, 0], other.entity),
    () => setVelocity(sim.world, [0, 0, 1], other.entity),
  ]) {
    sim.step(64);
    expect(isAwake(sim.world, other.entity)).toBe(false);
    stir();
    expect(isAwake(sim.world, other.entity)).toBe(true);
  }
});

test('rays and overlaps see bodies, turned as they are', () => {
  const sim = bare();
  const [box, round] = [
    drop(sim, cube([0, 5, 0], { size: [2, 2, 2], rotation: [Math.PI / 4, 0, 0] })),
    drop(sim, ball([6, 5, 0])),
  ];
  expect(raycastAll(sim.world, [-9, 5, 0.1], [1, 0, 0])).toMatchObject({
    entity: box.entity,
    distance: expect.closeTo(9.1 - Math.SQRT2, 4),
    normal: near([-Math.SQRT1_2, 0, Math.SQRT1_2], 4),
  });
  expect(raycastAll(sim.world, [-9, 5, 0.3], [1, 0, 0], 99, box.entity)).toMatchObject({
    entity: round.entity,
    distance: expect.closeTo(14.6, 4),
  });
  expect(raycastAll(sim.world, [1.2, 9, 1.2], [0, -1, 0])).toMatchObject({ material: 'rock' });
  expect([0.6, 0.8, 4.7].map((radius) => bodiesWithin(sim.world, [1.2, 5, 1.2], radius))).toEqual([
    [],
    [box.entity],
    [box.entity, round.entity],
  ]);
});

test('yaw, pitch and roll come back as they were given', () => {
  const sim = bare();
  for (const rotation of [
    [3, 0.5, -2],
    [-1, -1.5, 3],
    [0.3, Math.PI / 2, 0.2],
  ]) {
    const found = rotationOf(sim.world, drop(sim, cube([0, 9, 0], { rotation })).entity);
    expect(axesOf(found).flat()).toEqual(near(axesOf(rotation).flat(), 6));
  }
});

test('a scene ends where Rapier puts it', async () => {
  await RAPIER.init();
  const scene = [
    cube([0, 0.504, 0], { velocity: [6, 0, 0] }),
    cube([0, 3, 10], { size: [1, 2, 3], rotation: [0, 0, 0.3] }),
    cube([0, 0.504, 20], { velocity: [7, 0, 0] }),
    cube([2.5, 0.504, 20]),
    ...[0, 1, 2].map((n) => cube([0.2 * n, 1 + 1.5 * n, 30])),
    ball([0, 0.504, 40], { velocity: [2, 0, 0] }),
  ];
  const [sim, rival] = [bare(), new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 })];
  rival.timestep = 1 / 64;
  rival.createCollider(RAPIER.ColliderDesc.cuboid(100, 1, 100).setTranslation(0, -1, 0).setFriction(0.6));
  const pairs = scene.map((request) => {
    const [x, y, z, w] = quaternionOf(request.rotation ?? [0, 0, 0]);
    const twin = rival.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(...request.at)
        .setLinvel(...(request.velocity ?? [0, 0, 0]))
        .setRotation({ x, y, z, w }),
    );
    const collider = request.size
      ? RAPIER.ColliderDesc.cuboid(...vec.scale(request.size, 0.5))
      : RAPIER.ColliderDesc.ball(request.radius);
    rival.createCollider(collider.setFriction(0.6).setDensity(2000), twin);
    return [drop(sim, request), twin];
  });
  for (let tick = 0; tick < 160; tick++, sim.step()) rival.step();
  for (const [{ at }, twin] of pairs) expect(vec.distance(at, Object.values(twin.translation()))).toBeLessThan(0.3);
});

test('a world saved at any moment goes on exactly, and the whole replays', async () => {
  const sim = simulate({ terrain: 'hills', seed: 5, spawn: undefined });
  const random = seededRandom(5, 'bodies');
  const [x, y, z] = sim.raycast([0, 100, 0], [0, -1, 0]).point;
  const volume = rockOf([3, 2, 2]);
  const shapes = [cube, ball, (at) => ({ shape: 'capsule', radius: 0.3, at }), (at) => ({ shape: 'rock', volume, at })];
  for (const [round, ticks] of [1, 90, 700, 30, 200].entries()) {
    for (let n = 0; n < 8; n++)
      sim.send(SpawnBody, {
        ...shapes[n % 4]([x + 6 * random(), y + 6 + 3 * n, z + 6 * random()]),
        rotation: [random(), random(), 0],
      });
    if (round === 3) sim.edit({ tool: 'carve', center: [x + 3, y, z + 3], radius: 4 });
    sim.step(ticks);
    const loaded = owned(await loadSimulation(await sim.save()));
    for (const each of [sim, loaded]) each.step(150);
    expect([loaded.hash(), loaded.stats().awakeBodies, loaded.stats().bodies]).toEqual([
      sim.hash(),
      sim.stats().awakeBodies,
      8 * (round + 1),
    ]);
  }
  expect((await replay(await sim.recording())).matches).toBe(true);
});

test.each([
  [{ size: [1, NaN, 1] }, 'size[1] is NaN'],
  [{ size: [1, 1e6, 1] }, 'size[1] is 1000000; expected a number from 0.05 to 64'],
  [{ size: undefined }, 'size is missing'],
  [{ radius: 1 }, 'radius is 1; expected none, unless shape is "sphere" or "capsule"'],
  [{ density: 0 }, 'density is 0'],
  [{ velocity: [Infinity, 0, 0] }, 'velocity[0] is Infinity'],
  [{ shape: 'cone' }, 'shape is "cone"'],
])('a body with %j is refused', (fields, message) => {
  const sim = bare();
  expect(() => drop(sim, cube([0, 5, 0], fields))).toThrow(message);
  expect(sim.stats().bodies).toBe(0);
});

test.each([
  [Velocity, 'y', 'velocity is NaN'],
  [Body, 'density', 'density is NaN'],
  [Body, 'width', 'width is NaN'],
  [Body, 'turnX', 'turnX is NaN'],
])('a NaN that a system writes is named', (component, field, message) => {
  const sim = bare();
  store(sim.world, component)[field][drop(sim, cube([0, 5, 0])).entity] = NaN;
  expect(() => sim.step()).toThrow(message);
});
