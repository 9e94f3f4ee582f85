import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  AllowEdit,
  defineSystem,
  edit,
  events,
  loadSimulation,
  onHook,
  replay,
  resource,
  rockfall,
  RockLoosened,
  RockSettled,
  spawnBody,
  TerrainEdited,
} from '../../../app/index.js';
import { playerOf } from '../../../components/player.js';
import { LooseRock } from '../../../components/rockfall.js';
import { Edits, Ground } from '../../../components/terrain.js';
import { MAX_EDIT_BYTES } from '../../../src/edits/capacity.js';
import { gridWithin } from '../../../src/terrain/grid.js';
import { colliderOf } from '../../../systems/submarine/place-submarine.js';
import { owned, simulate } from '../../support/worlds.js';

/** A floor at y = 0.25, and a roof from y = 30.25 up. */
const cave = {
  density: {
    type: 'union',
    of: [
      { type: 'plane', height: 0.25 },
      { type: 'box', center: [0, 50.25, 0], size: [400, 40, 400] },
    ],
  },
};
const BOX = { min: [-24, -4, -24], max: [24, 34, 24] };

test('cuts that come faster than they are searched do not pile up', () => {
  const { sim } = world();
  const cuts = () => resource(sim.world, LooseRock).cuts;
  // Each is a post that is cut through.
  for (let n = 0; n < 2100; n++) {
    const [x, z] = [4 * (n % 50), 4 * Math.floor(n / 50)];
    edit(sim.world, { tool: 'fill', shape: 'box', center: [x - 100, 2, z - 100], size: [1, 6, 1] });
    edit(sim.world, { tool: 'carve', center: [x - 100, 2, z - 100], radius: 0.6 });
  }
  expect(cuts()).toHaveLength(2048);
  expect(cuts().at(-1).seeds[0][0]).toBeGreaterThan(90);
});

function world({ plugins = [], ...options } = {}) {
  const seen = { edits: [], loosened: [], settled: [] };
  const watch = defineSystem({
    name: 'watch',
    run(each) {
      seen.edits.push(...events(each, TerrainEdited));
      seen.loosened.push(...events(each, RockLoosened));
      seen.settled.push(...events(each, RockSettled));
    },
  });
  const all = [rockfall, { name: 'watcher', systems: [watch] }, ...plugins];
  const sim = simulate({ terrain: cave, spawn: [100, 15, 0], plugins: all, ...options });
  return { sim, seen, reload: async () => owned(await loadSimulation(await sim.save(), { plugins: all })) };
}

const block = (center, size, more = {}) => ({ tool: 'fill', shape: 'box', center, size, ...more });
const gap = (center, size, more = {}) => block(center, size, { tool: 'carve', ...more });

/** A block that hangs from the roof by a neck, with its top at y = 22.5. */
function hang(sim, size = [10, 4, 8], more = {}, [x, z] = [0, 0]) {
  edit(sim.world, block([x, 26, z], [2.6, 10, 2.6]));
  edit(sim.world, block([x, 22.5 - size[1] / 2, z], size, { material: 'gold', ...more }));
}
const cutNeck = (x = 0, z = 0) => gap([x, 26.25, z], [5, 7.5, 5]);

const samplesOf = (sim, box = BOX) => resource(sim.world, Ground).read(gridWithin(box));
const isSame = (a, b) => a.every((value, at) => value === b[at]);
function untilStill(sim, seconds = 30) {
  sim.step(2);
  const isStill = () => sim.stats().bodies === 0 && resource(sim.world, LooseRock).cuts.length === 0;
  sim.runUntil(isStill, { maxTicks: 64 * seconds });
  sim.step(2);
}

/** By brute force: the sizes of the sets of rock samples that do not reach the box's faces. */
function islandsIn(sim, box = BOX) {
  const [samples, [width, height, depth]] = [samplesOf(sim, box), gridWithin(box).size];
  const sizes = [];
  for (let start = 0; start < samples.length; start++) {
    if (samples[start] < 0) continue;
    let isHeld = false;
    const found = [start];
    samples[start] = -1;
    for (const at of found) {
      const place = [at % width, Math.floor(at / width) % height, Math.floor(at / width / height)];
      [1, width, width * height].forEach((step, axis) => {
        for (const way of [-1, 1]) {
          if (place[axis] + way < 0 || place[axis] + way >= [width, height, depth][axis]) isHeld = true;
          else if (samples[at + way * step] >= 0) samples[found[found.push(at + way * step) - 1]] = -1;
        }
      });
    }
    if (!isHeld) sizes.push(found.length);
  }
  return sizes;
}

/** Cubic metres between two heights, by counting points. */
function rockBetween(sim, low, high, reach = 20) {
  let count = 0;
  for (let y = low + 0.2; y < high; y += 0.4) {
    for (let z = -reach; z < reach; z += 0.4)
      for (let x = -reach; x < reach; x += 0.4)
        count += Number(resource(sim.world, Ground).density(x + 0.13, y, z + 0.27) >= 0);
  }
  return count * 0.4 ** 3;
}

const netOf = (edits, material) =>
  edits.reduce((sum, { removed, added }) => sum + (removed[material] ?? 0) - (added[material] ?? 0), 0);

describe('a piece that is cut loose', () => {
  test('leaves nothing behind, falls, and lies on the floor as gold of the same volume', () => {
    const { sim, seen } = world();
    hang(sim);
    sim.edit(cutNeck());
    sim.step(2);
    expect(sim.stats().bodies).toBe(1);
    expect(Math.max(...samplesOf(sim, { min: [-8, 15, -8], max: [8, 22, 8] }))).toBeLessThan(0);
    expect(sim.density(0, 20, 0)).toBeLessThan(-3);
    untilStill(sim);
    expect(sim.materialAt(0, 2, 0)).toBe('gold');
    expect(sim.materialAt(0, -1, 0)).toBe('rock');
    expect(sim.raycast([0, 10, 0], [0, -1, 0], 20).point[1]).toBeCloseTo(4.25, 0.5);
    expect(Math.abs(rockBetween(sim, 0.25, 12) / 320 - 1)).toBeLessThan(0.05);
    expect(islandsIn(sim)).toEqual([]);
    expect(seen.settled.map(({ entity }) => entity)).toEqual(seen.loosened.map(({ entity }) => entity));
  });

  test('moves no other surface as it goes', async () => {
    const [{ sim }, plain] = [world(), simulate({ terrain: cave, spawn: [100, 15, 0] })];
    for (const each of [sim, plain]) {
      hang(each);
      edit(each.world, block([8, 22, 0], [3.4, 20, 12]));
      each.edit(gap([0, 23.5, 0], [5, 2, 5]));
      each.step();
    }
    expect(sim.stats().bodies).toBe(1);
    for (const [from, way] of [
      [
        [5.6, 20.3, 0.4],
        [1, 0, 0],
      ],
      [
        [0.3, 23.4, 0.2],
        [0, 1, 0],
      ],
    ])
      expect(sim.raycast(from, way, 9).distance).toBe(plain.raycast(from, way, 9).distance);
  });

  test.each([
    ['a small block', [2.4, 2.4, 2.4], [0.3, 0.4, 0.2]],
    ['a thin plate', [12, 1.6, 9], [0.5, 0.1, 0.15]],
    ['a beam', [3, 3, 20], [1, 0.2, 0.6]],
  ])('keeps its volume on rough ground, and is joined to it: %s', (_, size, rotation) => {
    const { sim, seen } = world();
    for (let n = 0; n < 9; n++)
      edit(sim.world, { tool: 'fill', center: [5 * (n % 3) - 4, 0, 2 * n - 8], radius: 2 + (n % 2) });
    const before = rockBetween(sim, 0, 12);
    hang(sim, size, { rotation });
    const hanging = rockBetween(sim, 13, 24);
    sim.edit(gap([0, 27, 0], [5, 6, 5]));
    untilStill(sim);
    expect(seen.settled).toHaveLength(1);
    const { cubicMetres } = seen.loosened[0];
    expect(Math.abs(seen.settled[0].cubicMetres / cubicMetres - 1)).toBeLessThan(0.05);
    expect(Math.abs((rockBetween(sim, 0, 12) - before) / hanging - 1)).toBeLessThan(0.05);
    expect(islandsIn(sim)).toEqual([]);
  });

  test.each([
    [32, 1],
    [34, 0],
  ])('falls if it is up to 32 m across (%i m)', (width, bodies) => {
    const { sim } = world();
    hang(sim, [width + 0.5, 3, 4]);
    sim.edit(cutNeck());
    sim.step(4);
    expect(sim.stats().bodies).toBe(bodies);
  });

  test('falls when an edit that spans many grids cuts it', () => {
    const { sim } = world();
    hang(sim);
    edit(sim.world, block([20, 23, 20], [6, 6, 6]));
    // The neck's two ends are in different grids, and the floating block is only trimmed.
    sim.edit(gap([0, 26, 0], [90, 5, 90], { rotation: [0, 0, 0.001] }));
    untilStill(sim);
    expect(sim.materialAt(0, 2, 0)).toBe('gold');
    expect(sim.density(20, 21, 20)).toBeGreaterThan(0);
  });

  test.each([[[24, 20, 16]], [[16, 20, 24]], [[24, 22, 20]]])(
    'falls whole when it is cut several times in one tick, at %j',
    (heights) => {
      const { sim } = world();
      edit(sim.world, block([0, 21, 0], [4.5, 20, 4.5]));
      for (const y of heights) sim.edit(gap([0, y, 0], [8, 1.5, 8]));
      sim.step(8);
      expect(islandsIn(sim)).toEqual([]);
    },
  );

  test('crumbles if it is small', () => {
    const { sim, seen } = world();
    edit(sim.world, block([0, 26, 0], [1.2, 10, 1.2]));
    sim.edit(gap([0, 26, 0], [4, 5, 4]));
    sim.step(3);
    expect([sim.stats().bodies, seen.loosened.length, seen.loosened[0].entity]).toEqual([0, 1, undefined]);
    expect(islandsIn(sim)).toEqual([]);
  });

  test('is set where it is after a minute of falling', () => {
    const { sim, seen } = world({ terrain: { density: cave.density.of[1] } });
    hang(sim);
    sim.edit(cutNeck());
    untilStill(sim, 62);
    expect(seen.settled[0].center[1]).toBeLessThan(-200);
    expect(sim.materialAt(...seen.settled[0].center)).toBe('gold');
  });

  test('waits its turn behind 32 others', () => {
    const { sim, seen } = world();
    for (let n = 0; n < 36; n++) hang(sim, [3, 3, 3], {}, [7 * (n % 6) - 18, 7 * Math.floor(n / 6) - 18]);
    sim.edit(gap([0, 26.25, 0], [48, 7.5, 48]));
    sim.step(100);
    expect(sim.stats().bodies).toBe(32);
    untilStill(sim);
    expect([seen.settled.length, islandsIn(sim)]).toEqual([36, []]);
  });
});

test('random carves through a frame of beams leave nothing hanging, and undo restores every sample', () => {
  const place = fc.tuple(...[7, 12, 7].map((most) => fc.integer({ min: -most, max: most })));
  const carve = fc.record({ place, radius: fc.constantFrom(2, 3.5, 5), ticks: fc.constantFrom(0, 0, 1, 30) });
  fc.assert(
    fc.property(fc.array(carve, { minLength: 8, maxLength: 8 }), (carves) => {
      const { sim, seen } = world();
      edit(sim.world, block([0, 18, 0], [2.5, 26, 2.5]));
      for (const y of [8, 16, 24])
        edit(sim.world, block([0, y, 0], [16, 2.2, 2.2], { rotation: [y, 0, 0], material: 'gold' }));
      sim.step(2);
      const [before, first] = [samplesOf(sim), seen.edits.length];
      for (const {
        place: [x, y, z],
        radius,
        ticks,
      } of carves) {
        sim.edit({ tool: 'carve', center: [x / 2, y + 17, z / 2], radius });
        sim.step(ticks);
      }
      untilStill(sim);
      expect(islandsIn(sim)).toEqual([]);
      for (let n = 0; n < carves.length; n++) sim.undo();
      sim.step(3);
      expect(isSame(samplesOf(sim), before)).toBe(true);
      for (const material of ['gold', 'rock']) expect(netOf(seen.edits.slice(first), material)).toBe(0);
    }),
    {
      seed: Number(process.env.HADAL_MONKEY_SEED ?? 3),
      numRuns: Number(process.env.HADAL_MONKEY_RUNS ?? 5),
      endOnFailure: true,
    },
  );
}, 600_000);

test('a platform in open water stays when it is drilled, trimmed and cut in two', () => {
  const { sim, seen } = world();
  sim.edit(block([0, 15, 0], [20, 2, 20]));
  sim.edit({ tool: 'carve', center: [5, 15, 5], radius: 3 });
  sim.edit(gap([10, 15, 0], [4, 8, 30]));
  sim.edit(gap([-2, 15, 0], [3, 8, 30]));
  untilStill(sim);
  expect([seen.loosened, islandsIn(sim).length]).toEqual([[], 2]);
});

describe('undo', () => {
  test.each([0, 40, 640])(
    'puts everything back %i ticks after the cut, and redo goes on, across loads',
    async (ticks) => {
      const [{ sim, reload }, steady] = [world(), world().sim];
      for (const each of [sim, steady]) hang(each);
      const before = samplesOf(sim);
      for (const each of [sim, steady]) each.edit(cutNeck());
      untilStill(steady);
      sim.step(ticks);
      const loaded = await reload();
      for (const each of [sim, loaded]) {
        each.undo();
        each.step(5);
        expect([each.stats().bodies, isSame(samplesOf(each), before), each.materialAt(0, 20, 0)]).toEqual([
          0,
          true,
          'gold',
        ]);
      }
      const again = await reload();
      for (const each of [sim, loaded, again]) {
        each.redo();
        each.step(640);
        expect(each.hash()).toBe(sim.hash());
      }
      expect([sim.stats().bodies, sim.stats().undoDepth, sim.materialAt(0, 2, 0)]).toEqual([0, 1, 'gold']);
      expect(rockBetween(sim, 0.25, 25)).toBeCloseTo(rockBetween(steady, 0.25, 25), -1);
    },
  );

  test('keeps later strokes, the redo stack and other players apart from a fall', () => {
    const { sim } = world();
    const second = sim.addPlayer({ spawn: [100, 15, 20] });
    hang(sim);
    sim.edit(cutNeck());
    sim.step(10);
    sim.edit(block([20, 10, 0], [3, 3, 3]));
    second.edit(block([-20, 10, 0], [3, 3, 3]));
    sim.undo();
    untilStill(sim);
    const rock = () =>
      [
        [0, 20],
        [0, 2],
        [20, 10],
        [-20, 10],
      ].map(([x, y]) => sim.density(x, y, 0) > 0);
    expect([sim.stats().undoDepth, sim.stats().redoDepth, rock()]).toEqual([1, 1, [false, true, false, true]]);
    second.undo();
    sim.redo();
    sim.step();
    expect(rock()).toEqual([false, true, true, false]);
    sim.undo();
    sim.undo();
    sim.step();
    expect(rock()).toEqual([true, false, false, false]);
  });

  test('forgets a piece once its redo is gone, and never takes back what a system felled', () => {
    const { sim } = world();
    hang(sim);
    sim.edit(cutNeck());
    sim.step(10);
    sim.undo();
    sim.edit(block([20, 10, 0], [3, 3, 3]));
    sim.step(2);
    expect(resource(sim.world, LooseRock)).toEqual({ cuts: [], undone: [] });
    edit(sim.world, cutNeck());
    sim.step(10);
    sim.undo();
    untilStill(sim);
    expect(sim.materialAt(0, 2, 0)).toBe('gold');
  });
});

test('mining a piece after it has fallen yields exactly the ore that was put there', async () => {
  const { sim, seen } = world();
  hang(sim, [7, 3, 5], { rotation: [0.4, 0.3, 0.2] });
  sim.edit(gap([0, 27, 0], [5, 6, 5]));
  untilStill(sim);
  sim.edit(gap([0, 12, 0], [40, 34, 40]));
  untilStill(sim);
  expect([seen.settled.length, netOf(seen.edits, 'gold')]).toEqual([1, 0]);
});

test('a recording of a fall replays', async () => {
  const sim = simulate({ terrain: cave, plugins: [rockfall], spawn: [100, 15, 0] });
  sim.edit(block([0, 22, 0], [4, 20, 4]));
  sim.edit(cutNeck());
  untilStill(sim);
  expect(await replay(await sim.recording())).toMatchObject({ matches: true, hash: sim.hash() });
});

describe('where its edit is refused', () => {
  const protecting = (isProtected) => ({
    name: 'claims',
    hooks: [onHook(AllowEdit, (_, { cause, bounds }) => cause !== 'rockfall' || !isProtected(bounds))],
  });

  test('a piece does not break off', () => {
    const { sim } = world({ plugins: [protecting(() => true)] });
    hang(sim);
    sim.edit(cutNeck());
    untilStill(sim);
    expect(sim.materialAt(0, 20, 0)).toBe('gold');
  });

  test('a piece lies as a body, until the ground is free or the log has room', () => {
    let isClaimed = true;
    const { sim } = world({ plugins: [protecting(({ min }) => isClaimed && min[1] < 1)] });
    hang(sim);
    sim.edit(cutNeck());
    sim.step(64 * 8);
    expect([sim.stats().bodies, sim.materialAt(0, 2, 0)]).toEqual([1, undefined]);
    isClaimed = false;
    resource(sim.world, Edits).volumeBytes += MAX_EDIT_BYTES;
    sim.step(64 * 8);
    expect(sim.stats().bodies).toBe(1);
    resource(sim.world, Edits).volumeBytes -= MAX_EDIT_BYTES;
    untilStill(sim);
    expect(sim.materialAt(0, 2, 0)).toBe('gold');
  });
});

test('a piece that rock is filled over does not sink through it', () => {
  const { sim, seen } = world();
  hang(sim);
  sim.edit(cutNeck());
  sim.step(64);
  sim.edit(block([0, 10, 0], [30, 22, 30]));
  untilStill(sim);
  expect(seen.settled[0].center[1]).toBeGreaterThan(20);
  expect(Math.abs(seen.settled[0].cubicMetres / seen.loosened[0].cubicMetres - 1)).toBeLessThan(0.05);
});

test('a piece that lies on a crate stays a body', () => {
  const { sim } = world();
  spawnBody(sim.world, { shape: 'box', size: [12, 4, 12], at: [0, 2.3, 0] });
  hang(sim);
  sim.edit(cutNeck());
  sim.step(64 * 10);
  expect(sim.stats().bodies).toBe(2);
});

test.each([0, 3, 6])('a submarine %i m from the middle of a falling slab gets away', (x) => {
  const { sim } = world({ spawn: [x, 8, 0] });
  hang(sim, [14, 3, 14]);
  sim.edit(cutNeck());
  untilStill(sim);
  expect(colliderOf(sim.world, playerOf(sim.world)).fits(sim.submarine.position)).toBe(true);
  expect(islandsIn(sim)).toEqual([]);
  const ways = Array.from({ length: 16 }, (_, n) => [Math.cos(n * 0.4), 0.02, Math.sin(n * 0.4)]);
  expect([...ways, [0, 1, 0]].some((way) => !sim.raycast(sim.submarine.position, way, 16))).toBe(true);
});

test('a fallen block dams brine in a trench', () => {
  const reach = (isDammed) => {
    const { sim } = world();
    edit(sim.world, gap([0, 0, 0], [40, 8.5, 6.6]));
    hang(sim, [5, 6, 6.2]);
    if (isDammed) sim.edit(cutNeck());
    untilStill(sim);
    sim.pour({ liquid: 'brine', at: [-12, -2, 0], volume: 150 });
    sim.step(64 * 6);
    return [sim.liquidAt(-12, -4.2, 0), sim.liquidAt(8, -4.2, 0)].map((liquid) => liquid?.liquid === 'brine');
  };
  expect([reach(false), reach(true)]).toEqual([
    [true, true],
    [true, false],
  ]);
});
