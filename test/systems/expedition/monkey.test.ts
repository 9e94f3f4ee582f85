// No state is a dead end: after any play, the guide still leads to the next find, trove or upgrade.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  despawn,
  Expedition,
  findsLeft,
  nextGoal,
  Outpost,
  positionOf,
  query,
  resource,
  store,
  UseGear,
  vec,
  Workshop,
} from '../../../app/index.js';
import { Bot } from '../../support/bot/index.js';
import { beginWith } from '../../support/expedition.js';

const RUNS = Math.ceil(Number(process.env.HADAL_MONKEY_RUNS ?? 10) / 5);

/** The finds that are taken, in order, and what a player would have built by each. */
const STAGES = [
  ['bell', 'battery1'],
  ['float', 'air', 'charges'],
  ['chisel', 'hull1', 'drill1', 'line'],
  ['collar', 'hold1', 'hull2'],
  ['chime', 'sonar2'],
  ['chart', 'hull3', 'battery2', 'pump'],
  ['pearl', 'drill2', 'hull4', 'hold2'],
  ['keel', 'hull5'],
];

const axis = fc.constantFrom(-1, 0, 1, 1);
const offset = fc.tuple(...Array(3).fill(fc.integer({ min: -14, max: 14 })));
const anyMove = fc.record({
  held: fc.record({ throttle: axis, yaw: axis, pitch: axis, lift: axis, drill: fc.boolean(), deposit: fc.boolean() }),
  gear: fc.constantFrom('lamps', 'air', 'line', 'pump', 'charges', 'undo', 'redo', 'ping'),
  /** Mischief is done where it matters. */
  place: fc.constantFrom('find', 'goal', 'goal', 'outpost', undefined),
  offset,
});

function beginAt(stage, seed) {
  const done = STAGES.slice(0, stage);
  const game = beginWith(
    done.flatMap(([, ...upgrades]) => upgrades),
    seed,
  );
  const { sim, world } = game;
  for (const [name] of done) {
    resource(world, Expedition).logbook.push({ name, tick: 0, depth: 0 });
    despawn(world, game.find(name).entity);
  }
  sim.ping();
  sim.step(2);
  return game;
}

test('after a monkey has played, a bot that follows the guide still gets on', { timeout: RUNS * 120_000 }, () => {
  const anyRun = fc.tuple(fc.nat(9999), fc.nat(STAGES.length), fc.array(anyMove, { minLength: 10, maxLength: 10 }));
  fc.assert(
    fc.property(anyRun, ([seed, stage, moves]) => {
      const { sim, world } = beginAt(stage, seed);
      const { logbook, troves } = resource(world, Expedition);
      const progress = () => logbook.length + troves.length + resource(world, Workshop).built.size;
      for (const { held, gear, place, offset } of moves) {
        const [find] = findsLeft(world);
        const places = {
          find: find?.position,
          goal: nextGoal(world)?.position,
          outpost: positionOf(world, query(world, [store(world, Outpost)])[0]),
        };
        if (places[place]) sim.teleport(vec.add(places[place], offset));
        sim.control(held);
        if (['undo', 'redo', 'ping'].includes(gear)) sim[gear]();
        else sim.send(UseGear, { gear });
        sim.step(96);
        expect(sim.submarine.position.every(Number.isFinite) && nextGoal(world) !== undefined).toBe(true);
      }
      const [bot, before] = [new Bot(sim), progress()];
      const report = () => `${JSON.stringify(nextGoal(world))} at ${sim.submarine.position}`;
      expect(bot.playUntil(() => progress() > before, 7) || report()).toBe(true);
    }),
    { seed: Number(process.env.HADAL_MONKEY_SEED ?? 1), numRuns: RUNS, endOnFailure: true },
  );
});
