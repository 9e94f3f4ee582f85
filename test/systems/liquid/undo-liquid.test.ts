import { describe, expect, test } from 'vitest';
import { replay } from '../../../app/index.js';
import { generateMaze } from '../../../app/kernels.js';
import {
  cells,
  cubicMetres,
  expectBalanced,
  expectToGoOn,
  settleLiquid,
  stackAt,
  volumeWhere,
} from '../../support/liquids.js';
import { simulate } from '../../support/worlds.js';

/** The top cells of the ground are at y = 0. */
const ground = (options) => simulate({ spawn: [60, 20, 0], ...options });
const after = (sim, method, ...values) => (sim[method](...values), settleLiquid(sim, 300), sim);
const inPit = ({ x, z, top }) => Math.abs(x - 0.5) < 5 && Math.abs(z - 0.5) < 5 && top <= 255;

/** 400 cubic metres in a pit that is 10 m by 10 m, and 6 m deep. */
function pool(liquid = 'brine', options) {
  const sim = after(ground(options), 'edit', cells('carve', [-4, -5, -4], [5, 2, 5]));
  return after(sim, 'pour', { liquid, at: [0, -3, 0], volume: 400 });
}
const LID = cells('fill', [-6, -7, -6], [7, 3, 7]);

function expectFull(sim, liquid = 'brine') {
  expect(cubicMetres(sim, liquid)).toEqual({ added: 400, present: 400, escaped: 0, quenched: 0, buried: 0 });
  expect(stackAt(sim, 5, 5)[0]).toEqual([liquid, -5.5, expect.closeTo(-1.5, 1)]);
}

describe.each([
  ['brine', 'under the sea', undefined],
  ['brine', 'on land', -30],
  ['water', 'on land', -30],
  ['water', 'in a dry pit', 1],
])('a pool of %s %s comes back', (liquid, _place, seaLevel) => {
  const covers = {
    'a fill': (sim) => sim.edit(LID),
    'a fill of its lower half': (sim) => sim.edit(cells('fill', [-6, -7, -6], [7, -4, 7])),
    'a stroke of many edits': (sim) => {
      for (let x = -5; x <= 6; x++) {
        sim.edit({ ...cells('fill', [x, -7, -6], [x + 1, 1, 7]), continues: x > -5 });
        sim.step(9);
      }
    },
    'a stamp': (sim) =>
      sim.edit({ tool: 'stamp', volume: sim.copy({ min: [20, -20, 0], max: [34, -10, 14] }), center: [0, -3, 0] }),
    'a building': (sim) => sim.placeBuilding({ at: [0, -4, 0], ...generateMaze({ columns: 1, rows: 1 }), tileSize: 4 }),
  };
  test.each(Object.keys(covers))('when %s over it is undone, after a load too', async (name) => {
    const sim = pool(liquid, { seaLevel });
    covers[name](sim);
    settleLiquid(sim);
    sim.undo();
    const loaded = await expectToGoOn(sim, 20);
    expectFull(after(loaded, 'step'), liquid);
    after(after(loaded, 'redo'), 'undo');
    expectFull(loaded, liquid);
    expectBalanced(loaded);
  });
});

test('a pool comes back when the fill is undone at once, and the whole replays', async () => {
  const sim = pool();
  for (const ticks of [0, 1, 2, 7, 30]) {
    sim.edit(LID);
    sim.step(ticks);
    expectFull(after(sim, 'undo'));
  }
  expect((await replay(await sim.recording())).matches).toBe(true);
});

test('a room’s air comes back when its digging is undone and redone', async () => {
  const sim = after(ground(), 'edit', cells('carve', [-4, -16, -4], [4, -10, 4]));
  after(after(sim, 'pour', { liquid: 'air', at: [0, -13, 0], volume: 567 }), 'undo');
  expect(cubicMetres(sim, 'air').buried).toBe(567);
  const loaded = after(await expectToGoOn(sim, 1), 'redo');
  expect(cubicMetres(loaded, 'air')).toMatchObject({ added: 567, present: 567, buried: 0 });
});

test('air that a fill pushed out of a bell comes back from the sky', () => {
  const sim = ground({ seaLevel: 30 });
  after(sim, 'edit', cells('fill', [-4, 5, -4], [4, 10, 4]));
  after(sim, 'edit', cells('carve', [-3, 4, -3], [3, 8, 3]));
  after(sim, 'pour', { liquid: 'air', at: [0, 7, 0], volume: 147 });
  after(sim, 'edit', cells('fill', [-4, 5, -4], [4, 10, 4]));
  expect(cubicMetres(sim, 'air').escaped).toBeGreaterThan(130);
  after(sim, 'undo');
  expect(stackAt(sim, 3, 3)).toEqual([['air', expect.closeTo(5.5, 1), 8.5]]);
  expectBalanced(sim);
});

test('an undo takes what ran off, and leaves alone a pool that was poured meanwhile', () => {
  const sim = pool();
  after(sim, 'edit', LID);
  const other = sim.addPlayer({ spawn: [60, 20, 20] });
  other.edit(cells('fill', [9, 1, -3], [15, 6, 3]));
  other.edit(cells('carve', [10, 4, -2], [14, 8, 2]));
  after(sim, 'pour', { liquid: 'brine', at: [12, 5, 0], volume: 50 });
  const inTank = () =>
    volumeWhere(sim, ({ x, z, bottom }) => x >= 10 && x <= 14 && Math.abs(z) <= 2 && bottom === 1020);
  expect(inTank()).toBe(50);
  after(sim, 'undo');
  expect(volumeWhere(sim, inPit)).toBeGreaterThan(399);
  expect(inTank()).toBeGreaterThan(49);
});

test.each([
  [1, 2],
  [2, 1],
])('two players fill half a pool each, and undo in the order %i, %i', (...order) => {
  const sim = pool();
  sim.addPlayer({ spawn: [60, 20, 20] });
  after(sim, 'edit', cells('fill', [-6, -7, -6], [2, 1, 7]));
  sim.player(2).edit(cells('fill', [-1, -7, -6], [7, 1, 7]));
  settleLiquid(sim);
  for (const id of order) {
    sim.player(id).undo();
    settleLiquid(sim);
  }
  expectFull(sim);
});

test('lava that was pushed out and has set is not given back twice', () => {
  const sim = after(ground(), 'edit', cells('carve', [-4, -5, -4], [5, 2, 5]));
  sim.pour({ liquid: 'lava', at: [0, -3, 0], volume: 200 });
  sim.step(200);
  after(after(sim, 'edit', LID), 'undo');
  expect(cubicMetres(sim, 'lava')).toMatchObject({ added: 200, present: 0, quenched: 200 });
});

test('what was pumped away stays away', () => {
  const sim = after(pool(), 'edit', cells('fill', [-6, -7, -6], [0, -4, 7]));
  after(after(sim, 'pump', { at: [3, 0, 0], volume: 400 }), 'undo');
  expect(cubicMetres(sim, 'brine').present).toBe(0);
});

test('basalt that set on a tray stays when the tray is undone', () => {
  const sim = ground();
  sim.edit(cells('fill', [-4, 10, -4], [4, 14, 4]));
  sim.edit({ ...cells('carve', [-3, 12, -3], [3, 16, 3]), continues: true });
  after(sim, 'pour', { liquid: 'lava', at: [0, 13, 0], volume: 98 });
  const before = sim.raycast([0, 30, 0], [0, -1, 0]);
  after(sim, 'undo');
  expect(sim.density(4, 10, 4)).toBeLessThan(0);
  expect(sim.raycast([0, 30, 0], [0, -1, 0])).toMatchObject({ material: 'basalt', point: before.point });
});
