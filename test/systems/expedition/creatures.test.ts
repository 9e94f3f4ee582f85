import { expect, test } from 'vitest';
import {
  attach,
  Creature,
  Expedition,
  hullStateOf,
  Kit,
  positionOf,
  query,
  resource,
  Sight,
  store,
  vec,
} from '../../../app/index.js';
import { beginWith } from '../../support/expedition.js';

function beside(species, offset) {
  const game = beginWith(['hull5']);
  const { world } = game;
  const creatures = store(world, Creature);
  const entity = query(world, [creatures]).find((each) => creatures.species[each] === species);
  const place = () => positionOf(world, entity);
  return {
    ...game,
    place,
    come: () => game.arrive(place(), offset),
    mood: () => creatures.mood[entity],
    isNoted: () => resource(world, Expedition).notes.has(species),
    watch: (seconds) =>
      game.perform(
        game.pilot.until(
          () => false,
          seconds,
          () => game.pilot.hold(game.pilot.aimAt(place())),
        ),
      ),
  };
}

test('a nautilus flees from lamps, and is not scanned', () => {
  const { come, watch, pilot, place, isNoted } = beside('nautilus', [0, 3, 7]);
  come();
  watch(8);
  expect([isNoted(), pilot.rangeTo(place()) > 15]).toEqual([false, true]);
});

test('in the dark it shuts at a ping, opens again, and its scan charts every sight', () => {
  const { sim, world, come, watch, pilot, mood, isNoted } = beside('nautilus', [0, 2, 4]);
  pilot.use('lamps');
  come();
  sim.ping();
  sim.step(3);
  expect(mood()).toBe('hiding');
  watch(8);
  const sights = store(world, Sight);
  expect([isNoted(), query(world, [sights]).every((each) => sights.isCharted[each])]).toEqual([true, true]);
});

test('a ray follows lamps and charges the battery, but not in the dark, and flees the drill', () => {
  const { sim, world, player, come, pilot, perform, mood, kit } = beside('ray', [20, 3, 0]);
  const gainOver = (seconds) => (
    attach(world, player, Kit, { battery: 0.5 }),
    sim.step(64 * seconds),
    kit('battery') - 0.5
  );
  pilot.use('lamps');
  come();
  expect(gainOver(5)).toBe(0);
  pilot.use('lamps');
  expect(gainOver(8)).toBeGreaterThan(0.05);
  expect(
    perform(
      pilot.until(
        () => mood() === 'fleeing',
        8,
        () => pilot.hold({ lift: -1, drill: true }),
      ),
    ),
  ).toBe(true);
});

test('the leviathan charges the place of a ping, and misses a pilot who has moved', () => {
  const { sim, come, pilot, perform, place, mood, world } = beside('leviathan', [70, 0, 0]);
  come();
  const origin = pilot.position;
  sim.ping();
  sim.step(3);
  expect(mood()).toBe('hunting');
  const hasPassed = () => vec.distance(place(), origin) < 6;
  expect(perform(pilot.until(hasPassed, 10, () => pilot.hold({ lift: 1 })))).toBe(true);
  expect(hullStateOf(world).strain).toBe(0);
});
