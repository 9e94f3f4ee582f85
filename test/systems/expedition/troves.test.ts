// The bot's playthrough takes each trove in the first way that the guide gives. These are the other ways.
import { expect, test } from 'vitest';
import {
  Creature,
  Den,
  despawn,
  Expedition,
  positionOf,
  query,
  resource,
  store,
  vec,
  Workshop,
} from '../../../app/index.js';
import { above, beside } from '../../support/bot/pilot.js';
import { blast, drillTo, isPast, stateOf } from '../../support/bot/puzzles.js';
import { digOutpostUnder } from '../../support/bot/troves.js';
import { beginWith } from '../../support/expedition.js';

function at(name, upgrades, offset) {
  const game = beginWith(['hull5', ...upgrades]);
  const found = game.find(name);
  game.arrive(found.position, offset);
  /** Goes to where it lies now, and gives the tonnes that it paid. */
  function take() {
    if (game.find(name)) game.perform(drillTo(game.pilot, game.find(name)));
    return Object.values(resource(game.world, Workshop).stores).reduce((sum, tonnes) => sum + tonnes);
  }
  return { ...game, found, take };
}

test('the chest on the arch can be dragged off with the line', () => {
  const { pilot, perform, found, obstacle, find, take } = at('arch', ['line'], [0, -10, 0]);
  expect(obstacle('arch')).toBe('sky');
  pilot.use('line');
  perform(pilot.until(isPast(pilot, found, 'sky'), 12, () => pilot.hold({ throttle: 1, yaw: 0.1, lift: -0.3 })));
  pilot.use('line');
  perform(pilot.wait(1));
  perform(
    pilot.until(
      () => !find('arch'),
      15,
      () => pilot.steer(find('arch').position),
    ),
  );
  expect(take()).toBe(15);
});

test.each([
  ['blowhole', 'crust', [0, 14, 6]],
  ['chute', 'crust', [0, 11, 0]],
  ['well', 'rock', [0, 21, 0]],
  ['forge', 'lava', [0, 22, 0]],
])('a charge frees the trove of the %s, and spoils half of it', (name, held, offset) => {
  const { pilot, perform, found, obstacle, take } = at(name, ['charges'], offset);
  expect(obstacle(name) ?? 'rock').toBe(held);
  perform(pilot.face(found.position));
  pilot.use('charges');
  perform(pilot.wait(4));
  perform(pilot.until(isPast(pilot, found, 'lava'), 40));
  expect(take()).toBe(7.5);
});

test.each([
  ['barrow', 'shade', 3],
  ['safe', 'lock', 8],
  ['lantern', 'dark', 8],
  ['anchor', 'weight', 8],
])('an outpost that is dug under the %s frees it', (name, held, height) => {
  const { world, pilot, perform, found, obstacle, take } = at(name, ['air'], [-10, height, 0]);
  // No creature is to do the work.
  for (const creature of query(world, [store(world, Creature)])) despawn(world, creature);
  expect(obstacle(name)).toBe(held);
  perform(digOutpostUnder(pilot, found));
  take();
  expect(resource(world, Expedition).troves).toEqual([name]);
});

test('the stalactite tips the pan', () => {
  const { pilot, perform, found, obstacle, take } = at('scales', [], [0, 13, 2]);
  expect(obstacle('scales')).toBe('balance');
  perform(pilot.bore(found.landmarks.load, 1.5, 5));
  perform(pilot.until(isPast(pilot, found, 'balance'), 6));
  expect(take()).toBe(15);
});

test('the eel leaves its hoard for a drill', () => {
  const { pilot, perform, found, obstacle, arrive, take } = at('hoard', [], [0, 60, 0]);
  const [{ position: mouth }] = pilot.near(Den, Infinity);
  arrive(beside(mouth, -14, found.position));
  expect(obstacle('hoard')).toBe('eel');
  const floor = above(beside(mouth, -22, found.position), -30);
  perform(pilot.until(isPast(pilot, found, 'eel'), 8, () => pilot.steer(floor, true)));
  perform(pilot.go(beside(mouth, -4, found.position), 3));
  expect(take()).toBe(15);
});

test('the cask in the well can be hooked through the crust, and drawn up', () => {
  const { pilot, perform, found, find, take } = at('well', ['line'], [9, 24, 0]);
  perform(pilot.go(vec.add(found.position, [8, 9, 0])));
  pilot.use('line');
  perform(
    pilot.until(
      () => find('well').position[1] > found.landmarks.work[1],
      12,
      () => pilot.hold({ lift: 1 }),
    ),
  );
  pilot.use('line');
  expect(take()).toBe(15);
});

test('the flooded room can be dried with air, under a hood of rock', () => {
  const { sim, pilot, perform, found, obstacle, take } = at('vault', ['air'], [0, 6, 0]);
  expect(obstacle('vault')).toBe('flood');
  // The hood that a depositor lays, lump by lump.
  sim.edit({ tool: 'fill', shape: 'box', center: above(found.position, 4), size: [16, 3, 16] });
  sim.teleport(above(found.position, 0.6));
  perform(
    pilot.until(
      () => !stateOf(pilot, found),
      7,
      () => (pilot.use('air'), pilot.hold()),
    ),
  );
  expect(take()).toBe(15);
});

test('a charge cuts through a wall of the maze, and its crust turns to chalk', () => {
  const { sim, pilot, perform, found, arrive, take } = at('maze', ['charges'], [0, 0, 90]);
  const wall = above(found.position, -5.5);
  expect(sim.materialAt(...wall)).toBe('crust');
  sim.edit({ tool: 'carve', center: above(found.position, 16), radius: 9 });
  arrive(found.position, [0, 16, 0]);
  perform(blast(pilot, found, 'rock'));
  expect([take(), sim.materialAt(...wall)]).toEqual([7.5, 'chalk']);
});

test('a charge clears some of the skeleton’s ribs', () => {
  const { sim, pilot, perform, found, obstacle } = at('skeleton', ['charges'], [20, 4, -16]);
  const buried = () => found.landmarks.spots.filter((spot) => sim.density(...spot) >= 0).length;
  const before = buried();
  perform(pilot.face(vec.add(found.position, [20, 3, 0])));
  pilot.use('charges');
  sim.step(64 * 3.5);
  expect([obstacle('skeleton'), buried() < before]).toEqual(['bones', true]);
});

test('a charge at its head stuns the leviathan', () => {
  const { world, pilot, perform, found, obstacle, take } = at('harpoon', ['charges'], [0, 0, 0]);
  const leviathan = query(world, [store(world, Creature)]).find(
    (each) => store(world, Creature).species[each] === 'leviathan',
  );
  const head = () => positionOf(world, leviathan);
  expect(obstacle('harpoon')).toBe('leviathan');
  perform(
    pilot.until(
      () => false,
      2,
      () => pilot.hold(pilot.aimAt(head())),
    ),
  );
  perform(
    pilot.until(isPast(pilot, found, 'leviathan'), 8, () => {
      pilot.hold(pilot.aimAt(head()));
      pilot.use('charges');
    }),
  );
  expect(obstacle('harpoon')).not.toBe('leviathan');
  expect([7.5, 15]).toContain(take());
});
