// The loop: prospect, mine, bring it home, build; and what happens when a dive goes wrong.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as hadal from '../../../app/index.js';
import {
  attach,
  Build,
  cargoOf,
  equipmentOf,
  Ferry,
  hullStateOf,
  Kit,
  knownLodes,
  nextGoal,
  Outpost,
} from '../../../app/index.js';
import { playerOf, positionOf, query, resource, stableId, store, UPGRADES, vec, Workshop } from '../../../app/index.js';
import { Cargo } from '../../../systems/expedition/mining/components.js';
import { Bot } from '../../support/bot/index.js';
import { above } from '../../support/bot/pilot.js';
import { digOutpost } from '../../support/bot/puzzles.js';
import { beginWith } from '../../support/expedition.js';
import { owned } from '../../support/worlds.js';

const outpostsIn = (world) => query(world, [store(world, Outpost)]);
const logged = (world, ...names) => resource(world, hadal.Expedition).logbook.push(...names.map((name) => ({ name })));

describe('a lode', () => {
  function atLode() {
    const game = beginWith(['sonar1']);
    game.sim.step(64 * 6);
    expect(knownLodes(game.world, [0, 0, 0])).toEqual([]);
    game.sim.ping();
    game.sim.step(2);
    const [lode] = knownLodes(game.world, game.pilot.position);
    game.arrive(lode.position, [0, 7, 0]);
    // Until the last ping has died away.
    game.sim.step(64);
    game.sim.ping();
    game.sim.step(2);
    return { ...game, lode: knownLodes(game.world, game.pilot.position)[0] };
  }

  test('is shown by sonar a stretch at a time, and is ore in quartz', () => {
    const { sim, lode } = atLode();
    expect(lode.course.length).toBeGreaterThan(1);
    expect(lode.course.length).toBeLessThan(11);
    expect([0, -2].map((by) => sim.materialAt(...above(lode.course[1], by)))).toEqual(['copper', 'quartz']);
  });

  test('yields a tonne for ten cubic metres, and an undo takes that back, from the next mining if need be', () => {
    const { sim, world, player, pilot, perform, lode } = atLode();
    const box = { min: vec.add(lode.position, [-24, -16, -24]), max: vec.add(lode.position, [24, 8, 24]) };
    const dig = () => {
      sim.teleport(above(lode.position, 5));
      for (const point of lode.course.slice(0, 3))
        perform(
          pilot.until(
            () => pilot.rangeTo(point) < 2,
            8,
            () => pilot.steer(point, true),
          ),
        );
      perform(pilot.wait(0.2));
      return cargoOf(world).copper;
    };
    const { materials, distances, palette } = sim.copy(box);
    const mined = dig();
    expect(mined).toBeGreaterThan(4);
    const after = sim.copy(box).distances;
    const isDugOre = (material, n) => distances[n] < 0 && after[n] >= 0 && palette[material] === 'copper';
    expect(mined / (materials.filter(isDugOre).length / 10)).toBeCloseTo(1, 0.4);
    attach(world, player, Cargo, { copper: 0 });
    sim.undo();
    sim.step(2);
    expect(dig()).toBeLessThan(mined / 4);
  });
});

test('no upgrade costs more than two of the holds that a player has by its find', () => {
  const early = ['bell', 'float', 'chisel', 'collar'];
  for (const [name, { cost, plan }] of Object.entries(UPGRADES)) {
    const hold = early.includes(plan) ? 30 : UPGRADES.hold1.gives.hold;
    expect(
      Object.values(cost).reduce((sum, tonnes) => sum + tonnes, 0),
      name,
    ).toBeLessThanOrEqual(2 * hold);
  }
});

describe('the moon pool', () => {
  test.each([0, 1012])('of seed %i is dry above, and its tunnel is open', (seed) => {
    const { sim, world, pilot, perform, kit } = beginWith([], seed);
    const berth = positionOf(world, outpostsIn(world)[0]);
    sim.step(256);
    expect([-2, 5].map((by) => sim.liquidAt(...above(berth, by))?.liquid)).toEqual([undefined, 'air']);
    for (const point of [[-7, -34, 6], above(berth, -5)]) perform(pilot.go(point));
    expect([kit('dockedAt') > 0, sim.player(1).undoDepth]).toEqual([true, 0]);
  });

  test('builds for every player, once, and only from a plan, with the ore, and in dock', () => {
    const { sim, world, player, arrive } = beginWith();
    const second = sim.addPlayer();
    const ratings = () => sim.players.map((id) => hullStateOf(world, playerOf(world, id)).rating);
    const build = (by) => (by.send(Build, { upgrade: 'hull1' }), sim.step(), ratings());
    attach(world, player, Cargo, { copper: 20 });
    arrive(positionOf(world, outpostsIn(world)[0]));
    expect([cargoOf(world).copper, resource(world, Workshop).stores.copper]).toEqual([0, 20]);
    logged(world, 'float');
    expect(build(sim)).toEqual([70, 70]);
    resource(world, Workshop).stores.copper = 65;
    expect(build(second)).toEqual([70, 70]);
    resource(world, hadal.Expedition).logbook.length = 0;
    expect(build(sim)).toEqual([70, 70]);
    logged(world, 'float');
    for (let n = 0; n < 2; n++) expect(build(sim)).toEqual([130, 130]);
    expect(resource(world, Workshop).stores.copper).toBe(35);
  });
});

test('a pocket that is dug and filled is an outpost with a ferry, even once its roof is holed', () => {
  const { sim, world, pilot, perform, arrive, kit } = beginWith(['hull1', 'air']);
  arrive([90, -25, 60]);
  perform(
    pilot.until(
      () => false,
      2,
      () => pilot.use('air'),
    ),
  );
  expect(outpostsIn(world)).toHaveLength(1);
  perform(digOutpost(pilot));
  const [home, outpost] = outpostsIn(world);
  const place = positionOf(world, outpost);
  for (const to of [home, outpost]) {
    sim.send(Ferry, { to: stableId(world, to) });
    sim.step(16);
    expect(kit('dockedAt')).toBe(stableId(world, to));
  }
  sim.edit({ tool: 'carve', center: place, to: [place[0], -5, place[2]], radius: 3 });
  sim.runUntil(() => sim.liquidAt(...above(place, 2)) === undefined, { maxTicks: 640 });
  sim.send(Ferry, { to: stableId(world, home) });
  sim.step(16);
  sim.send(Ferry, { to: stableId(world, outpost) });
  sim.step(16);
  expect(kit('dockedAt')).toBe(stableId(world, outpost));
});

test('a submarine cannot rise up a dry shaft, and crawls up it under throttle', () => {
  const { sim, pilot, perform } = beginWith(['hull1']);
  const [foot, top] = [
    [90, -110, 60],
    [90, -85, 50],
  ];
  sim.edit({ tool: 'fill', center: foot, to: top, radius: 8 });
  sim.edit({ tool: 'carve', center: foot, to: top, radius: 3 });
  sim.pour({ liquid: 'air', at: top, volume: 1000 });
  sim.teleport(foot);
  sim.step(128);
  perform(pilot.wait(4, { lift: 1 }));
  expect(pilot.rangeTo(foot)).toBeLessThan(6);
  perform(
    pilot.until(
      () => pilot.rangeTo(top) < 3,
      10,
      () => pilot.hold({ ...pilot.aimAt(top), throttle: 1 }),
    ),
  );
  expect(pilot.rangeTo(top)).toBeLessThan(3);
});

test('a flat battery leaves the cargo in a crate, which the guide leads back to', () => {
  const { sim, world, player, pilot, perform, kit } = beginWith(['sonar1']);
  logged(world, 'bell');
  attach(world, player, Cargo, { copper: 12, iron: 3 });
  attach(world, player, Kit, { battery: 0.02 });
  sim.step(640);
  expect([kit('battery'), nextGoal(world).reason]).toEqual([0.02, 'battery']);
  perform(
    pilot.until(
      () => hullStateOf(world).failures > 0,
      5,
      () => pilot.hold({ throttle: 1 }),
    ),
  );
  perform(pilot.wait(0.5));
  expect([kit('dockedAt') > 0, cargoOf(world).copper, resource(world, Workshop).stores.copper]).toEqual([true, 0, 0]);
  const { kind, position } = nextGoal(world);
  sim.teleport(position);
  sim.step(2);
  expect([kind, cargoOf(world)]).toEqual(['recover', expect.objectContaining({ copper: 12, iron: 3 })]);
});

test('an Expedition of 0.1.0 keeps its finds and sonar, gains ore with no rock moved, and plays on', async () => {
  const sim = owned(await hadal.loadSimulation(readFileSync('test/fixtures/release-1/expedition.hadal')));
  const { world } = sim;
  const box = { min: [-50, -56, -90], max: [50, -20, 40] };
  const rock = sim.copy(box).distances;
  expect([equipmentOf(world).sonar, hadal.findsLeft(world).length]).toEqual([96, 8]);
  sim.step(64 * 6);
  sim.ping();
  sim.step(2);
  const [{ position }] = knownLodes(world, sim.submarine.position);
  sim.teleport([position[0], -10, position[2]]);
  sim.step(64);
  expect(sim.materialAt(...position)).toBe('copper');
  expect(sim.copy(box).distances.every((distance, n) => distance === rock[n])).toBe(true);
  const bot = new Bot(sim);
  expect(
    bot.playUntil(() => bot.timeline.has('built: battery1'), 6),
    [...bot.timeline].join('\n'),
  ).toBe(true);
});

test('an Expedition of 0.1.0 gains the troves that need no rock moved', async () => {
  const save = readFileSync('test/fixtures/release-1/expedition.hadal');
  const [before, sim] = [owned(await hadal.loadSimulation(save)), owned(await hadal.loadSimulation(save))];
  sim.step();
  const troves = hadal.trovesLeft(sim.world);
  expect(troves.map(({ name }) => name)).toEqual(['safe', 'lantern', 'anchor', 'hoard', 'flat', 'skeleton', 'harpoon']);
  for (const { name, position } of troves) {
    const box = {
      min: position.map((metres) => Math.round(metres) - 16),
      max: position.map((metres) => Math.round(metres) + 16),
    };
    const rock = before.copy(box).distances;
    expect(
      sim.copy(box).distances.every((distance, n) => distance === rock[n]),
      name,
    ).toBe(true);
  }
  const locked = troves.filter(({ name }) => name !== 'hoard');
  expect(locked.map((trove) => hadal.obstacleTo(sim.world, trove, hadal.playerOf(sim.world)))).toEqual([
    'lock',
    'dark',
    'weight',
    'keys',
    'bones',
    'leviathan',
  ]);
});

test('after the ending, each contract lies further out than the last and pays in ore', () => {
  const { sim, world, find } = beginWith(['hull5']);
  logged(world, 'answer');
  const ranges = [];
  for (let n = 0; n < 3; n++) {
    sim.runUntil(() => find('relic'), { maxTicks: 64 });
    const { position, entity } = find('relic');
    ranges.push(Math.hypot(position[0], position[2]));
    attach(world, entity, hadal.Find, { kind: 'rock' });
    for (const body of hadal.bodiesWithin(world, position, 5)) if (body !== entity) hadal.despawn(world, body);
    sim.edit({ tool: 'carve', center: position, radius: 20 });
    sim.runUntil(() => !find('relic') || void sim.teleport(find('relic').position), { maxTicks: 640 });
  }
  expect(ranges).toEqual(ranges.toSorted((a, b) => a - b));
  expect([resource(world, hadal.Expedition).contracts, resource(world, Workshop).stores.gold]).toEqual([3, 30]);
});

test('a guest on an Expedition has no built-in command but a pilot’s', () => {
  const { world } = beginWith();
  const isAllowed = ({ name, hostOnly }) =>
    !hostOnly && hadal.handlersOf(world, hadal.AllowGuestCommand).every((allows) => allows(world, name, {}) !== false);
  const commands = [...hadal.corePlugins, ...hadal.gamePlugins].flatMap(({ commands = [] }) => commands);
  expect(commands.filter(isAllowed).map(({ name }) => name)).toEqual([
    ...['undo', 'redo', 'control', 'ping', 'placeMarker', 'renameMarker', 'removeMarker'],
    ...['skipLessons', 'hadal:build', 'hadal:ferry', 'hadal:useGear'],
  ]);
});
