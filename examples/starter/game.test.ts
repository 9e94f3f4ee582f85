import { createSimulation, playerOf, store, TICKS_PER_SECOND, type Simulation } from 'hadal';
import { checkDeterminism, steerTo } from 'hadal/testing';
import { expect, test } from 'vitest';
import { cobaltRun } from './game.js';
import { Cargo } from './mining.js';

const oreOf = ({ world }: Simulation) => store(world, Cargo).ore[playerOf(world)];

/** Drills a little way into the crag. */
function mine(): Simulation {
  const sim = createSimulation(cobaltRun);
  steerTo(sim, [0, 8, -19], { drill: true });
  sim.step(2);
  return sim;
}

test('drilling the crag loads ore, and an undo puts it back', () => {
  const sim = mine();
  expect(oreOf(sim)).toBeGreaterThan(10);
  sim.undo();
  sim.step(2);
  expect(oreOf(sim)).toBe(0);
});

test('the eel comes for the ore, and spills half', () => {
  const sim = mine();
  const mined = oreOf(sim);
  sim.runUntil(() => oreOf(sim) < mined, { maxTicks: 10 * TICKS_PER_SECOND });
  expect(oreOf(sim)).toBe(mined / 2);
});

test('two tunnels through the crag win', () => {
  const sim = mine();
  steerTo(sim, [0, 8, -50], { drill: true });
  steerTo(sim, [7, 3, -50]);
  steerTo(sim, [7, 3, -10], { drill: true });
  expect(store(sim.world, Cargo).hasWon[playerOf(sim.world)]).toBe(1);
});

test('the game runs the same again, after a load and as a replay', async () => {
  const script = (sim: Simulation) => sim.tick === 0 && sim.control({ throttle: 1, drill: true });
  await checkDeterminism({ ...cobaltRun, ticks: 3 * TICKS_PER_SECOND, script });
});
