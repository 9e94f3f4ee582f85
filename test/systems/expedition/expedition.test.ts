import { describe, expect, test } from 'vitest';
import { createSimulation, loadSimulation, presets, type Simulation } from '../../../app/index.js';
import { checkDeterminism, steerTo } from '../../../app/testing/index.js';
import { playerOf } from '../../../components/player.js';
import { Sonar } from '../../../components/sonar.js';
import { Drill } from '../../../components/submarine.js';
import { attach, events, resource, store } from '../../../src/ecs/index.js';
import { add, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { oceanPlaces } from '../../../src/terrain/ocean-zones.js';
import { ChooseMode, SkipLessons } from '../../../systems/expedition/commands.js';
import {
  ECHO,
  Expedition,
  FindTaken,
  HullFailed,
  HullState,
  hullStateOf,
  LESSONS,
  Training,
} from '../../../systems/expedition/components.js';
import { FIND_NAMES, FINDS, FIRST_HULL_RATING, type FindName } from '../../../systems/expedition/find-plans.js';
import { findsLeft, nextFind } from '../../../systems/expedition/finds.js';
import { expedition } from '../../../systems/expedition/plugin.js';

function begin(seed: number): Simulation {
  const sim = createSimulation({ seed, plugins: [expedition] });
  sim.send(ChooseMode, { mode: 'expedition' });
  sim.step();
  return sim;
}

const taken = (sim: Simulation) => resource(sim.world, Expedition).logbook.map(({ name }) => name);
const drillTo = (sim: Simulation, target: ReadonlyVec3) => steerTo(sim, target, { drill: true, within: 2.5 });

/** Does what the prompts say, with the pilot's controls alone, at the place that sonar gives. */
function collect(sim: Simulation, name: FindName): void {
  sim.runUntil(() => !store(sim.world, Sonar).ping[playerOf(sim.world)]);
  sim.ping();
  sim.step(2);
  const { position, echo } = findsLeft(sim.world).find((find) => find.name === name)!;
  expect(echo, name).not.toBe(ECHO.none);
  const { kind } = FINDS[name];
  if (kind === 'brine' || kind === 'air') expect(sim.liquidAt(...position)?.liquid, name).toBe(kind);
  if (kind === 'air') drillTo(sim, add(position, [0, name === 'chime' ? 44 : 14, 0]));
  if (kind === 'brine') for (const ahead of [14, 0]) drillTo(sim, add(position, [0, -2, ahead]));
  for (let tries = 0; tries < 40 && !taken(sim).includes(name); tries++) {
    drillTo(sim, position);
    sim.step(32);
  }
  expect(taken(sim)).toContain(name);
}

describe('with the controls alone', () => {
  test.each([1, 370, 999])('each kind of find is collected on seed %i', { timeout: 60_000 }, (seed) => {
    const sim = begin(seed);
    const names = FIND_NAMES.slice(0, 4);
    sim.step(128);
    for (const name of names) {
      if (name === 'collar') for (const point of oceanPlaces.wayDown.slice(0, 2)) drillTo(sim, point);
      collect(sim, name);
    }
    expect(new Set(names.map((name) => FINDS[name].kind)).size).toBe(4);
    expect(hullStateOf(sim.world)).toMatchObject({ rating: 220, failures: 0 });
    expect(store(sim.world, Sonar).range[playerOf(sim.world)]).toBe(96);
    expect(store(sim.world, Drill).radius[playerOf(sim.world)]).toBe(3.6);
  });

  test('an expedition reaches the last find', { timeout: 120_000 }, () => {
    const sim = begin(7);
    const { wayDown, caves, brineBasin, trenchFloor } = oceanPlaces;
    const between = (from: ReadonlyVec3, to: ReadonlyVec3) =>
      wayDown.slice(wayDown.indexOf(from), wayDown.indexOf(to) + 1);
    const routes: Partial<Record<FindName, readonly ReadonlyVec3[]>> = {
      collar: wayDown.slice(0, 2),
      chime: between(oceanPlaces.kelpForest, caves),
      pearl: between(caves, brineBasin),
      keel: [...between(brineBasin, oceanPlaces.trenchMouth), FINDS.keel.at],
      answer: [FINDS.keel.at, trenchFloor],
    };
    sim.step(128);
    for (const name of FIND_NAMES) {
      for (const point of routes[name] ?? []) drillTo(sim, point);
      collect(sim, name);
    }
    expect(resource(sim.world, Expedition).logbook.at(-1)!.depth).toBeGreaterThan(1000);
    expect(hullStateOf(sim.world).failures).toBe(0);
  });

  test('the lessons follow what the player does, and lead to the first find', () => {
    const sim = begin(7);
    const lesson = () => LESSONS.at(resource(sim.world, Training).step);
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
});

test('every find lies within a rating that those before it earn, with room to drill under it', () => {
  let rating = FIRST_HULL_RATING;
  for (const { at, reward } of Object.values(FINDS)) {
    expect(rating + at[1]).toBeGreaterThanOrEqual(30);
    rating = Math.max(rating, reward.hull ?? 0);
  }
});

test.each([0, 42, 1012])('on seed %i each find begins hidden as its kind says', (seed) => {
  const sim = begin(seed);
  sim.step(192);
  for (const { name, position } of findsLeft(sim.world)) {
    const { kind } = FINDS[name];
    if (kind === 'brine' || kind === 'air') expect(sim.liquidAt(...position)?.liquid, name).toBe(kind);
    else expect(sim.density(...add(position, [0, 4, 0])), name).toBeGreaterThanOrEqual(0);
  }
});

test.each(['float', 'collar'] as const)('the %s cannot be taken while its liquid is there', (name) => {
  const sim = begin(7);
  attach(sim.world, playerOf(sim.world), HullState, { rating: 500 });
  sim.step(256);
  for (let tick = 0; tick < 64; tick++) {
    sim.teleport(add(FINDS[name].at, [0, name === 'float' ? -2 : 2, 0]));
    sim.step();
  }
  expect(findsLeft(sim.world).find((find) => find.name === name)!.range).toBeLessThan(4);
});

test('a find below the rating cannot be snatched', () => {
  const sim = begin(7);
  sim.edit({ tool: 'carve', center: FINDS.chart.at, radius: 5 });
  sim.teleport(FINDS.chart.at);
  sim.step(48);
  expect(taken(sim)).toEqual([]);
  attach(sim.world, playerOf(sim.world), HullState, { rating: 220 });
  sim.runUntil(() => events(sim.world, FindTaken).length > 0, { maxTicks: 48 });
});

test('a find that the player has buried can be dug out again', () => {
  const sim = begin(7);
  sim.step(128);
  sim.edit({ tool: 'fill', center: FINDS.float.at, radius: 15 });
  sim.step();
  drillTo(sim, add(FINDS.float.at, [0, 20, 0]));
  drillTo(sim, FINDS.float.at);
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
  expect(resource(world, Training).step).toBe(LESSONS.length);
});

test('an expedition is deterministic', { timeout: 60_000 }, async () => {
  let finds = 0;
  await checkDeterminism({
    seed: 7,
    plugins: [expedition],
    spawn: add(FINDS.bell.at, [0, 0, 9]),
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
