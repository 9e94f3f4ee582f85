import { expect, test } from 'vitest';
import { vec } from '../../../app/index.js';
import { areaVector, signedVolume, vectorAt, weld } from '../../../app/testing/mesh-checks.js';
import { Meshes } from '../../../components/streaming.js';
import { resource } from '../../../src/ecs/index.js';
import { meshForDrawing } from '../../../src/meshing/borders.js';
import { fingerprints, simulate } from '../../support/worlds.js';

const RADIUS = 50;
const ball = { type: 'sphere', center: [3.3, 0.4, -45.2], radius: RADIUS };
const options = { viewDistance: 160, detailDistance: 24, spawn: [0, 0, 20] };

/** A world whose display asks for simplified meshes, and what that display has been given. */
function drawSimplified(terrain, more = {}) {
  const sim = simulate({ ...options, terrain, ...more });
  const drawn = new Map();
  resource(sim.world, Meshes).display = {
    wantsSimplified: true,
    upload: (handle, mesh) =>
      drawn.set(handle, { ...(mesh.drawn ?? meshForDrawing(mesh)), origin: mesh.origin, lod: mesh.lod }),
    show() {},
    release: (handle) => drawn.delete(handle),
  };
  return { sim, drawn };
}

const countTriangles = (meshes) => meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);

function* trianglesOf(meshes) {
  for (const mesh of meshes) {
    for (let at = 0; at < mesh.indices.length; at += 3) {
      const vertices = [...mesh.indices.subarray(at, at + 3)];
      yield { mesh, vertices, corners: vertices.map((n) => vec.add(vectorAt(mesh.positions, n), mesh.origin)) };
    }
  }
}

/** Those run more often one way than the other. Two chunks may each draw the same edge across their shared face. */
function openEdges({ indices }) {
  const balance = new Map();
  indices.forEach((from, at) => {
    const to = indices[at % 3 === 2 ? at - 2 : at + 1];
    const key = `${Math.min(from, to)},${Math.max(from, to)}`;
    balance.set(key, (balance.get(key) ?? 0) + Math.sign(to - from));
  });
  return [...balance].filter(([, excess]) => excess !== 0);
}

const middleOf = ([a, b, c]) => vec.scale(vec.add(vec.add(a, b), c), 1 / 3);

test.each([
  ['a recipe', ball],
  ['a function', (x, y, z) => RADIUS - vec.distance([x, y, z], ball.center)],
])('a ball of %s stays closed and round across levels, in far fewer triangles', async (_, density) => {
  const { sim, drawn } = drawSimplified(typeof density === 'function' ? density : { density });
  const full = await sim.meshes();
  const meshes = [...drawn.values()];
  expect(new Set(meshes.map(({ lod }) => lod)).size).toBeGreaterThan(1);
  expect(countTriangles(meshes)).toBeLessThan(0.45 * countTriangles(full));
  expect(openEdges(weld(meshes))).toEqual([]);
  for (const { mesh, corners } of trianglesOf(meshes)) {
    const cells = Math.abs(RADIUS - vec.distance(middleOf(corners), ball.center)) / 2 ** mesh.lod;
    if (cells > 0.25) expect.fail(`a triangle of level ${mesh.lod} is ${cells} cells off`);
  }
});

test('an edit is shown simplified and closed, and meshes() gives what it gives with no display', async () => {
  const { sim, drawn } = drawSimplified({ density: ball });
  const headless = simulate({ ...options, terrain: { density: ball } });
  for (const each of [sim, headless]) {
    await each.meshes();
    each.edit({ tool: 'carve', center: [0, 0, 3], radius: 6 });
    each.step();
  }
  const full = await sim.meshes();
  expect(fingerprints(full)).toEqual(fingerprints(await headless.meshes()));
  const surface = weld([...drawn.values()]);
  expect(openEdges(surface)).toEqual([]);
  expect(signedVolume(surface) / signedVolume(weld(full))).toBeCloseTo(1, 1);
  expect(surface.indices.length / 3).toBeLessThan(0.45 * countTriangles(full));
});

test('on flat ground, triangles stay a few cells long, and materials keep their borders', async () => {
  const disc = { type: 'sphere', center: [1, -9.75, 17], radius: 9 };
  const { sim, drawn } = drawSimplified({
    density: { type: 'plane', height: -9.75 },
    materials: [{ material: 'gold', where: disc }],
  });
  await sim.meshes();
  let [goldArea, longest] = [0, 0];
  for (const { mesh, vertices, corners } of trianglesOf(drawn.values())) {
    const area = vec.length(areaVector(corners)) / 2;
    if (area < 1e-4) continue;
    const materials = new Set(vertices.map((vertex) => mesh.materials?.[vertex] ?? 0));
    if (materials.size > 1) expect.fail('a triangle has two materials');
    if (!materials.has(0)) goldArea += area;
    const sides = corners.map((corner, n) => vec.distance(corner, corners[(n + 1) % 3]));
    longest = Math.max(longest, Math.max(...sides) / 2 ** mesh.lod);
  }
  expect(goldArea / (Math.PI * disc.radius ** 2)).toBeCloseTo(1, 1);
  expect(longest).toBeLessThan(12);
});

test('in the ocean, where three materials meet and borders cross chunks, no triangle comes to have two', async () => {
  const { sim, drawn } = drawSimplified('ocean', { seed: 3, viewDistance: 64, spawn: [0, -28, 0] });
  await sim.meshes();
  const mixed = [...trianglesOf([...drawn.values()].filter(({ materials }) => materials))].filter(
    ({ mesh, vertices, corners }) =>
      new Set(vertices.map((vertex) => mesh.materials[vertex])).size > 1 && vec.length(areaVector(corners)) > 1e-3,
  );
  expect(new Set([...drawn.values()].flatMap(({ materials = [] }) => [...materials])).size).toBeGreaterThan(2);
  expect(mixed.map(({ corners }) => corners)).toEqual([]);
});
