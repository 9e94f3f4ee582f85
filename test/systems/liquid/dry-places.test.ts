import { describe, expect, test } from 'vitest';
import { replay } from '../../../app/index.js';
import { forEachCell } from '../../../src/math/box.js';
import {
  allLayers,
  cells,
  cubicMetres,
  expectBalanced,
  expectToGoOn,
  settleLiquid,
  stackAt,
} from '../../support/liquids.js';
import { simulate } from '../../support/worlds.js';

/** Cells up to x = 40 and y = 40 are an island. The sea's surface is at 35.5 m. */
const island = { density: { type: 'union', of: [{ type: 'plane' }, { type: 'box', size: [81, 81, 81] }] } };
const SURFACE = 35.5;
const oil = { name: 'oil', liquids: [{ name: 'oil', density: 850 }] };

const coast = () => simulate({ terrain: island, seaLevel: 36, spawn: [70, 20, 0], plugins: [oil] });
const edited = (sim, ...edits) => (edits.forEach((edit) => sim.edit(edit)), settleLiquid(sim, 400), sim);
const poured = (sim, liquid, at, volume) => (sim.pour({ liquid, at, volume }), settleLiquid(sim), sim);
const present = (sim, liquid) => cubicMetres(sim, liquid).present;
const close = (metres) => expect.closeTo(metres, 1);

/** 20 m by 20 m, and 10 m under the sea's surface. */
const QUARRY = cells('carve', [15, 26, -10], [34, 44, 9]);
const quarry = () => edited(coast(), QUARRY);
const CHANNEL = cells('carve', [35, 34, -1], [42, 44, 1]);
const BREACH = cells('carve', [35, 28, -10], [42, 44, 9]);
const DAM = cells('fill', [37, 33, -2], [38, 40, 2]);

/** Cubic metres a second that the sea brings in, over some seconds. */
function inflow(sim, seconds) {
  const before = present(sim, 'water');
  sim.step(64 * seconds);
  return (present(sim, 'water') - before) / seconds;
}

function pumpDry(sim, at, volume = 500) {
  for (let before = Infinity; present(sim, 'water') !== before;) {
    before = present(sim, 'water');
    sim.pump({ at, volume });
    settleLiquid(sim);
  }
}

describe('a shaft on hills', () => {
  function hilltop() {
    const sim = simulate({ terrain: 'hills', seaLevel: 0, spawn: [0, 90, 0] });
    const heightAt = (x, z) => sim.raycast([x, 90, z], [0, -1, 0]).point[1];
    let top = [0, -Infinity, 0];
    for (let x = -200; x <= 200; x += 20) {
      for (let z = -200; z <= 200; z += 20) {
        if (heightAt(x, z) < top[1]) continue;
        const rim = Math.min(...[-7, 7].flatMap((by) => [heightAt(x + by, z), heightAt(x, z + by)]));
        if (rim > top[1]) top = [x, rim, z];
      }
    }
    return { sim, at: (y) => [top[0], y, top[2]] };
  }

  test('is dry, and holds the water that is poured in', () => {
    const { sim, at } = hilltop();
    sim.edit({ tool: 'carve', center: at(40), to: at(-20), radius: 5 });
    sim.step();
    expect([-1, -22].map((y) => sim.liquidAt(...at(y))?.liquid)).toEqual(['air', 'air']);
    poured(sim, 'water', at(5), 2000);
    expect(cubicMetres(sim, 'water')).toMatchObject({ added: 2000, present: 2000 });
    const [x, , z] = at(0);
    const level = stackAt(sim, x, z)[0][2];
    let room = 0;
    forEachCell({ min: [x - 5, -26, z - 5], max: [x + 5, level + 1, z + 5] }, 1, (...cell) => {
      if (sim.density(...cell) < 0) room += Math.max(0, Math.min(1, level - cell[1] + 0.5));
    });
    expect(Math.abs(room - 2000)).toBeLessThan(1);
    expectBalanced(sim);
  });

  test.each([0, 0.6])('is dry when dug a little at a time, with softness %d', (softness) => {
    const { sim, at } = hilltop();
    sim.edit({ tool: 'carve', center: at(40), to: at(6), radius: 3 });
    for (let y = 6; y > -8; y -= 0.25) {
      sim.edit({ tool: 'carve', center: at(y), radius: 3, softness, continues: true });
      sim.step(3);
    }
    settleLiquid(sim);
    expect(sim.liquidAt(...at(-7))?.liquid).toBe('air');
    expect(sim.ledger('water').added).toBe(0);
  });
});

test('the drill’s tunnel from a dry quarry is dry', () => {
  const sim = quarry();
  sim.teleport([25, 28, -6]);
  sim.control({ throttle: 1, drill: true });
  sim.step(64 * 8);
  expect(sim.submarine.position[2]).toBeLessThan(-14);
  expect(sim.liquidAt(...sim.submarine.position)?.liquid).toBe('air');
  expect(sim.ledger('water').added).toBe(0);
});

describe('a sealed room of air', () => {
  const room = (air = 567) =>
    poured(edited(coast(), cells('carve', [26, 10, -4], [34, 16, 4])), 'air', [30, 13, 0], air);

  test('dug larger is a larger dry room', () => {
    const sim = edited(room(), cells('carve', [24, 8, -6], [36, 16, 6]));
    expect(stackAt(sim, 36, 6)).toEqual([['air', 7.5, 16.5]]);
    expect(present(sim, 'air')).toBe(13 * 9 * 13);
  });

  test('with a puddle in it gains no more sea than that', () => {
    const sim = edited(room(567 - 81), cells('carve', [24, 8, -6], [36, 16, 6]));
    expect(present(sim, 'air')).toBe(13 * 9 * 13 - 81);
  });

  test('with a puddle in it loses no water when one edit opens two of its walls', () => {
    const sim = edited(room(567 - 81), cells('carve', [24, 10, -1], [36, 12, 1]));
    expect(present(sim, 'water')).toBe(81);
    expectBalanced(sim);
  });

  test('opened from below keeps its air, as a moon pool does', () => {
    const sim = edited(room(), cells('carve', [29, 4, -1], [42, 6, 1]), cells('carve', [29, 4, -1], [31, 11, 1]));
    expect(stackAt(sim, 30, 0)).toEqual([['air', 9.5, 16.5]]);
    edited(sim, cells('carve', [26, 17, -4], [34, 18, 4]));
    expect(stackAt(sim, 30, 0)).toEqual([['air', 9.5, 18.5]]);
    sim.pump({ at: [30, 12, 0], volume: 100 });
    settleLiquid(sim);
    expect(present(sim, 'air')).toBe(81 * 9);
  });

  test('opened from above floods', () => {
    const sim = edited(room(), cells('carve', [29, 16, -1], [31, 22, 1]), cells('carve', [29, 20, -1], [42, 22, 1]));
    // A film stays under each flat roof.
    expect(present(sim, 'air')).toBeLessThan((81 + 30) / 8);
    expectBalanced(sim);
  });

  test('that is a moon pool floods once a shaft reaches it from the sky', () => {
    const sim = edited(room(), cells('carve', [29, 4, -1], [42, 6, 1]), cells('carve', [29, 4, -1], [31, 11, 1]));
    edited(sim, cells('carve', [26, 16, -4], [34, 44, 4]));
    expect([present(sim, 'air'), present(sim, 'water')]).toEqual([0, 0]);
  });
});

describe('a quarry under sea level', () => {
  const torricelli = (area, head) => 0.6 * area * Math.sqrt(2 * 9.8 * head);
  const weir = (width, head) => (2 / 3) * 0.6 * width * Math.sqrt(2 * 9.8) * head ** 1.5;

  test.each([
    ['a channel', [CHANNEL], weir(3, 2)],
    ['a wide breach', [cells('carve', [35, 33, -8], [42, 44, 7])], weir(16, 3)],
    ['a deep breach', [cells('carve', [35, 30, 0], [42, 44, 1])], weir(2, 6)],
    ['a tunnel', [cells('carve', [35, 29, 0], [42, 30, 1])], torricelli(4, 6)],
    [
      'a hole in its floor',
      [cells('carve', [24, 20, 0], [42, 21, 1]), cells('carve', [24, 20, 0], [25, 26, 1])],
      torricelli(4, 9.7),
    ],
  ])('fills through %s at the rate of hydraulics, and is then sea', async (_name, edits, rate) => {
    const sim = quarry();
    expect(present(sim, 'air')).toBe(4000);
    for (const edit of edits) sim.edit(edit);
    sim.step(128);
    const measured = inflow(sim, 3);
    expect(measured / rate).toBeGreaterThan(0.95);
    expect(measured / rate).toBeLessThan(1.05);
    for (const ticks of [5, 6]) await expectToGoOn(sim, ticks);
    edited(sim, BREACH);
    expect(allLayers(sim)).toEqual([]);
    expect(Math.abs(cubicMetres(sim, 'water').added / 4000 - 1)).toBeLessThan(0.02);
    expectBalanced(sim);
  });

  /** A dry gallery under the seabed, whose ceiling is 0.5 m over `top`. A roof 3 m thick lies on that. */
  function gallery(top) {
    const sim = edited(quarry(), cells('fill', [38, top - 9, -12], [62, top + 3, 12]));
    return edited(sim, cells('carve', [30, top - 7, -9], [34, 30, 9]), cells('carve', [33, top - 7, -9], [59, top, 9]));
  }

  test.each([
    ['small and shallow', 28, 1, []],
    ['2 m square', 28, 2, []],
    ['5 m square', 28, 5, []],
    ['deep', 9, 2, []],
    ['begun from below', 28, 3, [cells('carve', [50, 28, 0], [52, 30, 2])]],
  ])('fills at that rate through a hole in a gallery’s roof that is %s', async (_name, top, width, before) => {
    const sim = edited(gallery(top), ...before);
    sim.edit(cells('carve', [50, top + 1, 0], [49 + width, top + 4, width - 1]));
    sim.step(128);
    const ratio = inflow(sim, 2) / torricelli(width * width, SURFACE - top - 0.5);
    expect(ratio).toBeGreaterThan(0.9);
    expect(ratio).toBeLessThan(1.1);
    await expectToGoOn(sim, 7);
    expectBalanced(sim);
  });

  test('fills through a gallery’s roof until it is sea', () => {
    const sim = edited(gallery(28), cells('carve', [48, 29, -4], [56, 32, 4]));
    expect(sim.liquidAt(32, 35, 0)).toBeUndefined();
    expect(present(sim, 'water')).toBe(0);
  });

  test('fills through a sump that is full of brine, at the rate of the narrower end', async () => {
    const sump = [cells('carve', [24, 18, 0], [25, 26, 1]), cells('carve', [24, 18, 0], [38, 19, 1])];
    const sim = edited(quarry(), ...sump, cells('carve', [37, 18, 0], [38, 28, 1]));
    poured(sim, 'brine', [25, 28, 0], 500);
    sim.pour({ liquid: 'brine', at: [37, 20, 0], volume: 28 });
    edited(sim, cells('carve', [37, 29, 0], [38, 32, 1]));
    sim.edit(cells('carve', [37, 31, 0], [42, 32, 1]));
    sim.step(64 * 20);
    expect(stackAt(sim, 15, 9).map(([name]) => name)).toEqual(['brine', 'water', 'air']);
    await expectToGoOn(sim, 7);
    expect(inflow(sim, 2)).toBeGreaterThan(torricelli(4, 4) / 2);
    expect(inflow(sim, 2)).toBeLessThan(torricelli(4, 9) * 2);
    expect(present(sim, 'brine')).toBe(528);
    expectBalanced(sim);
  });

  test('dammed in mid-flood stays as it is, and can be pumped dry', async () => {
    const sim = quarry();
    sim.edit(CHANNEL);
    sim.step(64 * 20);
    const before = present(sim, 'water');
    edited(sim, DAM);
    // The channel inside the dam drains in too.
    expect(Math.abs(present(sim, 'water') - before)).toBeLessThan(2 * 3 * 2 + 12);
    pumpDry(sim, [25, 30, 0]);
    expect(stackAt(sim, 25, 0)).toEqual([['air', 25.5, SURFACE]]);
    expect(present(sim, 'water')).toBeLessThan(1);
    expect((await replay(await sim.recording(), { plugins: [oil] })).matches).toBe(true);
  });

  test('dammed when full can be pumped dry, and floods again when the dam is undone', () => {
    const sim = edited(quarry(), BREACH);
    sim.pump({ at: [25, 40, 0], volume: 1000 });
    sim.step();
    expect(allLayers(sim)).toEqual([]);
    edited(sim, cells('fill', [35, 27, -11], [38, 40, 10]));
    sim.pump({ at: [25, 40, 0], volume: 1000 });
    settleLiquid(sim);
    expect(stackAt(sim, 15, 9)).toEqual([
      ['water', 25.5, close(33)],
      ['air', close(33), SURFACE],
    ]);
    pumpDry(sim, [25, 40, 0]);
    expect([present(sim, 'water'), present(sim, 'air')]).toEqual([0, 4000]);
    sim.undo();
    settleLiquid(sim, 400);
    expect(allLayers(sim)).toEqual([]);
    expectBalanced(sim);
  });

  test('with a rough floor is pumped dry, puddle by puddle', () => {
    const pits = [18, 24, 30].flatMap((x) => [-6, 0, 5].map((z) => [x, 26, z]));
    const sim = edited(quarry(), ...pits.map((center) => ({ tool: 'carve', center, radius: 2.4 })));
    poured(sim, 'water', [25, 32, 0], 900);
    for (const at of pits) pumpDry(sim, at, 200);
    expect(present(sim, 'water')).toBe(0);
    expectBalanced(sim);
  });

  test.each(['water', 'brine', 'oil', 'lava'])('holds %s under its air, until that is pumped out', (liquid) => {
    const sim = poured(quarry(), liquid, [25, 42, 0], 800);
    expect(stackAt(sim, 25, 0).map(([name]) => name)).toEqual([liquid, 'air']);
    expect([present(sim, liquid), present(sim, 'air')]).toEqual([800, 3200]);
    sim.pump({ at: [25, 40, 0], volume: 900 });
    settleLiquid(sim);
    expect([present(sim, liquid), present(sim, 'air')]).toEqual([0, 4000]);
  });

  test.each(['brine', 'lava'])('floods over the %s in it', (liquid) => {
    const sim = edited(poured(quarry(), liquid, [25, 30, 0], 400), cells('carve', [35, 30, -8], [42, 33, 8]));
    expect([present(sim, 'air'), present(sim, 'water')]).toEqual([0, 0]);
    const { present: left, quenched } = cubicMetres(sim, liquid);
    expect(left + quenched).toBe(400);
  });

  test('floods under the oil in it, and lifts that to the surface', () => {
    const sim = edited(poured(quarry(), 'oil', [25, 30, 0], 400), cells('carve', [35, 26, -8], [42, 26, 8]));
    for (const x of [15, 25, 34]) expect(stackAt(sim, x, 0).filter(([name]) => name !== 'oil')).toEqual([]);
    expect(stackAt(sim, 25, 0).at(-1)[2]).toBeGreaterThanOrEqual(SURFACE);
    expect(present(sim, 'oil')).toBe(400);
  });

  test('keeps what has come in when the channel is undone, and leaves nothing when it is undone itself', () => {
    const sim = quarry();
    sim.edit(CHANNEL);
    sim.step(64 * 10);
    const before = present(sim, 'water');
    sim.undo();
    settleLiquid(sim);
    expect(present(sim, 'water')).toBe(before);
    sim.undo();
    settleLiquid(sim);
    expect(present(sim, 'air')).toBe(0);
    sim.redo();
    settleLiquid(sim);
    expect(stackAt(sim, 25, 0)).toEqual([
      ['water', 25.5, close(25.5 + before / 400)],
      ['air', close(25.5 + before / 400), SURFACE],
    ]);
    expectBalanced(sim);
  });

  test('is sea again, and not dry, when it is undone and redone after the flood', () => {
    const sim = edited(quarry(), BREACH);
    for (const way of ['undo', 'undo', 'redo', 'redo']) {
      sim[way]();
      settleLiquid(sim, 400);
    }
    expect(allLayers(sim)).toEqual([]);
  });
});
