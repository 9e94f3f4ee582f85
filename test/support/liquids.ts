import { expect } from 'vitest';
import { loadSimulation } from '../../app/index.js';
import { Liquids } from '../../components/liquid.js';
import { resource } from '../../src/ecs/index.js';
import { metresOf } from '../../src/liquid/column.js';
import { layersAround } from '../../src/liquid/queries.js';
import { owned } from './worlds.js';

/** Solid rock with boxes of open cells, each [min, max] with both ends included, and open above y = `sky`. */
export const dugOut =
  (boxes, sky = 30) =>
  (...point) =>
    point[1] > sky || boxes.some(([min, max]) => point.every((part, axis) => part >= min[axis] && part <= max[axis]))
      ? -1
      : 1;

export const fieldOf = (sim) => resource(sim.world, Liquids);

/** Steps until nothing is awake, and gives the seconds that took. */
export function settleLiquid(sim, maxSeconds = 120) {
  sim.step();
  return sim.runUntil(() => fieldOf(sim).awake.length === 0, { maxTicks: 64 * maxSeconds }) / 64;
}

/** [name, bottom, top] in metres, lowest first. */
export const stackAt = (sim, x, z) =>
  layersAround(fieldOf(sim), x, z).map(({ fluid, bottom, top }) => [fluid.kind.name, metresOf(bottom), metresOf(top)]);

export function allLayers(sim) {
  const layers = [];
  for (const tile of fieldOf(sim).tiles.values()) tile.forEachLayer((layer) => layers.push({ ...layer }));
  return layers.sort((a, b) => a.x - b.x || a.z - b.z || a.bottom - b.bottom);
}

/** Cubic metres of any liquid in the layers that pass a test. */
export const volumeWhere = (sim, holds) =>
  allLayers(sim).reduce((sum, layer) => sum + (holds(layer) ? layer.top - layer.bottom : 0), 0) / 255;

export function expectBalanced(sim, liquids = ['water', 'air', 'brine', 'lava']) {
  for (const liquid of liquids) {
    const { added, present, escaped, quenched, buried } = sim.ledger(liquid);
    if (present + escaped + quenched + buried !== added)
      expect.fail(`${liquid} at tick ${sim.tick}: ${JSON.stringify(sim.ledger(liquid))}`);
  }
}

/** A ledger in cubic metres. */
export const cubicMetres = (sim, liquid) =>
  Object.fromEntries(Object.entries(sim.ledger(liquid)).map(([name, units]) => [name, units / 255]));

/** An edit of exactly the cells from `min` to `max`. */
export const cells = (tool, min, max) => ({
  tool,
  shape: 'box',
  center: min.map((part, axis) => (part + max[axis]) / 2),
  size: min.map((part, axis) => max[axis] - part + 1),
});

/** Steps a loaded copy beside the original, and expects them to stay the same. Gives the copy. */
export async function expectToGoOn(sim, ticks) {
  const loaded = owned(await loadSimulation(await sim.save()));
  for (const each of [sim, loaded]) each.step(ticks);
  expect(loaded.hash(), `after a load at tick ${sim.tick - ticks}`).toBe(sim.hash());
  return loaded;
}
