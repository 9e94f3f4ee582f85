import { describe, expect, test } from 'vitest';
import {
  attach,
  Character,
  characters,
  ControlCharacter,
  has,
  massOf,
  playerOf,
  positionOf,
  setVelocity,
  spawnCharacter,
  store,
  vec,
  velocityOf,
} from '../../../app/index.js';
import { box, carve, checkDeterminism, ground, union } from '../../../app/testing/index.js';
import { preferencesOf } from '../../../systems/input/preferences.js';
import { chosenTool } from '../../../systems/input/toolbox.js';
import { charactersView } from '../../../systems/public-view.js';
import { bare, cube, drop, GRAVITY } from '../../support/bodies.js';
import { gameWithoutScreen } from '../../support/game-without-screen.js';
import { leastClearance } from '../../support/rock-distance.js';
import { simulate } from '../../support/worlds.js';

/** The player on foot, a second after being put down. Forward is -z. */
function onFoot(options = {}) {
  const sim = bare({ plugins: [characters], spawn: [0, 1, 0], ...options });
  const { world } = sim;
  const me = {
    sim,
    get at() {
      return positionOf(world);
    },
    get velocity() {
      return velocityOf(world);
    },
    is: (state) => store(world, Character)[state][playerOf(world)] === 1,
    /** Gives each place on the way. */
    hold(controls, seconds, eachTick = () => {}) {
      sim.send(ControlCharacter, controls);
      return Array.from({ length: 64 * seconds }, () => (sim.step(), eachTick(), me.at));
    },
  };
  me.hold({}, 1);
  return me;
}

const highest = (places) => Math.max(...places.map(([, y]) => y));
/** Rises ahead, from 3 m away. */
const ramp = (degrees) =>
  union(
    ground(0),
    (x, y, z) => (-z - 3) * Math.sin((degrees * Math.PI) / 180) - y * Math.cos((degrees * Math.PI) / 180),
  );
const cores = (places) => places.flatMap((at) => [-0.5, 0, 0.5].map((up) => vec.add(at, [0, up, 0])));

describe('on foot', () => {
  test('it walks at its speed, no faster diagonally, and stops', () => {
    const me = onFoot();
    expect(me.at[1]).toBeCloseTo(0.9, 1);
    me.hold({ forward: 1, strafe: 1 }, 1);
    expect(me.velocity).toEqual([expect.closeTo(5 / Math.SQRT2), 0, expect.closeTo(-5 / Math.SQRT2)]);
    me.hold({ forward: 0, strafe: 0 }, 0.5);
    expect(vec.length(me.velocity)).toBe(0);
  });

  test('it climbs 45 degrees, stands there without sliding, and keeps its feet on the way down', () => {
    const me = onFoot({ terrain: ramp(45) });
    me.hold({ forward: 1 }, 3);
    const places = me.hold({ forward: 0 }, 2);
    expect(me.at[1]).toBeGreaterThan(10);
    expect(vec.distance(places[32], me.at)).toBeLessThan(0.005);
    me.hold({ forward: -1 }, 3, () => expect(me.is('isGrounded')).toBe(true));
  });

  test('it cannot walk or hop up 55 degrees, and slides down if put there', () => {
    const me = onFoot({ terrain: ramp(55) });
    expect(highest(me.hold({ forward: 1 }, 3))).toBeLessThan(1.6);
    expect(highest(me.hold({ jump: true }, 4))).toBeLessThan(3);
    me.sim.teleport([0, 16, -13]);
    me.hold({ forward: 0, jump: false }, 3);
    expect(me.at[1]).toBeLessThan(1.6);
  });

  test.for([
    [0.45, true],
    [0.6, false],
  ])('a step of %s m: walks up it, %s', ([height, climbs]) => {
    const me = onFoot();
    drop(me.sim, { shape: 'box', size: [4, height, 8], at: [0, height / 2, -6], density: 8000 });
    me.hold({ forward: 1 }, 1.5);
    expect(me.at[1]).toBeCloseTo(0.9 + (climbs ? height : 0), 1);
    expect(me.at[2] < -5).toBe(climbs);
  });

  test('it jumps its height, and falls as anything does', () => {
    const me = onFoot();
    expect(highest(me.hold({ jump: true }, 0.75)) - 0.9).toBeCloseTo(1.2, 1);
    me.sim.teleport([0, 100, 0]);
    me.hold({ jump: false }, 1);
    expect(100 - me.at[1]).toBeCloseTo(GRAVITY / 2, 0.5);
  });

  test('at 200 m/s it does not pass a wall 1 m thick', () => {
    const me = onFoot({ terrain: union(ground(0), box([-50, 0, -10.5], [50, 50, -9.5])) });
    setVelocity(me.sim.world, [0, 5, -200]);
    const furthest = Math.min(...me.hold({}, 1).map(([, , z]) => z));
    expect(furthest).toBeGreaterThan(-9.5 + 0.39);
    expect(furthest).toBeLessThan(-8.5);
  });

  test('it can jump when wedged between steep faces', () => {
    const me = onFoot({ terrain: (x, y) => Math.abs(x) - 0.3 * y, spawn: [0, 4, 0] });
    const [, start] = me.at;
    expect(highest(me.hold({ jump: true }, 1))).toBeGreaterThan(start + 1);
  });

  test('running and jumping through rough ground, it never enters rock', () => {
    const me = onFoot({ terrain: 'classic', seed: 2, spawn: [0, 44, 0] });
    const places = [0.3, -0.2, 0, 0.5, -0.6, 0.1].flatMap((yaw, n) =>
      me.hold({ forward: 1, yaw, jump: n % 2 === 1 }, 4),
    );
    expect(leastClearance(me.sim, cores(places))).toBeGreaterThan(0.35);
  });
});

describe('edits', () => {
  test.for([0.8, 6, 30])('a ball of rock of radius %s m on top of it leaves it free, and still', (radius) => {
    const me = onFoot();
    me.sim.edit({ tool: 'fill', center: me.at, radius });
    me.sim.step();
    expect(leastClearance(me.sim, cores([me.at]))).toBeGreaterThan(0.35);
    expect(vec.length(me.velocity)).toBeLessThan(0.2);
  });

  test('it drops into a hole dug under it, and an undo puts it back on top', () => {
    const me = onFoot();
    me.sim.edit({ tool: 'carve', center: [0, 0, 0], radius: 5 });
    expect(me.hold({}, 2).at(-1)[1]).toBeLessThan(-3.5);
    me.sim.undo();
    expect(me.hold({}, 1).at(-1)[1]).toBeCloseTo(0.9, 1);
  });
});

describe('in liquid', () => {
  test("it floats at Archimedes' level, swims at its speed, and dives", () => {
    const me = onFoot({ terrain: ground(-30), seaLevel: 0, spawn: [0, 0, 0] });
    me.hold({ forward: 1 }, 8);
    expect(me.at[1]).toBeCloseTo(0.9 - (1.8 * 800) / 1025, 1);
    expect([me.is('isSwimming'), me.velocity[2]]).toEqual([true, expect.closeTo(-2.5, 1)]);
    expect(me.hold({ forward: 0, lift: -1 }, 4).at(-1)[1]).toBeLessThan(-6);
  });

  test('a heavy one walks the seabed', () => {
    const me = onFoot({ terrain: ramp(20), seaLevel: 50 });
    attach(me.sim.world, playerOf(me.sim.world), Character, { density: 2000 });
    me.hold({}, 3);
    me.hold({ forward: 1 }, 3);
    expect([me.is('isGrounded'), me.is('isSwimming'), me.velocity[2]]).toEqual([true, false, expect.closeTo(-2.5)]);
  });

  test('it swims ashore', () => {
    const me = onFoot({ terrain: (x, y, z) => ramp(25)(x, y + 4, z), seaLevel: 0, spawn: [0, -1, 0] });
    me.hold({ forward: 1 }, 8);
    expect([me.is('isGrounded'), me.is('isSwimming'), me.at[1] > 3]).toEqual([true, false, true]);
  });

  test('it floats in a pool of brine on land, and hauls itself out', () => {
    const me = onFoot({ terrain: carve(ground(0.5), box([-3.5, -4.5, -3.5], [3.5, 9, 3.5])) });
    me.sim.pour({ liquid: 'brine', at: [2, -3, 2], volume: 49 * 4.6 });
    me.hold({}, 12);
    expect(me.at[1]).toBeCloseTo(0.1 + 0.9 - (1.8 * 800) / 1250, 0.7);
    me.hold({ forward: 1, jump: true, lift: 1 }, 4);
    expect(me.at[2]).toBeLessThan(-5);
  });

  test('a current carries it', () => {
    const terrain = carve(ground(4), box([-1e4, -60, -1e4], [-30, 9, 1e4]), box([-31, -12.5, -2.5], [-3, -7.5, 2.5]));
    const me = onFoot({ terrain, seaLevel: 0, spawn: [-25, -10, 0] });
    me.sim.edit({ tool: 'carve', shape: 'box', center: [15, -8, 0], size: [31, 31, 31] });
    expect(me.hold({}, 0.25).at(-1)[0]).toBeCloseTo(-25);
    me.sim.edit({ tool: 'carve', shape: 'box', center: [-1, -10, 0], size: [5, 5, 5] });
    expect(me.hold({}, 3).at(-1)[0]).toBeGreaterThan(-22);
  });
});

describe('bodies', () => {
  test.for([
    [100, true],
    [3000, false],
  ])('a crate of %s kg: pushes it, %s', ([density, moves]) => {
    const me = onFoot();
    const crate = drop(me.sim, cube([0, 0.5, -3], { density }));
    me.hold({}, 1);
    me.hold({ forward: 1 }, 3);
    expect(crate.at[2])[moves ? 'toBeLessThan' : 'toBeGreaterThan'](moves ? -6 : -3.05);
    expect(me.at[2] - crate.at[2]).toBeGreaterThan(0.85);
  });

  test('it rides a slab that slides', () => {
    const me = onFoot();
    const slab = drop(me.sim, {
      shape: 'box',
      size: [4, 1, 4],
      at: [9, 0.5, 0],
      friction: 0,
      drag: 0,
      velocity: [2, 0, 0],
    });
    me.sim.teleport([9, 2, 0]);
    me.hold({}, 3);
    expect(slab.at[0]).toBeGreaterThan(14);
    expect(vec.distance(me.at, vec.add(slab.at, [0, 1.4, 0]))).toBeLessThan(0.6);
  });

  test('one that pins it to a thin wall does not press it through', () => {
    const me = onFoot({ terrain: union(ground(0), box([-50, 0, -2.5], [50, 50, -1.5])) });
    drop(me.sim, { shape: 'box', size: [8, 8, 8], at: [0, 4, 6], friction: 0, density: 8000, velocity: [0, 0, -6] });
    for (const [, , z] of me.hold({}, 2)) expect(z).toBeGreaterThan(-1.5 + 0.39);
  });

  test('striking one keeps their momentum', () => {
    const me = onFoot({ spawn: [0, 500, 0] });
    me.sim.teleport([0, 500, 0]);
    const ball = drop(me.sim, {
      shape: 'sphere',
      radius: 0.5,
      at: [2, 500, 0],
      density: 300,
      velocity: [-8, 0, 0],
      drag: 0,
    });
    me.hold({}, 0.25);
    const mass = massOf(me.sim.world, ball.entity);
    expect(me.velocity[0]).toBeLessThan(-4);
    expect((80 * me.velocity[0] + mass * ball.velocity[0]) / (-8 * mass)).toBeCloseTo(1, 1);
  });
});

test('a player who has a submarine is no character, but others may be', () => {
  const { world } = simulate({ plugins: [characters] });
  expect(has(world, playerOf(world), Character)).toBe(false);
  const child = spawnCharacter(world, { at: [9, 9, 9], height: 1 });
  expect([store(world, Character).height[child], store(world, Character).mass[child]]).toEqual([1, 80]);
  expect(() => spawnCharacter(world, { at: [0, 0, 0], radius: NaN })).toThrow('radius is NaN');
});

test('a field that a system spoils is refused by name', () => {
  const { sim } = onFoot();
  attach(sim.world, playerOf(sim.world), Character, { radius: 0 });
  expect(() => sim.step()).toThrow('radius is 0');
});

test('it is saved and replayed exactly', () =>
  checkDeterminism({
    terrain: 'hills',
    seaLevel: -8,
    without: ['submarine', 'sonar'],
    spawn: [0, 14, 0],
    plugins: [characters],
    ticks: 200,
    script: (sim) => sim.send(ControlCharacter, { forward: 1, yaw: 0.2, jump: true }),
  }));

test('keys, sticks and the mouse drive it, and the camera follows', () => {
  const { sim, stage, devices, play } = gameWithoutScreen({
    terrain: { density: { type: 'plane' } },
    seaLevel: -100,
    spawn: [0, 1, 0],
    viewDistance: 32,
    without: ['submarine', 'life'],
    plugins: [characters, charactersView],
  });
  expect(chosenTool(sim.world).name).toBe('walk');
  devices.held.add('KeyW');
  devices.touchSticks.move = { right: 1, up: 0 };
  play(0.5);
  expect(velocityOf(sim.world)).toEqual([expect.closeTo(5 / Math.SQRT2), 0, expect.closeTo(-5 / Math.SQRT2)]);
  devices.held.add('Space');
  devices.mouseX = 100;
  play(0.25);
  expect(positionOf(sim.world)[1]).toBeGreaterThan(1.5);
  expect(velocityOf(sim.world)[0]).toBeGreaterThan(5 / Math.SQRT2);
  const range = () => vec.distance(stage.camera.position.asArray(), positionOf(sim.world));
  expect(range()).toBeGreaterThan(4);
  preferencesOf(sim.world).camera = 'cockpit';
  play(0.02);
  expect(range()).toBeLessThan(0.9);
});
