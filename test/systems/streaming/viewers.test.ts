import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  attach,
  despawn,
  loadSimulation,
  query,
  replay,
  resource,
  setPosition,
  spawn,
  store,
  Streaming,
  Transform,
  Viewer,
} from '../../../app/index.js';
import { eulerNumber, signedVolume, unpairedEdges, weld } from '../../../app/testing/index.js';
import { distanceToBox, overlaps } from '../../../src/math/box.js';
import { cracksIn, expectSoundLayout, levelsOf, shownNodes, watchConcealed } from '../../support/chunks.js';
import { drain, fingerprints, holdReplies, openWater, owned, settle, simulate } from '../../support/worlds.js';

const hills = {
  density: {
    type: 'sum',
    of: [{ type: 'plane' }, { type: 'fractal', frequency: 0.03, amplitude: 7, octaves: 1, flat: true }],
  },
};
const FAR = 6_000_000;

const keysOf = (sim) =>
  shownNodes(sim)
    .map(({ key }) => key)
    .sort();

/** A world in which the local player has that view, and there is no viewer. */
async function alone({ position, ...distances }, terrain = openWater) {
  const sim = simulate({ terrain, spawn: position, ...distances });
  await sim.meshes();
  return sim;
}

const anyView = (spread) =>
  fc.record(
    {
      position: fc.tuple(...Array(3).fill(fc.integer({ min: -spread, max: spread }))),
      viewDistance: fc.constantFrom(10, 60, 130, 300),
      detailDistance: fc.constantFrom(24, 48),
    },
    { noNullPrototype: true },
  );

test('viewers 6,000 km apart get the meshes that a player would at each place', async () => {
  const views = [
    { position: [5, 20, 5], viewDistance: 120, detailDistance: 24 },
    { position: [FAR, 20, -FAR], viewDistance: 50 },
  ];
  const sim = simulate({ terrain: hills });
  for (const view of views) sim.addViewer(view);
  const expected = [];
  for (const view of views) expected.push(...fingerprints(await (await alone(view, hills)).meshes()));
  expect(expected.length).toBeGreaterThan(20);
  expect(fingerprints(await sim.meshes()).sort()).toEqual(expected.sort());
});

test('a second viewer in the same place adds nothing', async () => {
  const sim = simulate({ viewDistance: 200 });
  const [meshes, { chunks, bytes }] = [await sim.meshes(), sim.stats()];
  sim.addViewer({ position: [0, 20, 0], viewDistance: 200 });
  expect(fingerprints(await sim.meshes())).toEqual(fingerprints(meshes));
  expect(sim.stats()).toMatchObject({ chunks, bytes });
});

test('each place is as fine as any viewer wants, and removing viewers leaves what the last would have alone', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(anyView(250), { minLength: 2, maxLength: 4 }), async (views) => {
      const sim = simulate({ terrain: openWater });
      const viewers = views.map((view) => sim.addViewer(view));
      await sim.meshes();
      expectSoundLayout(sim);
      const shown = shownNodes(sim);
      const singles = await Promise.all(views.map((view) => alone(view)));
      for (const [n, single] of singles.entries()) {
        for (const { box, level } of shownNodes(single)) {
          const inner = { min: box.min.map((part) => part + 1), max: box.max.map((part) => part - 1) };
          const levels = shown.filter((node) => overlaps(node.box, inner)).map((node) => node.level);
          if (levels.length === 0 || Math.max(...levels) > level) expect.fail(`viewer ${n} lacks ${box.min}`);
        }
      }
      const isInView = ({ box }) => views.some((view) => distanceToBox(view.position, box) <= view.viewDistance + 4);
      expect(shown.every(isInView)).toBe(true);

      for (const viewer of viewers.slice(1)) viewer.remove();
      await sim.meshes();
      expect(keysOf(sim)).toEqual(keysOf(singles[0]));
      viewers[0].remove();
      await sim.meshes();
      expect(sim.stats()).toMatchObject({ chunks: 0, entities: 1 });
      expect(resource(sim.world, Streaming).roots.size).toBe(0);
    }),
    { seed: 16, numRuns: 12 },
  );
});

test('detail does not spread from one viewer to the land between it and another', async () => {
  const sim = simulate({ viewDistance: 1024 });
  sim.addViewer({ position: [800, 20, 0], viewDistance: 30 });
  await sim.meshes();
  const levelAt = (x) => shownNodes(sim).find(({ box }) => distanceToBox([x, 1, 1], box) === 0).level;
  expect([1, 400, 801, -801].map(levelAt)).toEqual([0, 3, 0, 3]);
});

test('a sphere between viewers of different detail is closed', async () => {
  const radius = 100;
  const sim = simulate({ terrain: { density: { type: 'sphere', center: [60, 5, 7], radius } }, spawn: [0, 120, 0] });
  sim.addViewer({ position: [-300, 0, 0], viewDistance: 512, detailDistance: 24 });
  sim.addViewer({ position: [165, 0, 0], viewDistance: 10 });
  const meshes = await sim.meshes();
  const mesh = weld(meshes);
  expect(levelsOf(meshes)).toEqual([0, 1, 2]);
  expect([unpairedEdges(mesh), eulerNumber(mesh)]).toEqual([[], 2]);
  expect(signedVolume(mesh) / ((4 / 3) * Math.PI * radius ** 3)).toBeCloseTo(1, 1);
});

test('any run of viewers that come, move and go keeps the layout sound, and settles', async () => {
  const change = fc.tuple(fc.nat(3), fc.option(anyView(300), { freq: 4 }), fc.nat(5));
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 12, maxLength: 12 }), async (changes) => {
      const sim = simulate({ terrain: openWater });
      const viewers = [];
      for (const [slot, view, frames] of changes) {
        if (!view) viewers[slot] = void viewers[slot]?.remove();
        else if (viewers[slot]) Object.assign(viewers[slot], view);
        else viewers[slot] = sim.addViewer(view);
        for (let frame = 0; frame < frames; frame++) sim.frame(0);
        if (frames === 0) await sim.meshes();
        expectSoundLayout(sim);
      }
      await sim.meshes();
      expect(sim.stats().pendingChunks).toBe(0);
    }),
    { seed: 16, numRuns: 8 },
  );
});

test('no crack opens while viewers cross, with digging and replies out of order', async () => {
  const sim = simulate({ terrain: hills, viewDistance: 130, detailDistance: 24 });
  await sim.meshes();
  const held = holdReplies(sim);
  const viewers = [20, 60].map((viewDistance) => sim.addViewer({ position: [0, 10, 0], viewDistance }));
  for (let frame = 0; frame < 60; frame++) {
    viewers[0].position = [150 - 5 * frame, 10, 70];
    if (frame < 40) viewers[1].position = [90, 10, 6 * frame - 120];
    if (frame === 40) viewers[1].remove();
    if (frame % 4 === 0) sim.edit({ tool: 'carve', center: [128 - 4 * frame, 0, 64], radius: 7 });
    sim.frame(0.25);
    for (const deliver of held.splice(frame % 3).reverse()) deliver();
    await settle();
    expectSoundLayout(sim);
    if (frame % 3 === 1) expect(cracksIn(sim)).toEqual([]);
  }
  await drain(sim, held);
  expect(cracksIn(sim)).toEqual([]);
});

test('viewers are in no hash, save or recording', async () => {
  const [sim, blind] = [simulate(), simulate()];
  const viewer = sim.addViewer({ position: [40, 0, 0], viewDistance: 40 });
  for (const each of [sim, blind]) {
    await each.meshes();
    each.addPlayer({ spawn: [40, 10, 0] }).edit({ tool: 'carve', center: [40, 0, 0], radius: 5 });
    each.step(3);
  }
  viewer.position = [FAR, 0, 0];
  await sim.meshes();
  expect(sim.hash()).toBe(blind.hash());
  expect(await sim.save()).toEqual(await blind.save());
  expect(await owned(await loadSimulation(await sim.save())).meshes()).toEqual([]);
  expect((await replay(await sim.recording())).divergedAt).toBeUndefined();
});

test('a world with no player frames and meshes, for its viewers alone', async () => {
  const sim = simulate({ viewDistance: 200 });
  await sim.meshes();
  sim.player(1).leave();
  sim.frame(0.1);
  expect([await sim.meshes(), await sim.liquidMeshes()]).toEqual([[], []]);
  const view = { position: [900, 20, 0], viewDistance: 90 };
  sim.addViewer(view);
  for (let frame = 0; frame < 5; frame++) sim.frame(0.1);
  await sim.meshes();
  expect(keysOf(sim)).toEqual(keysOf(await alone(view)));
});

test("a plugin's Viewer stands at its own x, y and z, or follows the entity's Transform", async () => {
  const sim = simulate({ terrain: openWater });
  const entity = spawn(sim.world, [Viewer, { x: 500 }]);
  await sim.meshes();
  expect(keysOf(sim)).toEqual(keysOf(await alone({ position: [500, 0, 0], viewDistance: 128 })));
  attach(sim.world, entity, Transform);
  setPosition(sim.world, [0, 0, FAR], entity);
  await sim.meshes();
  expect(keysOf(sim)).toEqual(keysOf(await alone({ position: [0, 0, FAR], viewDistance: 128 })));
});

test('liquid is meshed around each viewer, and freed with it', async () => {
  const sim = simulate();
  const places = [16, FAR + 16];
  const viewers = places.map((x) => sim.addViewer({ position: [x, 10, 16], viewDistance: 20 }));
  for (const x of [...places, 1000]) sim.pour({ liquid: 'brine', at: [x, 2, 16], volume: 4 });
  sim.step(8);
  const meshedAt = async () => (await sim.liquidMeshes()).map(({ origin }) => origin[0]).sort((a, b) => a - b);
  expect(await meshedAt()).toEqual([0, FAR]);
  viewers[0].remove();
  expect(await meshedAt()).toEqual([FAR]);
});

test('a sealed cave is drawn while any viewer can see into it', async () => {
  const cave = { type: 'sphere', center: [30, -220, 30], radius: 14 };
  const sim = simulate({ terrain: { density: { type: 'subtraction', from: { type: 'plane' }, remove: cave } } });
  const concealed = watchConcealed(sim);
  const look = async () => {
    await sim.meshes();
    for (let frame = 0; frame < 50; frame++) sim.frame(0);
    return concealed.size;
  };
  sim.addViewer({ position: [200, -20, 30], viewDistance: 300 });
  sim.addViewer({ position: [FAR, 20, 30], viewDistance: 30 });
  sim.edit({ tool: 'carve', center: [30, 5, 30], to: [30, -220, 30], radius: 6 });
  sim.step();
  const hidden = await look();
  expect(hidden).toBeGreaterThan(0);
  const above = sim.addViewer({ position: [30, 20, 30], viewDistance: 300 });
  expect(await look()).toBe(0);
  above.remove();
  expect(await look()).toBe(hidden);
});

describe('errors', () => {
  const position = [1, 2, 3];

  test.each([
    [undefined, 'addViewer: the value is missing'],
    [{}, 'addViewer: position is missing; expected three numbers'],
    [{ position: [0, NaN, 0] }, 'addViewer: position[1] is NaN'],
    [{ position, viewDistance: 5000 }, 'addViewer: viewDistance is 5000; expected a number from 0 to 2048'],
    [{ position, detailDistance: 0 }, 'addViewer: detailDistance is 0; expected a number from 24 to 256'],
    [{ position, viewdistance: 9 }, 'did you mean "viewDistance"'],
  ])('addViewer(%j) is refused, and adds nothing', (options, message) => {
    const sim = simulate();
    expect(() => sim.addViewer(options)).toThrow(message);
    expect(sim.stats().entities).toBe(1);
  });

  test('a refused value leaves the viewer as it was', () => {
    const viewer = simulate({ detailDistance: 32 }).addViewer({ position });
    expect(() => (viewer.position = [1, 2])).toThrow('viewer: position is [1, 2]');
    expect(() => (viewer.viewDistance = -1)).toThrow('viewer: viewDistance is -1');
    expect(() => (viewer.detailDistance = undefined)).toThrow('viewer: detailDistance is missing');
    expect(() => (viewer.position[0] = 9)).toThrow(TypeError);
    expect([viewer.position, viewer.viewDistance, viewer.detailDistance]).toEqual([position, 128, 32]);
  });

  test('a removed viewer says so, even once another has its entity', async () => {
    const sim = simulate();
    const [removed, despawned] = [sim.addViewer({ position }), sim.addViewer({ position })];
    removed.remove();
    for (const entity of query(sim.world, [store(sim.world, Viewer)])) despawn(sim.world, entity);
    const later = [sim.addViewer({ position }), sim.addViewer({ position })];
    for (const viewer of [removed, despawned]) {
      expect(() => (viewer.position = position)).toThrow('this viewer has been removed');
      expect(() => viewer.remove()).toThrow('this viewer has been removed');
    }
    await sim.dispose();
    expect(() => later[0].position).toThrow('this simulation has been disposed');
    expect(() => sim.addViewer({ position })).toThrow('this simulation has been disposed');
  });

  test('a bad Viewer component or Streaming distance is named, and the tick goes on', async () => {
    const sim = simulate();
    const entity = spawn(sim.world, [Viewer, { y: NaN }]);
    sim.step();
    await expect(sim.meshes()).rejects.toThrow(`Viewer of entity ${entity}: position[1] is NaN`);
    despawn(sim.world, entity);
    const streaming = resource(sim.world, Streaming);
    streaming.viewDistance = 1e9;
    expect(() => sim.frame(0.1)).toThrow('Streaming: viewDistance is 1000000000');
    streaming.viewDistance = 30;
    expect((await sim.meshes()).length).toBeGreaterThan(0);
    expect(sim.tornBy).toBeUndefined();
  });

  test('a world without the plugin says which it needs', async () => {
    const without = ['streaming'];
    const sim = simulate({ without });
    expect(() => sim.addViewer({ position })).toThrow('addViewer needs the plugin "streaming"');
    await expect(sim.meshes()).rejects.toThrow('meshes() needs the plugin "streaming"');
    await expect(sim.liquidMeshes()).rejects.toThrow('liquidMeshes() needs the plugin "streaming"');
    expect(() => simulate({ without, viewDistance: 64 })).toThrow('viewDistance needs the plugin "streaming"');
    await expect(simulate({ without: ['liquid'] }).liquidMeshes()).rejects.toThrow('needs the plugin "liquid"');
  });
});
