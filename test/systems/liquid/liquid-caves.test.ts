import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defineSystem } from '../../../app/index.js';
import { Liquids } from '../../../components/liquid.js';
import { resource } from '../../../src/ecs/index.js';
import { AWAKE, cellOf } from '../../../src/liquid/column.js';
import { allLayers, expectBalanced, fieldOf, settleLiquid } from '../../support/liquids.js';
import { simulate } from '../../support/worlds.js';

const oil = { name: 'oil', liquids: [{ name: 'oil', density: 850 }] };
const LIQUIDS = ['water', 'air', 'brine', 'lava', 'oil'];

/** Wakes every wet column before each half-step, as natural liquid, so that distance freezes it as it does the rest. */
const insomnia = {
  name: 'insomnia',
  systems: [
    defineSystem({
      name: 'wakeEverything',
      before: ['flowLiquids'],
      run(world) {
        const field = resource(world, Liquids);
        if (world.tick % 2 === 0) return;
        for (const tile of [...field.tiles.values()]) {
          for (const column of field.columnsOf(tile)) {
            if (!column || column.flags & AWAKE || column.liquids().length === 0) continue;
            field.wake(column, false);
            column.flags--;
          }
        }
      },
    }),
  ],
};

const inCave = fc.tuple(...Array(3).fill(fc.integer({ min: -8, max: 8 })));
const liquid = fc.constantFrom(...LIQUIDS);
const anyCave = fc.record({
  seed: fc.nat(9999),
  seaLevel: fc.constantFrom(undefined, 0, 3.5),
  vent: fc.record({ liquid, at: inCave }),
  actions: fc.array(
    fc.oneof(
      {
        weight: 4,
        arbitrary: fc
          .record({ liquid, at: inCave, volume: fc.integer({ min: 5, max: 400 }) })
          .map((request) => ['pour', request]),
      },
      {
        weight: 2,
        arbitrary: fc
          .record({ tool: fc.constantFrom('carve', 'fill'), center: inCave, radius: fc.constantFrom(2, 4) })
          .map((request) => ['edit', request]),
      },
      fc.constant(['undo']),
      // From 120 m, the edge of what runs passes through the cave.
      fc.constantFrom([30, 0, 0], [120, 0, 0], [400, 0, 0]).map((place) => ['teleport', place]),
    ),
    { minLength: 6, maxLength: 9 },
  ),
});

test('random caves balance on every tick, sleep in the end, and end as they would if nothing ever slept', () => {
  fc.assert(
    fc.property(anyCave, ({ seed, seaLevel, vent, actions }) => {
      const caves = {
        type: 'union',
        of: [
          { type: 'fractal', frequency: 0.07, octaves: 2, amplitude: 4 },
          { type: 'product', of: [-1, { type: 'box', size: [21, 21, 21] }] },
        ],
      };
      const terrain = {
        density: { type: 'intersection', of: [caves, { type: 'box', size: [30, 30, 30] }] },
        slope: 1,
        features: [{ type: 'vent', liquid: vent.liquid, at: [vent.at], volume: 30 }],
      };
      const [sim, sleepless] = [[oil], [oil, insomnia]].map((plugins) =>
        simulate({ terrain, seed, seaLevel, spawn: [30, -4, 0], plugins }),
      );
      for (const [method, argument] of [...actions, ['teleport', [30, -4, 0]]]) {
        for (const each of [sim, sleepless]) each[method](argument);
        for (let tick = 0; tick < 45; tick++) {
          sim.step();
          expectBalanced(sim, LIQUIDS);
        }
        sleepless.step(45);
      }
      sim.step(640);
      settleLiquid(sim, 400);
      sleepless.step(sim.tick - sleepless.tick);
      const layers = allLayers(sim);
      expect(layers).toEqual(allLayers(sleepless));
      expectBalanced(sim, LIQUIDS);

      const densityOf = ({ kind }) => fieldOf(sim).fluids[kind].density;
      layers.forEach((layer, n) => {
        for (let y = cellOf(layer.bottom); y <= cellOf(layer.top - 1); y++)
          expect(sim.density(layer.x, y, layer.z)).toBeLessThan(0);
        const next = layers[n + 1];
        if (next?.x === layer.x && next.z === layer.z && next.bottom === layer.top)
          expect(densityOf(next)).toBeLessThanOrEqual(densityOf(layer));
      });
    }),
    { seed: 9, numRuns: Number(process.env.HADAL_CAVES ?? 12), endOnFailure: true },
  );
}, 600_000);
