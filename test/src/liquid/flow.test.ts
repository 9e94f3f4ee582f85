import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fillBasin } from '../../../src/liquid/basin.js';
import { digestLiquids, loadLiquids, saveLiquids } from '../../../src/liquid/codec.js';
import { metresOf } from '../../../src/liquid/column.js';
import { LiquidField } from '../../../src/liquid/field.js';
import { beforeTerrainChange } from '../../../src/liquid/follow-terrain.js';
import { BUILT_IN_LIQUIDS, createFluids, SEA, UNITS } from '../../../src/liquid/kinds.js';
import { pourAt } from '../../../src/liquid/pour.js';
import { layersAround, ledgerOf } from '../../../src/liquid/queries.js';
import { takeCooledLiquid } from '../../../src/liquid/quench.js';
import { advanceLiquid } from '../../../src/liquid/step.js';
import { MaterialTable } from '../../../src/materials/table.js';
import { scrambleCell } from '../../../src/math/random.js';
import { castRay } from '../../../src/physics/raycast.js';
import { groundOf } from '../../support/ground.js';
import { dugOut } from '../../support/liquids.js';

const fieldOver = (sample) =>
  new LiquidField(
    {
      sample,
      sampleUnedited: (points) =>
        Array.from({ length: points.length / 3 }, (_, n) => sample(...points.subarray(3 * n, 3 * n + 3))),
    },
    createFluids(BUILT_IN_LIQUIDS),
    undefined,
  );

/** A field with its clock. Volumes are cubic metres. */
function tankOf(field, tick = 0) {
  const fluid = (name) => field.fluids.find(({ kind }) => kind.name === name);
  const tank = {
    field,
    tick,
    fluid,
    pour: (name, at, volume) => (pourAt(field, fluid(name), at, Math.round(volume * UNITS), true), tank),
    step(ticks = 1) {
      for (let n = 0; n < ticks; n++) advanceLiquid(field, tank.tick++);
      return tank;
    },
    settle(maxSeconds = 120) {
      for (let n = 0; n < 64 * maxSeconds && field.awake.length > 0; n++) tank.step();
      expect(field.awake).toHaveLength(0);
      return tank;
    },
    layers() {
      const layers = [];
      for (const tile of field.tiles.values()) tile.forEachLayer((layer) => layers.push({ ...layer }));
      return layers;
    },
    volumeWhere: (holds) =>
      tank.layers().reduce((sum, layer) => sum + (holds(layer) ? layer.top - layer.bottom : 0), 0) / UNITS,
    surfaceAt: (x, z) => metresOf(layersAround(field, x, z).at(-1).top),
  };
  return tank;
}

const dug = (...boxes) => tankOf(fieldOver(dugOut(boxes)));
const box = (min, max) => [min, max];
const shaft = (x, z, half, floor = 0) => box([x - half, floor, z - half], [x + half, 40, z + half]);
const uTube = () => dug(shaft(0, 0, 1), shaft(40, 0, 1), box([0, 0, 0], [40, 0, 0]));
const bowl = (x, y, z) => Math.min(20 - y, Math.hypot(x, y - 20, z) - 14);

test('a column holds what a plain array would, in the fewest layers', () => {
  const strokes = fc.array(fc.tuple(fc.nat(39), fc.integer({ min: 1, max: 12 }), fc.nat(4)), { maxLength: 40 });
  fc.assert(
    fc.property(strokes, (list) => {
      const field = fieldOver(() => -1);
      const [column, plain, fluids] = [field.columnAt(0, 0), Array(52).fill(SEA), [SEA, ...field.fluids]];
      for (const [bottom, length, kind] of list) {
        field.replace(column, bottom, bottom + length, fluids[kind], true);
        plain.fill(fluids[kind], bottom, bottom + length);
      }
      const slices = field.runsIn(column, 0, 52);
      expect(slices.flatMap(({ fluid, bottom, top }) => Array(top - bottom).fill(fluid))).toEqual(plain);
      expect(slices).toHaveLength(plain.filter((fluid, at) => fluid !== plain[at - 1]).length);
    }),
    { seed: 1 },
  );
});

describe('brine', () => {
  test('levels through a U-tube within 20 seconds', () => {
    const tank = uTube().pour('brine', [0, 15, 0], 200).settle(20);
    for (const x of [0, 40]) expect(tank.surfaceAt(x, 1)).toBeCloseTo((200 - 37) / 18 - 0.5, 1.5);
  });

  test('stands in a bowl at the depth of a spherical cap of its volume', () => {
    const depth = 6.5;
    const tank = tankOf(fieldOver(bowl)).pour('brine', [3, 12, 0], (Math.PI * depth ** 2 * (3 * 14 - depth)) / 3);
    expect(Math.abs(tank.settle().surfaceAt(0, 0) - (6 + depth))).toBeLessThan(0.1);
  });

  test.each([
    [-32, -64, -32],
    [6_000_000, -9_000_000, -17],
  ])('comes to the same level at (%i, %i, %i)', (...offset) => {
    const [home, away] = [[0, 0, 0], offset].map(([x0, y0, z0]) => {
      const tank = tankOf(fieldOver((x, y, z) => bowl(x - x0, y - y0, z - z0)));
      return (
        tank
          .pour('brine', [x0 + 3, y0 + 12, z0], 700)
          .settle()
          .surfaceAt(x0, z0) - y0
      );
    });
    expect(away).toBeCloseTo(home, 1);
  });

  test('shares a steady pour among four spillways within 5%', () => {
    const ways = [1, -1].flatMap((sign) => [0, 1].map((x) => [sign * x, sign * (1 - x)]));
    const tank = dug(
      shaft(0, 0, 3, 10),
      box([-8, 12, 0], [8, 40, 0]),
      box([0, 12, -8], [0, 40, 8]),
      ...ways.map(([x, z]) => shaft(11 * x, 11 * z, 2, -10)),
    );
    for (let n = 0; n < 300; n++) tank.pour('brine', [0, 13, 0], 1).step(8);
    tank.settle();
    const shares = ways.map(([dx, dz]) => tank.volumeWhere(({ x, z }) => x * dx + z * dz > 8));
    for (const share of shares) expect(Math.abs(share / (shares.reduce((a, b) => a + b) / 4) - 1)).toBeLessThan(0.05);
  });

  test('does not leak through a diagonal wall one sample thick', () => {
    const walls = dugOut([shaft(0, 0, 8)]);
    const tank = tankOf(fieldOver((x, y, z) => (x === z ? 0 : walls(x, y, z)))).pour('brine', [4, 5, -4], 600);
    expect(tank.settle().volumeWhere(({ x, z }) => x > z)).toBe(600);
  });

  test('fills a natural basin to just under its lip, already at rest', () => {
    const tank = dug(shaft(0, 0, 3, 10), box([4, 14, -400], [400, 40, 400]));
    fillBasin(tank.field, tank.fluid('brine'), [0, 30, 0], 2000);
    tank.field.foci = [[0, 0, 0]];
    const filled = tank.layers();
    expect(filled).toHaveLength(49);
    expect(tank.surfaceAt(3, 3)).toBeCloseTo(12.95, 1);
    expect(tank.settle().layers()).toEqual(filled);
  });
});

describe('in random caves', () => {
  const caveOf = (seed) => (x, y, z) =>
    Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 6 || scrambleCell(x >> 1, (y >> 1) + seed, z >> 1) % 4 === 0
      ? 1
      : -1;
  const place = fc.tuple(...Array(3).fill(fc.integer({ min: -6, max: 6 })));
  const pour = fc.tuple(fc.constantFrom('air', 'brine', 'lava'), place, fc.integer({ min: 1, max: 150 }));
  const scenes = fc.sample(fc.tuple(fc.nat(999), fc.array(pour, { minLength: 2, maxLength: 4 })), {
    seed: 5,
    numRuns: 10,
  });
  const start = ([seed, pours]) => pours.reduce((tank, each) => tank.pour(...each), tankOf(fieldOver(caveOf(seed))));

  test('no tick loses liquid, puts any in rock, or adds potential energy', () => {
    for (const scene of scenes) {
      const tank = start(scene);
      const { fluids, rock } = tank.field;
      const energyOf = ({ kind, bottom, top }) => (fluids[kind].density - SEA.density) * (top * top - bottom * bottom);
      const energy = () => tank.layers().reduce((sum, layer) => sum + energyOf(layer), 0);
      const first = energy();
      for (let last = first; tank.tick < 300;) {
        tank.step();
        expect(energy()).toBeLessThanOrEqual(last + 1e-3);
        last = energy();
        for (const fluid of fluids) {
          const { present, buried } = ledgerOf(tank.field, fluid);
          const poured = scene[1].reduce((sum, [name, , volume]) => sum + (name === fluid.kind.name ? volume : 0), 0);
          expect(present + buried).toBe(poured * UNITS);
        }
      }
      expect(energy()).toBeLessThan(first);
      for (const { x, z, bottom, top } of tank.layers()) {
        for (let y = Math.floor(bottom / UNITS); y * UNITS < top; y++) expect(rock.sample(x, y, z)).toBeLessThan(0);
      }
    }
  });

  test('a field saved at any part of a step goes on as the original does', () => {
    scenes.forEach((scene, n) => {
      const tank = start(scene).step(20 + n);
      const field = loadLiquids(saveLiquids(tank.field), tank.field.rock, BUILT_IN_LIQUIDS, undefined);
      const loaded = tankOf(field, tank.tick);
      expect(digestLiquids(loaded.step(100).field)).toEqual(digestLiquids(tank.step(100).field));
    });
  });
});

describe('a block of new rock', () => {
  const block = { min: [-1, 0, -1], max: [1, 1, 1] } as const;
  /** A shaft of 49 square metres that gets a block of 18 cubic metres on its floor. */
  function addBlock(before, between) {
    let isBuilt = false;
    const [walls, outside] = [dugOut([shaft(0, 0, 3)]), dugOut([[block.min, block.max]])];
    const tank = tankOf(fieldOver((x, y, z) => (isBuilt && y < 9 && outside(x, y, z) < 0 ? 1 : walls(x, y, z))));
    before(tank);
    const follow = beforeTerrainChange(tank.field, [block]);
    between(tank);
    isBuilt = true;
    follow();
    return tank.settle();
  }
  const pour = (tank) => tank.pour('brine', [0, 1, 0], 49 * 3).settle();

  test.each([
    ['before', pour, () => {}],
    ['during', () => {}, pour],
  ])('raises by its own volume a pool poured %s the change', (_, before, between) => {
    expect(addBlock(before, between).surfaceAt(3, 3)).toBeCloseTo(3 + 18 / 49 - 0.5, 2);
  });
});

test('cooled lava leaves rock as thick as it was', () => {
  const ground = groundOf((x, y, z) => Math.max(-0.5 - y, Math.abs(x) - 4.5, Math.abs(z) - 4.5));
  const tank = tankOf(new LiquidField(ground, createFluids(BUILT_IN_LIQUIDS), undefined));
  tank.pour('lava', [0, 1, 0], 81 * 2).step(64 * 30);
  const depth = tank.surfaceAt(1, 1) + 0.5;
  expect(depth).toBeCloseTo(2, 1);
  for (const edit of takeCooledLiquid(tank.field, new MaterialTable(), Infinity)) ground.log.append(edit, 0);
  expect(ledgerOf(tank.field, tank.fluid('lava'))).toMatchObject({ present: 0, quenched: 162 * UNITS });
  expect(castRay(ground, [1, 20, 1], [0, -1, 0], 30).point[1]).toBeCloseTo(depth - 0.5, 1);
});
