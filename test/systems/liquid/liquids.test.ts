import { describe, expect, test } from 'vitest';
import {
  defineLiquid,
  events,
  LiquidChunk,
  LiquidSettled,
  loadSimulation,
  query,
  replay,
  store,
} from '../../../app/index.js';
import {
  allLayers,
  cubicMetres,
  dugOut,
  expectBalanced,
  expectToGoOn,
  fieldOf,
  settleLiquid,
  stackAt,
  volumeWhere,
} from '../../support/liquids.js';
import { openWater, owned, simulate } from '../../support/worlds.js';

const scene = (boxes, options) => simulate({ terrain: dugOut(boxes), spawn: [0, 50, 0], ...options });
const shaft = (x, z, half, floor = 0) => [
  [x - half, floor, z - half],
  [x + half, 40, z + half],
];
const poured = (sim, liquid, at, volume) => (sim.pour({ liquid, at, volume }), settleLiquid(sim), sim);
const near = (...parts) => parts.map((part) => (typeof part === 'number' ? expect.closeTo(part, 1.5) : part));

describe('brine', () => {
  test('sinks, and lies flat at the depth that its volume gives', () => {
    const sim = poured(scene([shaft(0, 0, 5)]), 'brine', [2, 20, -1], 121 * 2.4);
    const tops = allLayers(sim).map(({ top }) => top);
    expect(tops).toHaveLength(121);
    expect(Math.max(...tops) - Math.min(...tops)).toBeLessThanOrEqual(1);
    expect(stackAt(sim, -5, 5)).toEqual([near('brine', -0.5, 1.9)]);
    expect([0, 1.8, 2].map((y) => sim.liquidAt(0, y, 0))).toEqual([
      { liquid: 'brine', fill: 1 },
      { liquid: 'brine', fill: expect.closeTo(0.4) },
      undefined,
    ]);
    expect(events(sim.world, LiquidSettled)).toHaveLength(1);
    expect(sim.stats().awakeCells).toBe(0);
    expect(query(sim.world, [store(sim.world, LiquidChunk)])).toHaveLength(4);
  });

  test('runs down a staircase, balancing on every tick, and then sleeps', () => {
    const steps = Array.from({ length: 10 }, (_, n) => [
      [3 * n, 20 - 2 * n, -2],
      [3 * n + 2, 40, 2],
    ]);
    const sim = scene([...steps, shaft(35, 0, 5, -4)]);
    sim.pour({ liquid: 'brine', at: [1, 22, 0], volume: 150 });
    sim.step();
    expect(sim.stats().awakeCells).toBeGreaterThan(149);
    sim.runUntil(() => (expectBalanced(sim, ['brine']), sim.stats().awakeCells === 0));
    expect(cubicMetres(sim, 'brine')).toMatchObject({ added: 150, present: 150 });
    expect(volumeWhere(sim, ({ x }) => x >= 30)).toBeGreaterThan(150 - 150 / 8 - 1);
  });

  test('fills a basin to its lip and overflows, and pours out when the rim is dug through', () => {
    const sim = poured(
      scene([
        shaft(0, 0, 4, 10),
        [
          [5, 14, -1],
          [7, 40, 1],
        ],
        shaft(16, 0, 8),
      ]),
      'brine',
      [0, 16, 0],
      500,
    );
    expect(stackAt(sim, 0, 0)[0][2]).toBeGreaterThanOrEqual(13.5);
    expect(stackAt(sim, 0, 0)[0][2]).toBeLessThan(13.7);
    sim.edit({ tool: 'carve', center: [4, 11, 0], to: [8, 11, 0], radius: 1.6 });
    settleLiquid(sim);
    expect(volumeWhere(sim, ({ x }) => x >= 8)).toBeGreaterThan(485);
    expect(cubicMetres(sim, 'brine').present).toBe(500);
  });
});

test('a torrent down a dome goes in few drops, favours no direction, survives a save, and rests', async () => {
  const density = {
    type: 'union',
    of: [
      { type: 'plane', height: 0.25 },
      { type: 'sphere', radius: 40.3 },
    ],
  };
  const sim = simulate({ terrain: { density }, spawn: [0, 80, 0] });
  const pourFor = (seconds) => {
    for (let n = 0; n < 4 * seconds; n++) {
      sim.pour({ liquid: 'brine', at: [0, 42, 0], volume: 25 });
      sim.step(16);
    }
  };
  pourFor(20);
  const drops = allLayers(sim).filter(({ drift }) => drift > 0);
  const falling = volumeWhere(sim, ({ drift }) => drift > 0);
  expect(falling).toBeGreaterThan(50);
  // A light stream's drops are an eighth of a cubic metre.
  expect(falling / drops.length).toBeGreaterThan(0.4);
  for (const ticks of [5, 6, 7]) await expectToGoOn(sim, ticks);
  settleLiquid(sim);
  for (const along of [({ x }) => x, ({ z }) => z, ({ x, z }) => x * z, ({ x, z }) => x * x - z * z]) {
    const [more, less] = [1, -1].map((sign) => volumeWhere(sim, (layer) => sign * along(layer) > 0));
    expect(Math.abs(more - less) / 2000, `${along}`).toBeLessThan(0.1);
  }
  expectBalanced(sim);
});

describe('air', () => {
  const bell = () =>
    poured(
      scene(
        [
          [
            [-5, 10, -5],
            [5, 15, 5],
          ],
        ],
        { seaLevel: 60 },
      ),
      'air',
      [0, 11, 0],
      363,
    );

  test('gathers under a roof, and stays when the floor is breached', () => {
    const sim = bell();
    expect(stackAt(sim, 5, 5)).toEqual([near('air', 12.5, 15.5)]);
    sim.edit({ tool: 'carve', center: [0, 7, 0], radius: 4 });
    settleLiquid(sim);
    expect(stackAt(sim, 0, 0)).toEqual([near('air', 12.5, 15.5)]);
  });

  test('bubbles away when the roof is breached, but for a film', () => {
    const sim = bell();
    sim.edit({ tool: 'carve', center: [0, 16, 0], to: [0, 31, 0], radius: 1.9 });
    settleLiquid(sim);
    expect(Math.max(...allLayers(sim).map(({ bottom, top }) => top - bottom))).toBeLessThanOrEqual(32);
    expect(cubicMetres(sim, 'air').escaped).toBeGreaterThan(363 - 121 / 8);
    expectBalanced(sim);
  });

  test.each(['air', 'brine'])('like any %s in an endless sea, disperses in the end', (liquid) => {
    const sim = simulate({ terrain: openWater });
    sim.pour({ liquid, at: [20, 0, 0], volume: 30 });
    sim.step(128);
    expect(Math.abs(stackAt(sim, 20, 0)[0][1])).toBeGreaterThan(10);
    expect(settleLiquid(sim)).toBeLessThan(15);
    expect(cubicMetres(sim, liquid)).toMatchObject({ present: 0, escaped: 30 });
  });
});

test.each([400, 1200])('brine poured from %i m above still reaches the floor', (height) => {
  const sim = simulate();
  sim.pour({ liquid: 'brine', at: [0, height, 0], volume: 5 });
  settleLiquid(sim, 200);
  expect(cubicMetres(sim, 'brine').present).toBe(5);
  expect(stackAt(sim, 0, 0)[0][1]).toBe(0.5);
});

describe('lava', () => {
  test('creeps, then sets into about its volume of diggable basalt', () => {
    const sim = scene([shaft(0, 0, 4)]);
    sim.pour({ liquid: 'lava', at: [0, 1, 0], volume: 162 });
    sim.step(64);
    expect(cubicMetres(sim, 'lava').present).toBe(162);
    settleLiquid(sim);
    expect(cubicMetres(sim, 'lava')).toMatchObject({ present: 0, quenched: 162 });
    const hit = sim.raycast([1, 20, 1], [0, -1, 0]);
    expect([hit.point[1], hit.material]).toEqual([expect.closeTo(1.5, 0), 'basalt']);
    sim.undo();
    sim.step();
    expect(sim.density(1, 1, 1)).toBeGreaterThan(0);
    sim.edit({ tool: 'carve', center: [1, 1, 1], radius: 2 });
    sim.step();
    expect(sim.density(1, 1, 1)).toBeLessThan(0);
  });

  test('stays molten under the sky', () => {
    const sim = poured(scene([shaft(0, 0, 4)], { seaLevel: -20 }), 'lava', [0, 1, 0], 162);
    sim.step(64 * 20);
    expect(cubicMetres(sim, 'lava').present).toBe(162);
  });
});

describe('water', () => {
  test('makes a lake above the sea, and joins the sea when let out', () => {
    const sim = poured(scene([shaft(0, 0, 4, 10), shaft(14, 0, 5, -10)], { seaLevel: 0 }), 'water', [0, 20, 0], 243);
    expect(stackAt(sim, 4, 4)).toEqual([near('water', 9.5, 12.5)]);
    sim.edit({ tool: 'carve', center: [3, 10, 0], to: [9, 10, 0], radius: 1.6 });
    settleLiquid(sim);
    expect(cubicMetres(sim, 'water').escaped).toBeGreaterThan(220);
    expectBalanced(sim);
  });

  test('makes a pond inside an air pocket', () => {
    const sim = poured(
      scene([
        [
          [-6, 5, -6],
          [6, 12, 6],
        ],
        [
          [-1, 0, -1],
          [1, 5, 1],
        ],
        [
          [6, -9, 6],
          [6, 5, 6],
        ],
      ]),
      'air',
      [0, 8, 0],
      169 * 8 + 45 + 2,
    );
    poured(sim, 'water', [0, 9, 0], 9);
    expect(stackAt(sim, 1, 1).map(([name]) => name)).toEqual(['water', 'air']);
    expect(cubicMetres(sim, 'water').present + cubicMetres(sim, 'water').escaped).toBeCloseTo(9);
    expect(cubicMetres(sim, 'water').present).toBeGreaterThan(5);
  });
});

describe('together', () => {
  const oil = defineLiquid({ name: 'oil', density: 850 });
  const plugins = [{ name: 'oil', liquids: [oil] }];

  test('fluids layer by density, whatever order they come in', () => {
    const sim = scene(
      [
        [
          [-2, 0, -2],
          [2, 11, 2],
        ],
      ],
      { plugins },
    );
    for (const [liquid, y] of [
      ['air', 1],
      ['oil', 4],
      ['brine', 10],
    ])
      sim.pour({ liquid, at: [0, y, 0], volume: 50 });
    settleLiquid(sim);
    expect(stackAt(sim, 2, -2)).toEqual([near('brine', -0.5, 1.5), near('oil', 7.5, 9.5), near('air', 9.5, 11.5)]);
  });

  test('a plugin’s oil floats on the sea, and outlives the plugin in a save', async () => {
    const sim = scene([shaft(0, 0, 3)], { plugins, seaLevel: 20 });
    sim.pour({ liquid: 'oil', at: [0, 3, 0], volume: 49 });
    sim.step(20);
    const loaded = owned(await loadSimulation(await sim.save(), { terrain: dugOut([shaft(0, 0, 3)]) }));
    settleLiquid(loaded);
    expect(stackAt(loaded, 3, 3)).toEqual([near('oil', 18.5, 19.5)]);
  });
});

describe('rock', () => {
  test('deposited in a pool raises it, and undoing that lowers it', () => {
    const sim = poured(scene([shaft(0, 0, 5)]), 'brine', [0, 3, 0], 121 * 6);
    sim.edit({ tool: 'fill', shape: 'box', center: [0, 2, 0], radius: 2.5 });
    settleLiquid(sim);
    expect(stackAt(sim, 5, 5)).toEqual([near('brine', -0.5, 5.5 + 125 / 121)]);
    sim.undo();
    settleLiquid(sim);
    expect(stackAt(sim, 0, 0)).toEqual([near('brine', -0.5, 5.5)]);
  });

  test('that covers a whole pool squeezes it out on top', () => {
    const sim = poured(scene([shaft(0, 0, 2)]), 'brine', [0, 1, 0], 50);
    sim.edit({ tool: 'fill', shape: 'box', center: [0, 2, 0], radius: 4.5 });
    settleLiquid(sim);
    expect(stackAt(sim, 0, 0)).toEqual([near('brine', 6.5, 8.5)]);
  });

  test('never squeezes a pool through the old roof of its cave', () => {
    const room = (floor, roof) => [
      [-2, floor, -2],
      [2, roof, 2],
    ];
    const sim = poured(scene([room(0, 3), room(6, 40)]), 'brine', [0, 1, 0], 50);
    sim.edit({ tool: 'fill', shape: 'box', center: [0, 2, 0], radius: 4.5 });
    settleLiquid(sim);
    expect(cubicMetres(sim, 'brine')).toMatchObject({ present: 0, buried: 50 });
  });

  test.each([-0.4, 0.4])('a pour at x = %d, by a thin wall, lands on its own side', (x) => {
    const sim = poured(scene([shaft(-3, 0, 2), shaft(3, 0, 2)]), 'brine', [x, 1, 0], 25);
    expect(volumeWhere(sim, (layer) => layer.x * x > 0)).toBe(volumeWhere(sim, () => true));
    expect(cubicMetres(sim, 'brine').present).toBe(25);
  });

  test('buries only what has nowhere to go', () => {
    const sim = poured(
      scene([
        [
          [-2, 0, -2],
          [2, 3, 2],
        ],
      ]),
      'brine',
      [0, 1, 0],
      90,
    );
    sim.edit({ tool: 'fill', shape: 'box', center: [0, 1, 0], radius: 1.5 });
    poured(sim, 'brine', [2, 1, 2], 5);
    poured(sim, 'brine', [0, -20, 0], 7);
    expect(cubicMetres(sim, 'brine')).toEqual({ added: 102, present: 73, buried: 29, escaped: 0, quenched: 0 });
  });
});

describe('distance', () => {
  test('a pour far from the submarine runs until it settles', () => {
    const sim = poured(scene([shaft(5000, 0, 5)]), 'brine', [5000, 20, 0], 121);
    expect(stackAt(sim, 5005, 5)).toEqual([near('brine', -0.5, 0.5)]);
  });

  test('natural liquid waits when left behind, and resumes intact', () => {
    const features = [{ type: 'vent', liquid: 'air', at: [[20, 10, 0]], volume: 6 }];
    const sim = simulate({ terrain: { density: { type: 'plane' }, features }, seaLevel: 60 });
    sim.step(160);
    sim.teleport([1000, 20, 0]);
    sim.step(8);
    const waiting = allLayers(sim);
    sim.step(64 * 12);
    expect([allLayers(sim), sim.stats().awakeCells, cubicMetres(sim, 'air').present]).toEqual([waiting, 0, 6]);
    sim.teleport([0, 20, 0]);
    sim.step(8);
    settleLiquid(sim);
    expect(cubicMetres(sim, 'air').escaped).toBe(6);
  });

  test('liquid at rest is packed away, and woken by an edit', () => {
    const sim = poured(scene([shaft(0, 0, 5)], { spawn: [80, 50, 0] }), 'brine', [0, 3, 0], 242);
    sim.step(64 * 10);
    expect([...fieldOf(sim).tiles.values()].filter(({ columns }) => columns).length).toBe(0);
    sim.edit({ tool: 'carve', shape: 'box', center: [0, -1, 0], size: [11, 1, 11] });
    settleLiquid(sim);
    expect(stackAt(sim, 5, 5)).toEqual([near('brine', -1.5, 0.5)]);
  });
});

test('a save in mid-flow goes on as if never made, and the whole replays', async () => {
  const sim = simulate({ terrain: 'classic', spawn: [0, 50, 0] });
  for (const liquid of ['brine', 'lava', 'air'])
    sim.pour({ liquid, at: sim.raycast([9, 60, 9], [0, -1, 0]).point, volume: 120 });
  for (const ticks of [1, 2, 3, 50, 700, 101]) {
    sim.step(ticks);
    const loaded = owned(await loadSimulation(await sim.save()));
    for (const each of [sim, loaded]) each.step(37);
    expect([loaded.hash(), allLayers(loaded)]).toEqual([sim.hash(), allLayers(sim)]);
  }
  expect((await replay(await sim.recording())).matches).toBe(true);
});

describe('the submarine', () => {
  test('floats up out of brine, but can force its way down', () => {
    const sim = poured(scene([shaft(0, 0, 6)]), 'brine', [0, 3, 0], 169 * 12);
    sim.teleport([0, 3, 0]);
    sim.step(64 * 20);
    expect(sim.submarine.position[1]).toBeGreaterThan(11.5);
    sim.control({ lift: -1 });
    sim.runUntil(() => sim.submarine.position[1] < 3, { maxTicks: 640 });
  });

  test('falls through an air pocket, and from the sky', () => {
    const sim = poured(
      scene(
        [
          [
            [-5, 0, -5],
            [5, 24, 5],
          ],
        ],
        { seaLevel: 40 },
      ),
      'air',
      [0, 20, 0],
      121 * 15,
    );
    expect(sim.submarine.position[1]).toBeLessThan(49);
    sim.teleport([0, 21, 0]);
    sim.runUntil(() => sim.submarine.position[1] < 10, { maxTicks: 128 });
  });

  test('is pushed off by lava', () => {
    const sim = scene([shaft(0, 0, 4)], { spawn: [0, 5, 0] });
    sim.pour({ liquid: 'lava', at: [0, 0, 0], volume: 81 });
    sim.control({ lift: -0.5 });
    sim.step(64 * 8);
    expect(sim.submarine.position[1]).toBeGreaterThan(0.5 + 1.6 + 1);
  });

  test.each(['hills', 'terraces'])('spawns in the sea of %s with a sea level', (terrain) => {
    for (const seed of [0, 1, 2])
      expect(simulate({ terrain, seed, seaLevel: 0, spawn: undefined }).submarine.position[1]).toBeLessThan(0);
  });
});

test.each([0, 2, 7, 370, 1012])('the ocean of seed %i has brine, air and lava near its spawn', (seed) => {
  const sim = simulate({ terrain: 'ocean', seed, spawn: undefined });
  sim.step(256);
  expect([sim.liquidAt(-36, -40, -62)?.liquid, sim.liquidAt(44, -27, -58)?.liquid]).toEqual(['brine', 'air']);
  sim.teleport([-4, -20, -70]);
  sim.step(256);
  expect(sim.ledger('lava').present).toBeGreaterThan(255);
  expectBalanced(sim);
});

test.each([
  [{ liquid: 'brien' }, /pour: liquid is "brien"; expected one of water, air, brine, lava/],
  [{ volume: 0 }, 'volume is 0; expected a number above 0 and at most 262144'],
  [{ volume: 1e9 }, 'volume is 1000000000'],
  [{ at: [0, NaN, 0] }, 'at[1] is NaN'],
])('a pour of %j is refused', (fields, message) => {
  expect(() => simulate().pour({ liquid: 'brine', at: [0, 5, 0], volume: 1, ...fields })).toThrow(message);
});
