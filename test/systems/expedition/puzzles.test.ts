// Each zone's find can be freed in more than one way, with a pilot's controls alone.
import { describe, expect, test } from 'vitest';
import {
  Creature,
  Expedition,
  hullStateOf,
  Outpost,
  positionOf,
  query,
  resource,
  store,
  vec,
} from '../../../app/index.js';
import { above } from '../../support/bot/pilot.js';
import { baitLeviathan, blast, cutStalk, drillTo, floatWreck, tapLava, wallUpEel } from '../../support/bot/puzzles.js';
import { free } from '../../support/bot/solve.js';
import { beginWith } from '../../support/expedition.js';

function at(name, upgrades = [], offset = [5, 18, 24], seed = 7) {
  const game = beginWith(['hull5', ...upgrades], seed);
  const found = game.find(name);
  game.arrive(found.position, offset);
  return { ...game, found };
}

describe('the geode', () => {
  test('stops the drill, and shatters under the boulder once its stalk is cut', () => {
    const { sim, pilot, perform, found, obstacle, find } = at('chisel', [], [0, 3, 16]);
    perform(
      pilot.until(
        () => false,
        6,
        () => pilot.steer(found.position, true),
      ),
    );
    expect([obstacle('chisel'), sim.materialAt(...above(found.position, 3))]).toEqual(['crust', 'crust']);
    perform(pilot.wait(1.5, { throttle: -1 }));
    expect(perform(cutStalk(pilot, found))).toBe(true);
    perform(pilot.wait(3));
    perform(drillTo(pilot, found));
    expect(find('chisel')).toBeUndefined();
  });

  test('shatters under a charge', () => {
    const { pilot, perform, found, obstacle, kit } = at('chisel', ['charges'], [0, 3, 16]);
    perform(blast(pilot, found, 'crust'));
    expect([obstacle('chisel') === 'crust', kit('charges')]).toEqual([false, 3]);
  });

  test('on the trench wall is rammed by a leviathan that hears a ping beside it', () => {
    const game = beginWith(['hull5']);
    const found = game.find('keel');
    game.arrive([found.position[0], found.position[1], -530]);
    expect(game.obstacle('keel')).toBe('crust');
    expect(game.perform(baitLeviathan(game.pilot, found))).toBe(true);
    expect(hullStateOf(game.world).failures).toBe(0);
  });
});

describe('the wreck', () => {
  test('keeps its hatch shut on the bottom, and rises on air', () => {
    const { sim, pilot, perform, found, obstacle, find } = at('collar', ['air'], [0, 4, 0]);
    sim.step(128);
    expect([obstacle('collar'), find('collar').range < 6]).toEqual(['wreck', true]);
    perform(floatWreck(pilot, found));
    expect(find('collar').position[1]).toBeGreaterThan(-14);
    perform(drillTo(pilot, find('collar')));
    expect(find('collar')).toBeUndefined();
  });

  test('can be towed up', () => {
    const { pilot, perform, found, obstacle } = at('collar', ['line'], [0, 8, 0]);
    perform(pilot.wait(2, { pitch: 1 }));
    pilot.use('line');
    perform(
      pilot.until(
        () => obstacle('collar') !== 'wreck',
        50,
        () => pilot.hold({ throttle: 1, lift: 1 }),
      ),
    );
    expect(obstacle('collar'), `from ${found.position}`).not.toBe('wreck');
  });
});

describe('the chime', () => {
  test('is mute under water, and filling its jar frees it and makes an outpost', () => {
    const { sim, world, pilot, perform, found, obstacle, find } = at('chime', ['air'], [0, -9, 0]);
    sim.step(256);
    expect(obstacle('chime')).toBe('sea');
    perform(free(pilot, found));
    expect(find('chime')).toBeUndefined();
    expect(query(world, [store(world, Outpost)])).toHaveLength(2);
  });

  test('with no jar left is freed by bubbles', () => {
    const { sim, pilot, perform, found, find } = at('chime', ['air'], [0, -9, 0]);
    sim.edit({ tool: 'carve', center: found.position, to: above(found.position, 60), radius: 5 });
    perform(pilot.face(found.position));
    const blowAt = () => (pilot.use('air'), pilot.hold(pilot.aimAt(found.position)));
    perform(pilot.until(() => false, 7, blowAt));
    perform(drillTo(pilot, found));
    expect(find('chime')).toBeUndefined();
  });
});

describe('the eel', () => {
  const inHall = (upgrades) => at('chart', upgrades, [14, 9, 0]);

  test('drives off a pilot who just drills for the chart', () => {
    const { world, pilot, perform, found, find } = inHall();
    const isOver = () => !find('chart') || hullStateOf(world).failures > 0;
    perform(pilot.until(isOver, 40, () => pilot.steer(found.position, true)));
    expect(hullStateOf(world).failures).toBe(1);
  });

  test('cannot come once its den is walled up', () => {
    const { world, pilot, perform, found, find } = inHall();
    perform(wallUpEel(pilot, found));
    perform(drillTo(pilot, found));
    expect([find('chart'), hullStateOf(world)]).toEqual([
      undefined,
      expect.objectContaining({ strain: 0, failures: 0 }),
    ]);
  });

  test('goes after a blast, and lets the drill be meanwhile', () => {
    const { sim, world, pilot, perform, found, find } = inHall(['charges']);
    perform(pilot.face([-10, -172, -380]));
    pilot.use('charges');
    sim.step(64 * 4);
    perform(drillTo(pilot, found));
    const creatures = store(world, Creature);
    const eel = query(world, [creatures]).find((entity) => creatures.species[entity] === 'eel');
    expect([find('chart'), hullStateOf(world).failures]).toEqual([undefined, 0]);
    expect(vec.distance(positionOf(world, eel), found.position)).toBeGreaterThan(20);
  });
});

describe('the pearl', () => {
  test('is freed by a tunnel from the trench, which drains its lake', () => {
    const { sim, pilot, perform, found, obstacle } = at('pearl');
    expect(obstacle('pearl')).toBe('brine');
    perform(free(pilot, found));
    expect(sim.liquidAt(...vec.add(found.position, [9, 0, 0]))).toBeUndefined();
  });

  test('is freed by pumping', () => {
    const { world, pilot, perform, found, obstacle } = at('pearl', ['pump'], [0, 12, 0]);
    perform(
      pilot.until(
        () => obstacle('pearl') !== 'brine',
        70,
        () => pilot.use('pump'),
      ),
    );
    perform(drillTo(pilot, found));
    expect(resource(world, Expedition).logbook.map(({ name }) => name)).toEqual(['pearl']);
  });
});

describe('the fire ice', () => {
  test('outlasts a visit, and melts in lava that is led to it', () => {
    const { sim, pilot, perform, found, obstacle } = at('answer', [], [0, 30, 0], 3);
    sim.step(64 * 20);
    expect(obstacle('answer')).toBe('fire ice');
    expect(perform(tapLava(pilot, found))).toBe(true);
  });

  test('grows back after a charge, and takes four', () => {
    const { pilot, perform, found, obstacle, kit } = at('answer', ['charges'], [0, 20, 6]);
    perform(blast(pilot, found, 'fire ice'));
    expect([obstacle('answer') === 'fire ice', kit('charges')]).toEqual([false, 0]);
  });
});
