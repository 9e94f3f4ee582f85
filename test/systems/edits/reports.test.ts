import { describe, expect, test } from 'vitest';
import { edit, events, loadSimulation, TerrainEdited } from '../../../app/index.js';
import { seededRandom } from '../../../src/math/random.js';
import { owned, simulate } from '../../support/worlds.js';

const ball = (radius) => (4 / 3) * Math.PI * radius ** 3;
const sum = (amounts: Record<string, number>) => Object.values(amounts).reduce((total, each) => total + each, 0);
const expectWithin = (found, truth, share = 0.02) => expect(Math.abs(found / truth - 1)).toBeLessThan(share);
const level = (options = {}) => simulate({ terrain: (_x, y) => -y, spawn: [0, 200, 0], ...options });
const heard = (sim, ticks = 1) =>
  Array.from({ length: ticks }).flatMap(() => (sim.step(), events(sim.world, TerrainEdited)));

function total(changes) {
  const [removed, added] = [{}, {}];
  for (const change of changes) {
    for (const [name, amount] of Object.entries(change.removed)) removed[name] = (removed[name] ?? 0) + amount;
    for (const [name, amount] of Object.entries(change.added)) added[name] = (added[name] ?? 0) + amount;
  }
  return { removed, added };
}
const opposite = ({ removed, added }) => ({ removed: added, added: removed });

/** `materialAt` at one point in each half-metre cube, as cubic metres. */
function census(sim, center, reach) {
  const [random, amounts] = [seededRandom(1, 'census'), {}];
  for (let z = -reach; z < reach; z += 0.5)
    for (let y = -reach; y < reach; y += 0.5)
      for (let x = -reach; x < reach; x += 0.5) {
        const name = sim.materialAt(...[x, y, z].map((part, axis) => center[axis] + part + random() / 2));
        if (name) amounts[name] = (amounts[name] ?? 0) + 1 / 8;
      }
  return amounts;
}

describe('volumes match the geometry', () => {
  test.each([0, 0.3, 0.5])('of balls, boxes and capsules, %f m off the lattice', (shift) => {
    const { world } = level();
    let x = 0;
    const at = (y) => [(x += 40) + shift, y + shift, shift];
    for (const [shape, truth] of [
      [{ radius: 5 }, ball(5)],
      [{ radius: 13 }, ball(13)],
      [{ shape: 'box', radius: 5 }, 1000],
      [{ shape: 'box', size: [10, 12, 20], rotation: [0.7, 0.4, 1.1] }, 2400],
      [{ shape: 'capsule', radius: 5, axis: [6, 0, 8] }, ball(5) + Math.PI * 250],
    ]) {
      const carved = edit(world, { tool: 'carve', center: at(-40), ...shape });
      expect(carved.added).toEqual({});
      expectWithin(carved.removed.rock, truth);
      const filled = edit(world, { tool: 'fill', center: at(40), material: 'gold', ...shape });
      expect(filled).toMatchObject({ removed: {}, added: { gold: expect.any(Number) } });
      expect(Object.keys({ ...filled.removed, ...filled.added })).toEqual(['gold']);
      expectWithin(filled.added.gold, truth);
      for (const tool of ['paint', 'fill']) {
        const { removed, added } = edit(world, { tool, center: at(-40), material: 'gold', ...shape });
        expect(removed).toEqual({ rock: added.gold });
        expectWithin(added.gold, truth);
        const dug = edit(world, { tool: 'carve', center: [x + shift, shift - 40, shift], ...shape });
        expectWithin(dug.removed.gold, truth);
        expect(dug.added).toEqual({});
      }
    }
  });

  test.each([0.01, 1, 1.4, 300])('of a carve that is half in tilted ground whose field has a slope of %f', (slope) => {
    const { world } = level({ terrain: (x, y, z) => slope * (0.3 * x - 0.2 * z - y) });
    expectWithin(edit(world, { tool: 'carve', center: [0, 0, 0], radius: 5 }).removed.rock, ball(5) / 2);
    expectWithin(edit(world, { tool: 'fill', center: [41, 12.3, 0], radius: 5 }).added.rock, ball(5) / 2);
  });

  test('of a carve that overlaps another, and a repeat yields nothing', () => {
    const { world } = level();
    edit(world, { tool: 'carve', center: [0, -40, 0], radius: 6 });
    const lens = (Math.PI * (4 * 6 + 5) * (12 - 5) ** 2) / 12;
    expectWithin(edit(world, { tool: 'carve', center: [3, -40, 4], radius: 6 }).removed.rock, ball(6) - lens);
    const { removed, added } = edit(world, { tool: 'carve', center: [3, -40, 4], radius: 6 });
    expect([removed, added]).toEqual([{}, {}]);
  });

  test.each([0, 0.3])('of a bed that the recipe places, %f m off the lattice', (shift) => {
    const where = { type: 'strata', period: 100, thickness: 3, height: -40 + shift };
    const terrain = { density: 10, materials: [{ material: 'iron', where }] };
    const { removed } = edit(simulate({ terrain, spawn: [0, 200, 0] }).world, {
      tool: 'carve',
      center: [0, -40 + shift, 0],
      radius: 6,
    });
    const slab = Math.PI * (36 * 3 - 3 ** 3 / 12);
    expectWithin(removed.iron, slab);
    expectWithin(removed.rock, ball(6) - slab);
  });
});

test.each(['ocean', 'classic', 'hills', 'terraces', 'planet'])(
  'in %s, reports agree with a count of materialAt',
  (terrain) => {
    const sim = simulate({ terrain, seed: 3 });
    const { position } = sim.submarine;
    const hit = [[0, -1, 0], [1, -1, 0], position.map((part) => -part)]
      .map((way) => sim.raycast(position, way))
      .find(Boolean);
    const center = hit.point.map((part, axis) => part - 3 * hit.normal[axis]);
    sim.teleport([5000, 300, 0]);
    sim.step();
    let before = census(sim, center, 9);
    for (const request of [
      { tool: 'carve', radius: 6 },
      { tool: 'fill', radius: 7, material: 'chalk' },
    ]) {
      const { removed, added } = edit(sim.world, { ...request, center });
      const after = census(sim, center, 9);
      for (const name of Object.keys({ ...before, ...after, ...removed, ...added })) {
        const error = (after[name] ?? 0) - (before[name] ?? 0) - (added[name] ?? 0) + (removed[name] ?? 0);
        expect(Math.abs(error) / Math.max(sum(removed), sum(added)), name).toBeLessThan(0.02);
      }
      before = after;
    }
  },
);

test.each([{ tool: 'carve', softness: 0.5 }, { tool: 'fill', softness: 0.5 }, { tool: 'flatten' }, { tool: 'smooth' }])(
  'a soft tool reports the change in the density: %o',
  (brush) => {
    const sim = level();
    edit(sim.world, { tool: 'fill', center: [0.5, 0, 0.5], radius: 6 });
    const count = () => {
      const random = seededRandom(2, 'count');
      const [near, step] = [() => random() / 4, 0.25];
      let rock = 0;
      for (let z = -9; z < 9; z += step)
        for (let y = -3; y < 7; y += step)
          for (let x = -9; x < 9; x += step)
            rock += sim.density(x + near(), y + near(), z + near()) >= 0 ? step ** 3 : 0;
      return rock;
    };
    const before = count();
    const { removed, added } = edit(sim.world, { ...brush, center: [0, 1, 0], radius: 8 });
    const change = count() - before;
    // Smoothing takes a few cubic metres off the edges, where any two measures of a surface differ most.
    expect(Math.abs(sum(added) - sum(removed) - change)).toBeLessThan(Math.max(0.02 * Math.abs(change), 1.5));
    expect(sum(added) + sum(removed)).toBeGreaterThan(5);
  },
);

describe('undo reports the exact opposite', () => {
  const ocean = () => simulate({ terrain: 'ocean', seed: 3 });

  async function expectOpposite(sim, made) {
    const loaded = owned(await loadSimulation(await sim.save()));
    for (const each of [sim, loaded]) {
      each.undo();
      expect(total(heard(each))).toEqual(opposite(made));
      each.redo();
      expect(total(heard(each))).toEqual(made);
    }
    expect(loaded.hash()).toBe(sim.hash());
  }

  test('of the drill, also after a load', async () => {
    const sim = ocean();
    sim.teleport([0, -150, 0]);
    sim.step();
    sim.control({ drill: true, throttle: 1 });
    const changes = heard(sim, 200);
    sim.control({ drill: false, throttle: 0 });
    sim.teleport([0, -2, 300]);
    sim.step();
    const made = total(changes);
    expect(sum(made.removed)).toBeGreaterThan(100);
    expect(made.added).toEqual({});
    await expectOpposite(sim, made);
  });

  test('of a stroke a kilometre long', async () => {
    const sim = ocean();
    for (let n = 0; n < 250; n++)
      sim.edit({ tool: 'carve', center: [4 * n, -200 + n / 7, 0.3 * n], radius: 2.5, continues: n > 0 });
    await expectOpposite(sim, total(heard(sim)));
  });

  test('of a stroke of every tool', async () => {
    const sim = ocean();
    const [random, [x, y, z]] = [seededRandom(4, 'tools'), sim.raycast([60, 0, 60], [0, -1, 0]).point];
    const volume = sim.copy({ min: [x - 4, y - 4, z - 4], max: [x + 4, y + 4, z + 4] });
    for (const brush of [
      ...['carve', 'fill', 'smooth', 'flatten', 'erode', 'paint', 'carve'].map((tool) => ({ tool, radius: 5 })),
      { tool: 'fill', radius: 4, material: 'gold', softness: 0.5 },
      { tool: 'stamp', volume, mode: 'replace', rotation: [1, 2, 3] },
    ])
      sim.edit({ ...brush, center: [x, y, z].map((part) => part + 6 * random()), continues: true });
    await expectOpposite(sim, total(heard(sim)));
  });
});

test('whatever two players and a system do, undoing it all leaves only what the system did', () => {
  const sim = level();
  const players = [sim, sim.addPlayer({ spawn: [0, 100, 0] })];
  const random = seededRandom(5, 'players');
  const pick = (list) => list[Math.floor(random() * list.length)];
  const carve = { tool: 'carve', center: [2, -3, 1], radius: 5 };
  const changes = [];
  for (let n = 0; n < 60; n++) {
    const [tool, center] = [pick(['carve', 'fill', 'paint']), [0, 0, 0].map(() => 10 * random() - 5)];
    if (random() < 0.3) pick(players)[pick(['undo', 'undo', 'redo'])]();
    else
      pick(players).edit({
        tool,
        center,
        radius: 4,
        material: pick(['gold', 'sand', undefined]),
        continues: random() < 0.5,
      });
    changes.push(...heard(sim));
    if (n === 30) changes.push(edit(sim.world, carve));
  }
  for (let n = 0; n < 60; n++) for (const player of players) player.undo();
  const { removed, added } = total([...changes, ...heard(sim)]);
  const net = Object.keys({ ...removed, ...added }).map((name) => [name, removed[name] - added[name]]);
  expect(Object.fromEntries(net)).toEqual({ rock: edit(level().world, carve).removed.rock, gold: 0, sand: 0 });
});

test('a report reads the same at once as after later edits, undos and redos, and the end of the world', async () => {
  const [prompt, late] = [0, 1].map(() => simulate({ seed: 3, terrain: 'ocean', spawn: [0, 60, 0] }));
  const random = seededRandom(4, 'late reports');
  const [readAtOnce, kept] = [[], []];
  for (let n = 0; n < 40; n++) {
    const center = [12 * random(), -50 + 12 * random(), 12 * random()];
    const tool = ['carve', 'fill', 'paint'][n % 3];
    const rewind = random() < 0.3 && (random() < 0.7 ? 'undo' : 'redo');
    for (const sim of [prompt, late]) {
      if (rewind) sim[rewind]();
      else sim.edit({ tool, center, radius: 3, continues: n % 4 === 1, ...(tool !== 'carve' && { material: 'gold' }) });
    }
    readAtOnce.push(...structuredClone(heard(prompt)));
    kept.push(...heard(late));
  }
  await late.dispose();
  expect(kept.filter(({ cause }) => cause === 'undo').length).toBeGreaterThan(3);
  expect(structuredClone(kept.toReversed()).toReversed()).toEqual(readAtOnce);
  expect(sum(total(kept).removed)).toBeGreaterThan(100);
});

test('undoing a stroke of thousands of edits, and the one before it, gives back what each took', () => {
  const sim = simulate({ terrain: { density: { type: 'plane' } }, spawn: [0, 200, 0] });
  sim.edit({ tool: 'carve', center: [0, -20, 30], radius: 4 });
  for (let n = 0; n < 2100; n++) sim.edit({ tool: 'carve', center: [n, -20, 0], radius: 1.5, continues: n > 0 });
  const [first, ...tunnel] = heard(sim);
  sim.undo();
  sim.undo();
  expect(heard(sim).map(opposite)).toEqual([total(tunnel), total([first])]);
});
