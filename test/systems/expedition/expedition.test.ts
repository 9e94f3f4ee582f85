import { describe, expect, test } from 'vitest';
import { createSimulation, loadSimulation, presets, type Simulation } from '../../../app/index.js';
import { checkDeterminism, steerTo } from '../../../app/testing/index.js';
import { playerOf } from '../../../components/player.js';
import { attach, events, resource, store } from '../../../src/ecs/index.js';
import { add, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { oceanPlaces } from '../../../src/terrain/ocean-zones.js';
import { ChooseMode, SkipLessons } from '../../../systems/expedition/commands.js';
import {
  Expedition,
  HullFailed,
  HullState,
  hullStateOf,
  LESSONS,
  Training,
} from '../../../systems/expedition/components.js';
import { FindTaken } from '../../../systems/expedition/finds/components.js';
import { findsLeft, nextFind, obstacleTo } from '../../../systems/expedition/finds/finds.js';
import { FIND_NAMES } from '../../../systems/expedition/finds/plans.js';
import { expedition } from '../../../systems/expedition/plugin.js';

function begin(seed: number): Simulation {
  const sim = createSimulation({ seed, plugins: [expedition] });
  sim.send(ChooseMode, { mode: 'expedition' });
  sim.step();
  return sim;
}

const taken = (sim: Simulation) => resource(sim.world, Expedition).logbook.map(({ name }) => name);
const lessonOf = ({ world }: Simulation, id?: number) => LESSONS.at(store(world, Training).step[playerOf(world, id)]);
const placeOf = (sim, name) => findsLeft(sim.world).find((find) => find.name === name).position;
const drillTo = (sim: Simulation, target: ReadonlyVec3) => steerTo(sim, target, { drill: true, within: 2.5 });

describe('with the controls alone', () => {
  test('the lessons follow what the player does, and lead to the first find', () => {
    const sim = begin(7);
    const lesson = () => lessonOf(sim);
    sim.ping();
    sim.step(2);
    for (const control of ['lift', 'yaw', 'pitch'] as const) {
      sim.step(32);
      expect(lesson()).toBe(control);
      sim.control({ [control]: 1 });
      sim.step(24);
      sim.control({ [control]: 0 });
    }
    expect(lesson()).toBe('approach');
    const { position } = nextFind(sim.world)!;
    steerTo(sim, position, { within: 12 });
    expect([lesson(), taken(sim)]).toEqual(['drill', []]);
    drillTo(sim, position);
    expect([lesson(), taken(sim)]).toEqual([undefined, ['bell']]);
  });

  test('each player has lessons of their own, and one who joins after the first find is taught the controls', () => {
    const sim = begin(7);
    const guest = sim.addPlayer();
    sim.ping();
    sim.step(2);
    guest.control({ lift: 1 });
    sim.step(32);
    expect([lessonOf(sim), lessonOf(sim, guest.id)]).toEqual(['lift', 'ping']);
    guest.send(SkipLessons, {});
    sim.step();
    expect([lessonOf(sim), lessonOf(sim, guest.id)]).toEqual(['lift', undefined]);

    drillTo(sim, placeOf(sim, 'bell'));
    const late = sim.addPlayer();
    sim.step(2);
    const taught = [lessonOf(sim, late.id)];
    late.ping();
    sim.step(2);
    for (const control of ['lift', 'yaw', 'pitch'] as const) {
      taught.push(lessonOf(sim, late.id));
      late.control({ [control]: 1 });
      sim.step(24);
    }
    expect(taught).toEqual(['ping', 'lift', 'yaw', 'pitch']);
    expect([lessonOf(sim), lessonOf(sim, late.id), taken(sim)]).toEqual([undefined, undefined, ['bell']]);
  });
});

test('each seed has sites of its own, all hidden, and within the ratings that come before them', () => {
  const RATINGS = { bell: 70, float: 70, chisel: 70, collar: 130, chime: 220, chart: 220, pearl: 300, keel: 720 };
  const places = [0, 42, 1012].map((seed) => {
    const sim = begin(seed);
    attach(sim.world, playerOf(sim.world), HullState, { rating: 1200 });
    sim.teleport([0, -150, -270]);
    sim.step(192);
    const finds = findsLeft(sim.world);
    const obstacles = finds.map((find) => obstacleTo(sim.world, find, playerOf(sim.world)));
    expect(obstacles).toEqual(['rock', 'air', 'crust', 'wreck', 'sea', 'rock', 'brine', 'crust', 'fire ice']);
    for (const { name, position } of finds) expect((RATINGS[name] ?? 1200) + position[1], name).toBeGreaterThan(20);
    return finds.map(({ position }) => position.join());
  });
  expect(new Set(places.flat()).size).toBe(27);
});

test('the float cannot be taken while its air is there', () => {
  const sim = begin(7);
  sim.step(256);
  for (let tick = 0; tick < 64; tick++) {
    sim.teleport(add(placeOf(sim, 'float'), [0, -2, 0]));
    sim.step();
  }
  expect(findsLeft(sim.world).find((find) => find.name === 'float')!.range).toBeLessThan(4);
});

test('a find below the rating cannot be snatched', () => {
  const sim = begin(7);
  sim.edit({ tool: 'carve', center: placeOf(sim, 'chart'), radius: 5 });
  sim.teleport(placeOf(sim, 'chart'));
  sim.step(48);
  expect(taken(sim)).toEqual([]);
  attach(sim.world, playerOf(sim.world), HullState, { rating: 220 });
  sim.runUntil(() => events(sim.world, FindTaken).length > 0, { maxTicks: 48 });
});

test('a find that the player has buried can be dug out again', () => {
  const sim = begin(7);
  sim.step(128);
  const place = placeOf(sim, 'float');
  sim.edit({ tool: 'fill', center: place, radius: 15 });
  sim.step();
  drillTo(sim, add(place, [0, 20, 0]));
  drillTo(sim, place);
  sim.runUntil(() => taken(sim).includes('float'), { maxTicks: 640 });
});

describe('the hull', () => {
  test('strains below its rating, then fails to safe water, and the tunnel stays', () => {
    const sim = begin(7);
    const hull = () => hullStateOf(sim.world);
    drillTo(sim, [0, -85, -20]);
    const inTunnel = sim.submarine.position;
    expect(hull().cause).toBe('depth');
    const warnedAt = sim.tick;
    sim.runUntil(() => events(sim.world, HullFailed).length > 0);
    expect(sim.tick - warnedAt).toBeGreaterThan(3 * 64);
    expect(-sim.submarine.position[1]).toBeLessThan(hull().rating);
    expect(hull()).toMatchObject({ strain: 0, failures: 1 });
    expect(sim.density(...inTunnel)).toBeLessThan(0);
  });

  test('fails in lava', () => {
    const sim = begin(7);
    sim.edit({ tool: 'carve', center: [0, -56, 0], radius: 4 });
    sim.pour({ liquid: 'lava', at: [0, -56, 0], volume: 260 });
    sim.teleport([0, -56, 0]);
    sim.runUntil(() => events(sim.world, HullFailed).length > 0, { maxTicks: 640 });
    expect(events(sim.world, HullFailed)[0].cause).toBe('lava');
  });

  test('has no limit in Sandbox, which is the default and has no finds', () => {
    const sim = createSimulation({ seed: 7, plugins: [expedition], spawn: oceanPlaces.trenchFloor });
    sim.step(64);
    expect(hullStateOf(sim.world).strain).toBe(0);
    expect(findsLeft(sim.world)).toEqual([]);
  });
});

test('a save keeps the mode and the lessons, and loads the plugin by itself', async () => {
  const sim = begin(7);
  sim.send(SkipLessons, {});
  sim.step();
  const { world } = await loadSimulation(await sim.save());
  expect(findsLeft(world)).toHaveLength(FIND_NAMES.length);
  expect(store(world, Training).step[playerOf(world)]).toBe(LESSONS.length);
});

test('an expedition is deterministic', { timeout: 60_000 }, async () => {
  let finds = 0;
  await checkDeterminism({
    seed: 7,
    plugins: [expedition],
    spawn: [14, -34, -50],
    ticks: 96,
    script(sim) {
      if (sim.tick === 0) sim.send(ChooseMode, { mode: 'expedition' });
      if (sim.tick === 2) sim.ping();
      if (sim.tick === 4) sim.control({ throttle: 1, drill: true });
      finds = taken(sim).length;
    },
  });
  expect(finds).toBe(1);
});

test('a plugin’s own material may have the name of one of Expedition’s', () => {
  const own = { name: 'own', materials: [{ name: 'cobalt', hardness: 7 }] };
  const { materials } = createSimulation({ plugins: [own, expedition] });
  expect(materials.filter(({ name }) => name === 'cobalt').map(({ hardness }) => hardness)).toEqual([7]);
});

describe('the terrain', () => {
  test.each([
    [{ terrain: 'classic' }, 'another terrain; expected "ocean"'],
    [{ terrain: (x, y) => -y }, 'another terrain; expected "ocean"'],
    [{ terrain: { ...presets.ocean, density: -1 } }, 'another terrain; expected "ocean"'],
    [{ seaLevel: -10 }, 'seaLevel is -10; expected 0'],
  ])('%# is refused for an expedition, and the world stays as it was', (options, message) => {
    const sim = createSimulation({ ...options, plugins: [expedition] });
    const before = sim.hash();
    expect(() => sim.send(ChooseMode, { mode: 'expedition' })).toThrow(message);
    expect(sim.hash()).toBe(before);
    sim.send(ChooseMode, { mode: 'sandbox' });
  });

  test('may be a copy of ocean with another look, or come from a save', async () => {
    const copy = createSimulation({ terrain: { ...presets.ocean, look: {} }, plugins: [expedition] });
    for (const sim of [copy, await loadSimulation(await copy.save())]) {
      sim.send(ChooseMode, { mode: 'expedition' });
      sim.step();
      expect(findsLeft(sim.world)).toHaveLength(FIND_NAMES.length);
    }
  });
});
