import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSimulation, loadSimulation } from '../../../app/index.js';
import { cellOf } from '../../../src/liquid/column.js';
import { isAtRest } from '../../../src/liquid/contacts.js';
import { runsAround } from '../../../src/liquid/flood.js';
import { SKY } from '../../../src/liquid/kinds.js';
import { allLayers, expectBalanced, fieldOf, settleLiquid } from '../../support/liquids.js';

/** `HADAL_CAVES=300 npx vitest run liquid-bodies` is the full trial. */
const RUNS = Number(process.env.HADAL_CAVES ?? 8);

const plugins = [{ name: 'oil', liquids: [{ name: 'oil', density: 850 }] }];
const LIQUIDS = ['water', 'air', 'brine', 'lava', 'oil'];

/** A block of rock with caves, in a small sea that has walls and a floor. */
const terrainWith = (rockiness) => ({
  density: {
    type: 'union',
    of: [
      {
        type: 'intersection',
        of: [
          { type: 'sum', of: [rockiness, { type: 'fractal', frequency: 0.08, octaves: 2, amplitude: 4 }] },
          { type: 'box', size: [19, 19, 19] },
        ],
      },
      { type: 'product', of: [-1, { type: 'box', center: [2, 20, 0], size: [23, 60, 19] }] },
    ],
  },
  slope: 1,
});

const inCave = fc.tuple(...Array(3).fill(fc.integer({ min: -8, max: 8 })));
const call = (method, fields) => fc.tuple(fc.constant(method), fc.record(fields));
const volume = fc.integer({ min: 5, max: 300 });
const anyAction = fc.oneof(
  { weight: 3, arbitrary: call('pour', { liquid: fc.constantFrom(...LIQUIDS), at: inCave, volume }) },
  {
    weight: 3,
    arbitrary: call('edit', {
      tool: fc.constant('carve'),
      center: inCave,
      to: inCave,
      radius: fc.constantFrom(1, 2.5),
    }),
  },
  { weight: 2, arbitrary: call('edit', { tool: fc.constant('fill'), center: inCave, radius: fc.constantFrom(2, 5) }) },
  { weight: 2, arbitrary: call('pump', { at: inCave, volume }) },
  { weight: 2, arbitrary: fc.constant(['undo']) },
  fc.constant(['redo']),
);
const anyCave = fc.record({
  seed: fc.nat(9999),
  rockiness: fc.constantFrom(0, 1.5, 5),
  seaLevel: fc.constantFrom(0, 3.5, 8),
  script: fc.array(fc.tuple(anyAction, fc.integer({ min: 1, max: 90 })), { minLength: 10, maxLength: 10 }),
});

/** Each body that is known must be just what a plain flood fill finds from one of its layers. */
function expectExactBodies(field) {
  field.bodies.refresh();
  const layers = [...field.tiles.values()]
    .flatMap(({ columns }) => columns ?? [])
    .flatMap((column) => column?.liquids() ?? []);
  const checked = new Set();
  for (const first of layers) {
    const { body } = first;
    if (!body?.isLive || checked.has(body)) continue;
    checked.add(body);
    const found = new Set([first]);
    for (const { column, fluid, bottom, top } of found) {
      for (let side = 0; side < 4; side++) {
        for (const other of field.neighbour(column, side).liquids())
          if (other.fluid === fluid && other.bottom < top && other.top > bottom && isAtRest(field, other))
            found.add(other);
      }
    }
    const seesSky = (layer) => layer.fluid === field.air && runsAround(field, layer).some(({ fluid }) => fluid === SKY);
    expect([found.size, [...found].every((layer) => layer.body === body), [...found].some(seesSky)]).toEqual([
      body.size,
      true,
      body.vents > 0,
    ]);
  }
}

test(
  'among edits, undos and pumps, bodies stay exact, a loaded copy keeps step, and all comes to rest',
  async () => {
    await fc.assert(
      fc.asyncProperty(anyCave, async ({ seed, rockiness, seaLevel, script }) => {
        const sim = createSimulation({
          terrain: terrainWith(rockiness),
          seed,
          seaLevel,
          plugins,
          without: ['submarine', 'sonar'],
        });
        for (const [[method, request], ticks] of script) {
          const loaded = await loadSimulation(await sim.save(), { plugins });
          for (const each of [sim, loaded]) {
            each[method](request);
            each.step(ticks);
          }
          expect(loaded.hash()).toBe(sim.hash());
          loaded.dispose();
          expectBalanced(sim, LIQUIDS);
          expectExactBodies(fieldOf(sim));
        }
        settleLiquid(sim, 400);
        expectBalanced(sim, LIQUIDS);
        const isInRock = ({ x, z, bottom, top }) =>
          [bottom, top - 1].some((height) => sim.density(x, cellOf(height), z) >= 0);
        expect(allLayers(sim).filter(isInRock)).toEqual([]);
        sim.dispose();
      }),
      { seed: Number(process.env.HADAL_CAVES_SEED ?? 3), numRuns: RUNS, endOnFailure: true },
    );
  },
  60_000 * RUNS,
);
