import { expect, test } from 'vitest';
import { Chunk, ChunkDensity, Dirty, Meshes, MeshHandle, query, resource, store } from '../../../app/index.js';
import { compileTerrain, meshRegion } from '../../../app/kernels.js';
import { Ground } from '../../../components/terrain.js';
import { IDLE_BRICK_BYTES } from '../../../src/edits/brick-cache.js';
import { shownMeshes } from '../../../systems/streaming/mesh-chunks.js';
import { signedVolume, unpairedEdges, weld } from '../../support/mesh-checks.js';
import { liveWorkers } from '../../../scripts/spawn-worker.js';
import { drain, fingerprints, holdReplies, openWater, settle, simulate } from '../../support/worlds.js';

const onShow = (sim) => shownMeshes(sim.world);
const boulder = { density: { type: 'sphere', radius: 12.2 } };

test('streamed chunks equal the kernel’s, and catching up takes no tick', async () => {
  const sim = simulate({ terrain: 'classic', seed: 4, spawn: [0, 50, 0], viewDistance: 40 });
  const meshes = await sim.meshes();
  const direct = meshRegion(compileTerrain('classic', 4), { min: [-64, -32, -64], max: [64, 96, 64] });
  expect(meshes.length).toBeGreaterThan(8);
  expect(fingerprints(direct)).toEqual(expect.arrayContaining(fingerprints(meshes)));
  expect(sim.tick).toBe(0);
  expect(sim.stats()).toMatchObject({
    pendingChunks: 0,
    triangles: meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0),
  });
});

test('chunk entities hold density, dirty flags and a mesh handle', async () => {
  const sim = simulate({ viewDistance: 32 });
  const { world } = sim;
  await sim.meshes();
  const chunks = query(
    world,
    [Chunk, ChunkDensity, Dirty, MeshHandle].map((component) => store(world, component)),
  );
  expect(chunks).toHaveLength(sim.stats().chunks);
  expect(chunks.every((chunk) => store(world, ChunkDensity).block[chunk])).toBe(true);
  expect(chunks.filter((chunk) => store(world, MeshHandle).handle[chunk])).toHaveLength(onShow(sim).length);
  sim.edit({ tool: 'carve', center: [16, 0, 16], radius: 3 });
  sim.step();
  expect(chunks.filter((chunk) => store(world, Dirty).flags[chunk])).toHaveLength(2);
});

test.each([-1, -31, -32, -33, -64, -65])('rock goes exactly where the brush was, at %i', async (at) => {
  const sim = simulate({ terrain: openWater, spawn: [at, at + 12, at], viewDistance: 32 });
  await sim.meshes();
  sim.edit({ tool: 'fill', center: [at, at, at], radius: 4.5 });
  sim.step();
  const mesh = weld(await sim.meshes());
  expect(unpairedEdges(mesh)).toEqual([]);
  for (let n = 0; n < mesh.positions.length; n += 3) {
    expect(Math.hypot(...mesh.positions.slice(n, n + 3).map((part) => part - at))).toBeCloseTo(4.5, 1);
  }
  expect(signedVolume(mesh) / ((4 / 3) * Math.PI * 4.5 ** 3)).toBeCloseTo(1, 1);
});

test('an edit is the same whether its chunks loaded before it, after it, or again', async () => {
  const dig = (sim) => (sim.edit({ tool: 'carve', center: [320, 0, 0], radius: 6 }), sim.step());
  const visit = (sim, x) => (sim.teleport([x, 20, 0]), sim.step(), sim.meshes());
  const early = simulate({ spawn: [320, 20, 0], viewDistance: 32 });
  await early.meshes();
  dig(early);
  const expected = fingerprints(await early.meshes());
  const late = simulate({ viewDistance: 32 });
  dig(late);
  expect(fingerprints(await visit(late, 320))).toEqual(expected);
  await visit(late, 5000);
  expect(fingerprints(await visit(late, 320))).toEqual(expected);
});

test('steady digging with replies reversed keeps the display moving, closed, and right in the end', async () => {
  const options = { terrain: boulder, viewDistance: 40 };
  const [sim, fresh] = [simulate(options), simulate(options)];
  const held = holdReplies(sim);
  await drain(sim, held);
  const volumes = new Set();
  for (let tick = 0; tick < 40; tick++) {
    for (const each of [sim, fresh])
      each.edit({ tool: 'carve', center: [12 * Math.cos(tick / 5), 0.5, 12 * Math.sin(tick / 5)], radius: 2.7 });
    sim.frame(1 / 64);
    fresh.step();
    for (const deliver of held.splice(-3).reverse()) deliver();
    await settle();
    expect(unpairedEdges(weld(onShow(sim)))).toEqual([]);
    volumes.add(signedVolume(weld(onShow(sim))));
  }
  expect(volumes.size).toBeGreaterThan(5);
  expect(fingerprints(await drain(sim, held))).toEqual(fingerprints(await fresh.meshes()));
  expect(sim.hash()).toBe(fresh.hash());
});

test('old meshes stay until every chunk of an edit can swap', async () => {
  const sim = simulate({ viewDistance: 32 });
  const held = holdReplies(sim);
  const before = fingerprints(await drain(sim, held));
  sim.edit({ tool: 'carve', center: [0, 0, 0], radius: 5 });
  sim.frame(1 / 64);
  expect(held).toHaveLength(8);
  for (const deliver of held.splice(1)) deliver();
  for (let frame = 0; frame < 10; frame++) await settle().then(() => sim.frame(0));
  expect(fingerprints(onShow(sim))).toEqual(before);
  expect(fingerprints(await drain(sim, held))).not.toEqual(before);
});

test('a reply for a chunk that was unloaded, edited and loaded again is not left on show', async () => {
  const [sim, fresh] = [simulate({ viewDistance: 32 }), simulate({ viewDistance: 32 })];
  const held = holdReplies(sim);
  sim.frame(0.2);
  for (const each of [sim, fresh]) {
    each.teleport([900, 20, 0]);
    each.step();
    each.edit({ tool: 'carve', center: [0, 0, 0], radius: 5 });
    each.teleport([0, 20, 0]);
    each.step();
  }
  expect(fingerprints(await drain(sim, held))).toEqual(fingerprints(await fresh.meshes()));
});

test('travel does not pile up chunks, entities, bytes or displayed meshes', async () => {
  const sim = simulate({ viewDistance: 16 });
  const displayed = new Set();
  resource(sim.world, Meshes).display = {
    upload: (handle) => displayed.add(handle),
    show() {},
    release: (handle) => expect(displayed.delete(handle)).toBe(true),
  };
  const { bricks } = resource(sim.world, Ground);
  const measure = () => ({ ...sim.stats(), bytes: sim.stats().bytes - bricks.bytes, displayed: displayed.size });
  let early;
  for (let leg = 1; leg <= 500; leg++) {
    sim.teleport([32 * (250 - Math.abs(250 - leg)) + 16, 10, 16]);
    sim.step();
    await sim.meshes();
    if (leg === 20) early = measure();
  }
  for (const [name, value] of Object.entries(measure())) expect(value, name).toBeLessThanOrEqual(early[name] * 1.1);
  // Bricks go by time unread, and this journey took eight seconds.
  sim.step(80 * 64);
  expect(bricks.bytes).toBeLessThanOrEqual(IDLE_BRICK_BYTES);
});

const rolling = (x, y, z) => 3 * Math.sin(x / 7) * Math.cos(z / 5) - y;

test.each([['classic'], [rolling]])('0, 1 and 4 workers give the same hash and meshes (%#)', async (terrain) => {
  const outcomes = [];
  for (const workers of [0, 1, 4]) {
    const sim = simulate({ terrain, seed: 2, spawn: undefined, workers, viewDistance: 32 });
    sim.control({ throttle: 1, pitch: -0.4, drill: true });
    for (let leg = 0; leg < 6; leg++) {
      sim.step(48);
      await sim.meshes();
    }
    expect(sim.stats().edits).toBeGreaterThan(0);
    outcomes.push([sim.hash(), fingerprints(await sim.meshes())]);
    await sim.dispose();
  }
  expect(outcomes).toEqual([outcomes[0], outcomes[0], outcomes[0]]);
});

test('a worker that dies is replaced and its jobs are redone', async () => {
  const options = { terrain: 'classic', spawn: [0, 50, 0], viewDistance: 48 };
  const sim = simulate({ ...options, workers: 2 });
  const meshes = sim.meshes();
  await Promise.all([...liveWorkers].map((worker) => worker.terminate()));
  while (sim.stats().triangles === 0) await settle();
  await [...liveWorkers][0].terminate();
  expect(fingerprints(await meshes)).toEqual(fingerprints(await simulate(options).meshes()));
  await sim.dispose();
  expect(liveWorkers.size).toBe(0);
});

test('disposing in mid-meshing ends the wait', async () => {
  const sim = simulate({ viewDistance: 64, workers: 1 });
  const outcome = expect(sim.meshes()).rejects.toThrow('disposed');
  await sim.dispose();
  await outcome;
});
