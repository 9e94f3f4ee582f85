import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resource, Streaming } from '../../../app/index.js';
import { compileTerrain, marchingCubes } from '../../../app/kernels.js';
import { overlaps } from '../../../src/math/box.js';
import { seededRandom } from '../../../src/math/random.js';
import { transitionCase } from '../../../src/meshing/seam.js';
import { hashPlain } from '../../../src/state/plain-data.js';
import { shownMeshes } from '../../../systems/streaming/mesh-chunks.js';
import { cracksIn, expectSoundLayout, levelsOf, shownNodes, watchConcealed } from '../../support/chunks.js';
import { eulerNumber, signedVolume, unpairedEdges, vectorAt, weld } from '../../support/mesh-checks.js';
import { drain, holdReplies, settle, simulate } from '../../support/worlds.js';

test('all 512 transition cases can be derived, and only the uniform ones are empty', () => {
  expect(
    Array.from({ length: 512 }, (_, solid) => solid).filter((solid) => transitionCase(solid).length === 0),
  ).toEqual([0, 511]);
});

test('a sphere across faces, edges and corners of level borders is closed', async () => {
  const place = fc.tuple(...Array(3).fill(fc.integer({ min: -700, max: 700 }).map((value) => value / 10)));
  await fc.assert(
    fc.asyncProperty(place, fc.integer({ min: 400, max: 600 }), async (center, tenths) => {
      const radius = tenths / 10;
      const sim = simulate({
        terrain: { density: { type: 'sphere', center, radius } },
        spawn: [center[0], center[1] + radius + 3, center[2]],
        viewDistance: 256,
        detailDistance: 24,
      });
      const meshes = await sim.meshes();
      const mesh = weld(meshes);
      expect(levelsOf(meshes).length).toBeGreaterThan(1);
      expect(unpairedEdges(mesh)).toEqual([]);
      expect(eulerNumber(mesh)).toBe(2);
      expect(signedVolume(mesh) / ((4 / 3) * Math.PI * radius ** 3)).toBeCloseTo(1, 1);
      const errors = Array.from({ length: mesh.positions.length / 3 }, (_, n) =>
        Math.abs(Math.hypot(...vectorAt(mesh.positions, n).map((part, axis) => part - center[axis])) - radius),
      );
      expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(0.01);
    }),
    { seed: 10, numRuns: 3, endOnFailure: true },
  );
});

describe('a mixed view has no crack', () => {
  test.each([
    ['classic', [-700, 50, -300]],
    ['ocean', [6_000_000, 20, -6_000_000]],
    [(x, y, z) => 9 * Math.sin(x / 5) * Math.cos(z / 3) + 4 * Math.sin(y) - y, [0, 20, 0]],
  ])('at rest, and after edits on level borders (%#)', async (terrain, spawn) => {
    const sim = simulate({ terrain, spawn, viewDistance: 220, detailDistance: 24 });
    const meshes = await sim.meshes();
    expect(levelsOf(meshes).slice(0, 3)).toEqual([0, 1, 2]);
    expect(cracksIn(sim)).toEqual([]);
    expectSoundLayout(sim);
    for (const [n, { origin, positions }] of meshes
      .filter(({ lod }) => lod === 1)
      .slice(0, 12)
      .entries()) {
      const center = vectorAt(positions, positions.length / 3 - 1).map((part, axis) => part + origin[axis]);
      sim.edit({ tool: ['carve', 'fill', 'smooth'][n % 3], center, radius: 7, softness: n % 2 ? 0.5 : 0 });
    }
    sim.step();
    await sim.meshes();
    expect(cracksIn(sim)).toEqual([]);
  });

  test('in mid-swap, while flying, digging, undoing and teleporting with replies out of order', async () => {
    const terrain = {
      density: {
        type: 'sum',
        of: [{ type: 'plane' }, { type: 'fractal', frequency: 0.03, amplitude: 7, octaves: 1, flat: true }],
      },
    };
    const sim = simulate({ terrain, spawn: [0, 12, 0], viewDistance: 110, detailDistance: 24 });
    const held = holdReplies(sim);
    sim.control({ throttle: 1 });
    const seen = new Set();
    for (let frame = 0; frame < 90; frame++) {
      const [x, , z] = sim.submarine.position;
      if (frame % 3 === 0)
        sim.edit({
          tool: frame % 2 ? 'carve' : 'fill',
          center: [x + 32 * Math.sin(frame), 0, z - 64 * Math.cos(frame)],
          radius: 9,
        });
      if (frame % 20 === 19) sim.undo();
      if (frame === 55) sim.teleport([x + 130, 12, z]);
      sim.frame(0.25);
      for (const deliver of held.splice(frame % 3).reverse()) deliver();
      await settle();
      expectSoundLayout(sim);
      if (frame % 3 === 1) expect(cracksIn(sim)).toEqual([]);
      seen.add(levelsOf(shownMeshes(sim.world)).join());
    }
    expect(seen.size).toBeGreaterThan(2);
    await drain(sim, held);
    expect(cracksIn(sim)).toEqual([]);
  });
});

test('the whole view appears coarse first, is never uncovered again, and ends as if filled directly', async () => {
  const options = { spawn: [5, 20, 5], viewDistance: 300 };
  const [sim, direct] = [simulate(options), simulate(options)];
  const groundAround = () => shownNodes(sim).filter(({ box }) => box.min[1] === 0);
  const covers = (x, z) => groundAround().some(({ box }) => overlaps(box, { min: [x, 1, z], max: [x, 1, z] }));
  const isCovered = () =>
    [
      [0.5, 0.5],
      [290, 1],
      [-290, 1],
      [1, 290],
      [1, -290],
      [100, 100],
    ].every(([x, z]) => covers(x, z));
  const nextFrame = () => (sim.frame(0), settle());
  while (!isCovered()) await nextFrame();
  expect(Math.min(...groundAround().map(({ level }) => level))).toBeGreaterThan(1);
  while (sim.stats().pendingChunks > 0) await nextFrame().then(() => expect(isCovered()).toBe(true));
  const summary = (meshes) => meshes.map(({ origin, lod }) => `${origin} ${lod}`);
  expect(summary(shownMeshes(sim.world))).toEqual(summary(await direct.meshes()));
});

test('detail is full to 48 m, the view reaches 1,024, and hovering on a border swaps nothing', async () => {
  const sim = simulate({ viewDistance: 1024 });
  const meshes = await sim.meshes();
  for (let angle = 0; angle < 6.3; angle += 0.1) {
    const levelAt = (reach) => {
      const point = [reach * Math.cos(angle), 0.25, reach * Math.sin(angle)];
      return meshes.find(({ origin, lod }) =>
        point.every((part, axis) => part >= origin[axis] && part < origin[axis] + (32 << lod)),
      ).lod;
    };
    expect([levelAt(43), levelAt(510) <= 3, levelAt(1023) >= 3]).toEqual([0, true, true]);
  }
  const hover = async (x) => (
    sim.teleport([x, 20, 0]),
    sim.step(),
    (await sim.meshes()).map(({ positions }) => positions.length).join()
  );
  await hover(17);
  const settled = await hover(11);
  expect([await hover(17), await hover(11)]).toEqual([settled, settled]);
});

test('a painted crater still shows from afar, and the hash knows nothing of detail', async () => {
  const [sim, blind] = [simulate({ viewDistance: 512 }), simulate()];
  await sim.meshes();
  for (const each of [sim, blind]) {
    each.edit({ tool: 'carve', center: [400, 0, 400 / 8], radius: 20 });
    each.edit({ tool: 'paint', center: [400, -20, 400 / 8], radius: 15, material: 'gold' });
    each.step();
  }
  const far = (await sim.meshes()).filter(({ origin }) => origin[1] < 0);
  expect([levelsOf(far), far.some(({ materials }) => materials)]).toEqual([[3], true]);
  expect(Math.min(...weld(far).positions.filter((_, n) => n % 3 === 1))).toBeCloseTo(-19.9, 1);
  expect(sim.hash()).toBe(blind.hash());
});

test('bisecting keeps far more of the terraces level at stride 8 than plain sampling does', async () => {
  const meshes = await simulate({ terrain: 'terraces', viewDistance: 512, detailDistance: 24 }).meshes();
  const bisected = meshes.filter(({ lod }) => lod === 3).slice(0, 4);
  const { sampler } = compileTerrain('terraces');
  const size = [33, 33, 33];
  const plain = bisected.map(({ origin }) => marchingCubes(sampler.sampleGrid({ origin, size, stride: 8 }), size));
  // Treads lie on multiples of 8 m, to within the metre of the edge that holds them.
  const shareOnTreads = (each, metres) => {
    const heights = each.flatMap(({ positions }) => [...positions].filter((_, n) => n % 3 === 1));
    return (
      heights.filter(
        (height) =>
          Math.abs(height * metres - 8 * Math.round((height * metres) / 8)) < 1 && (height * metres) % 8 !== 0,
      ).length / heights.length
    );
  };
  expect(shareOnTreads(bisected, 1)).toBeGreaterThan(1.5 * shareOnTreads(plain, 8));
});

test('a sealed cave is not drawn from afar until a shaft gives a line of sight', async () => {
  const cave = { type: 'sphere', center: [30, -220, 30], radius: 14 };
  const sim = simulate({
    terrain: { density: { type: 'subtraction', from: { type: 'plane' }, remove: cave } },
    spawn: [30, 20, 30],
    viewDistance: 300,
  });
  const concealed = watchConcealed(sim);
  const look = async () => {
    await sim.meshes();
    for (let frame = 0; frame < 50; frame++) sim.frame(0);
    return concealed.size;
  };
  expect(await look()).toBe(1);
  sim.edit({ tool: 'carve', center: [30, 5, 30], to: [30, -220, 30], radius: 6 });
  sim.step();
  expect(await look()).toBe(0);
});

test('any run of teleports and view distances ends in a sound layout', async () => {
  const leg = fc.tuple(
    fc.integer({ min: -400, max: 400 }),
    fc.integer({ min: -400, max: 400 }),
    fc.constantFrom(0, 60, 200, 512),
    fc.nat(6),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(leg, { minLength: 8, maxLength: 8 }), async (legs) => {
      const sim = simulate({ terrain: { density: -9 }, viewDistance: 512 });
      for (const [x, z, viewDistance, frames] of legs) {
        resource(sim.world, Streaming).viewDistance = viewDistance;
        sim.teleport([x, 20, z]);
        sim.step();
        for (let frame = 0; frame < frames; frame++) sim.frame(0);
        if (frames % 2 === 0) await sim.meshes();
        expectSoundLayout(sim);
      }
      await sim.meshes();
      expect(sim.stats().pendingChunks).toBe(0);
    }),
    { seed: 13, numRuns: 8 },
  );
});

test('coarse chunks and seams meshed again after each edit, undo and redo equal those meshed once at the end', async () => {
  const options = { terrain: 'hills', seed: 3, spawn: [0, 40, 0], viewDistance: 160, detailDistance: 32 } as const;
  const [stepwise, atOnce] = [simulate(options), simulate(options)];
  const random = seededRandom(1, 'far edits');
  await stepwise.meshes();
  for (let n = 0; n < 30; n++) {
    // On whole metres, so that the edits' bounds often end exactly on a sample.
    const center = atOnce.raycast([50 + 90 * random(), 99, 64 * random()], [0, -1, 0]).point.map(Math.round);
    const request = { tool: ['carve', 'fill', 'paint', 'smooth'][n % 4], center, radius: 2 + (n % 5) };
    for (const sim of [stepwise, atOnce]) {
      if (n % 7 === 5) sim.undo();
      else if (n % 14 === 6) sim.redo();
      else sim.edit(request);
      sim.step();
    }
    await stepwise.meshes();
  }
  const [found, expected] = [await stepwise.meshes(), await atOnce.meshes()];
  expect(found.some(({ lod, materials }) => lod > 0 && materials)).toBe(true);
  expect(found.map(hashPlain)).toEqual(expected.map(hashPlain));
});
