import { CreateCylinderVertexData } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { Frustum } from '@babylonjs/core/Maths/math.frustum.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { beforeEach, expect, test, vi } from 'vitest';
import { Batch } from '../../../../systems/render/models/batch.js';
import { definePlant, Vector3 } from '../../../../app/game/index.js';
import { AddShoal, createSimulation, gamePlugins, resource, Streaming, vec } from '../../../../app/index.js';
import { Beds } from '../../../../systems/life/view/grow-plants.js';
import { Effects } from '../../../../systems/render/effects.js';
import { gameWithoutScreen, viewFor } from '../../../support/game-without-screen.js';

const density = {
  type: 'sum',
  of: [
    { type: 'plane', height: 0.3 },
    { type: 'fractal', frequency: 0.02, amplitude: 3, octaves: 2 },
  ],
};

function reef(detailDistance: number, plants = 'reef', options = {}) {
  const terrain = { density, life: { fish: 0, plants } };
  const game = gameWithoutScreen({
    terrain,
    spawn: [0, 9, 0],
    viewDistance: 160,
    detailDistance,
    ...options,
  });
  async function planted() {
    await game.sim.meshes();
    game.sim.frame(0);
    return [...resource(game.sim.world, Beds).values()].flatMap(({ plants }) => plants);
  }
  return { ...game, plants: planted };
}

test('plants sit on the rock, go when it is dug away, and come back with it', async () => {
  const { sim, plants } = reef(24);
  const before = await plants();
  const isNear = ({ root }: (typeof before)[0]) => vec.length(root) < 10;
  expect(before.filter(isNear).length).toBeGreaterThan(5);
  for (const { root } of before) expect(Math.abs(sim.density(...root))).toBeLessThan(0.02);

  sim.edit({ tool: 'carve', center: [0, 0, 0], radius: 10 });
  sim.step();
  const after = await plants();
  expect(after.filter(({ root }) => vec.length(root) < 10.5)).toEqual([]);
  const isFar = ({ root }: (typeof before)[0]) => vec.length(root) > 14;
  expect(new Set(after.filter(isFar))).toEqual(new Set(before.filter(isFar)));

  sim.undo();
  sim.step();
  expect(new Set((await plants()).filter(isNear))).toEqual(new Set(before.filter(isNear)));
}, 30_000);

test('plants stay as they are when their chunk changes level', async () => {
  const { sim, plants } = reef(24);
  const describe = async () =>
    (await plants())
      .filter(({ root }) => vec.length(root) < 60)
      .map(({ name, root, size, turn }) => [name, ...root.map((part) => part.toFixed(2)), size, turn].join())
      .sort();
  const coarse = await describe();
  const levelsNear = async () => (await sim.meshes()).filter(({ lod }) => lod === 0).length;
  const fineChunks = await levelsNear();
  resource(sim.world, Streaming).detailDistance = 96;
  expect(await levelsNear()).toBeGreaterThan(fineChunks);
  expect(await describe()).toEqual(coarse);
}, 30_000);

/** The instances as they were sent to be drawn. A batch's own array may already hold part of the next list. */
const sent = new WeakMap();
const { show } = Batch.prototype;
beforeEach(() => {
  const spy = vi.spyOn(Batch.prototype, 'show').mockImplementation(function (this: Batch, ...given) {
    show.apply(this, given);
    sent.set(this.mesh, (this.mesh.getVertexBuffer('placement')?.getData() as Float32Array)?.slice());
  });
  return () => spy.mockRestore();
});

/** Where each instance of a kind is drawn, at either level of detail. */
function drawn(scene, name: string) {
  return ([name, `far ${name}`].map((each) => scene.getMeshByName(each)) as Mesh[]).flatMap((mesh) => {
    const data = sent.get(mesh);
    return Array.from({ length: mesh.forcedInstanceCount }, (_, n) =>
      vec.perAxis((axis) => data![12 * n + axis] + mesh.position.asArray()[axis]),
    );
  });
}

test.each([
  ['without a GPU', true, 1.4],
  ['with one', false, 2.2],
])(
  '%s, every plant in the picture is drawn, and few others, as the submarine turns',
  async (_, isLean, most) => {
    const { sim, stage, plants, play } = reef(48, 'reef', { viewDistance: 384 });
    resource(sim.world, Effects).isLean = isLean;
    const near = (await plants()).filter(({ name, root }) => name === 'grass' && vec.length(root) < 45);
    for (let turn = 0; turn < 3; turn++) {
      sim.control({ yaw: 1 });
      play(0.6);
      const planes = Frustum.GetPlanes(stage.camera.getViewMatrix().multiply(stage.camera.getProjectionMatrix()));
      const inPicture = near.filter(({ root }) => Frustum.IsPointInFrustum(Vector3.FromArray(root), planes));
      const places = drawn(stage.scene, 'grass');
      const shown = near.filter(({ root }) => places.some((place) => vec.distance(place, root) < 0.01));
      expect(inPicture.length).toBeGreaterThan(20);
      expect(shown).toEqual(expect.arrayContaining(inPicture));
      expect(shown.length).toBeLessThan(most * inPicture.length);
    }
  },
  30_000,
);

test('near fish are drawn in full, far ones with a few triangles, and those behind not at all', async () => {
  const { sim, mesh } = gameWithoutScreen({ terrain: () => -1, spawn: [0, 0, 0], viewDistance: 128 });
  for (const z of [-10, -70, 40]) sim.send(AddShoal, { at: [0, 0, z], species: 'tang', count: 8 });
  sim.step(100);
  sim.frame(0);
  await sim.meshes();
  sim.frame(0);
  const [near, far] = [mesh('tang'), mesh('far tang')] as Mesh[];
  expect([near.forcedInstanceCount, far.forcedInstanceCount]).toEqual([8, 8]);
  expect(far.getTotalIndices()).toBeLessThan(near.getTotalIndices() / 8);
});

test('plants leave a pool of brine, and come back when it is pumped away', async () => {
  const terrain = (x, y, z) => Math.min(4, (x * x + (z + 16) ** 2) / 40) - y - 0.3;
  const weed = definePlant({ name: 'weed', shape: 'grass', share: 1, sizes: [1, 1] });
  const options = {
    terrain,
    spawn: [0, 12, 6],
    viewDistance: 384,
    plugins: [{ name: 'weeds', view: { plants: [weed] } }],
  };
  const { sim, stage, plants } = reef(48, 'none', options);
  const shown = async () => (await plants(), drawn(stage.scene, 'weed'));
  const before = await shown();
  sim.pour({ liquid: 'brine', at: [0, 4, -16], volume: 400 });
  sim.step();
  sim.runUntil(() => sim.stats().awakeCells === 0);
  const isInBrine = ([x, y, z]) => sim.liquidAt(x, y + 0.7, z) !== undefined;
  expect(before.filter(isInBrine).length).toBeGreaterThan(5);
  const during = await shown();
  expect(during.filter(isInBrine)).toEqual([]);
  const isHigh = ([, y]) => y > 3;
  expect(during.filter(isHigh)).toHaveLength(before.filter(isHigh).length);
  sim.pump({ at: [0, 0.6, -16], volume: 1000 });
  sim.step(64);
  expect(await shown()).toHaveLength(before.length);
}, 30_000);

test('plants stay while a dammed place holds water, and go when it is pumped dry', async () => {
  const { sim, stage, plants } = reef(48, 'reef', { seaLevel: 8, spawn: [0, 30, 40], viewDistance: 384 });
  const inside = async () =>
    (await plants(), ['grass', 'staghorn', 'fan', 'brain'].flatMap((name) => drawn(stage.scene, name))).filter(
      ([x, , z]) => Math.max(Math.abs(x), Math.abs(z)) < 13,
    );
  for (const side of [-16, 16]) {
    sim.edit({ tool: 'fill', shape: 'box', center: [side, 2, 0], size: [3, 18, 35] });
    sim.edit({ tool: 'fill', shape: 'box', center: [0, 2, side], size: [35, 18, 3] });
  }
  sim.step();
  const wet = await inside();
  expect(wet.length).toBeGreaterThan(5);
  sim.pump({ at: [0, 5, 0], volume: 10 });
  sim.step();
  expect(await inside()).toHaveLength(wet.length);
  sim.pump({ at: [0, 5, 0], volume: 100_000 });
  sim.step(64);
  expect((await inside()).filter(([x, y, z]) => sim.liquidAt(x, y + 0.7, z)?.liquid !== 'water')).toEqual([]);
}, 30_000);

test("a plugin's plant keeps to its depths, and moves no plant but those whose sites it takes", async () => {
  const shape = CreateCylinderVertexData({ height: 2, diameter: 0.2 });
  const reed = definePlant({ name: 'reed', shape, depths: [0, Infinity], share: 0.3 });
  const natural = await reef(24).plants();
  const mixed = await reef(24, 'reef', { plugins: [{ name: 'reeds', view: { plants: [reed] } }] }).plants();
  const reeds = mixed.filter(({ name }) => name === 'reed');
  expect(reeds.length).toBeGreaterThan(20);
  expect(Math.max(...reeds.map(({ root }) => root[1]))).toBeLessThanOrEqual(0);
  const taken = new Set(reeds.map(({ root }) => root.join()));
  const others = (all) =>
    all
      .filter(({ root }) => !taken.has(root.join()))
      .map((plant) => JSON.stringify(plant))
      .sort();
  expect(others(mixed)).toEqual(others(natural));
}, 30_000);

test.each([
  [{ name: 'kelp', shape: 'kelp' }, 'plant "kelp" is defined twice'],
  [{ name: 'a', shape: 'kelb' }, /plant "a": shape is "kelb"; expected one of kelp, /],
  [{ name: 'a', shape: 'fan', sizes: [3, 2] }, 'plant "a": sizes is [3, 2]; expected two sizes'],
  [{ name: 'a', shape: { positions: [0, 0, 0], indices: [0, 0, 1] } }, 'shape.indices is [0, 0, 1]; expected'],
  [{ name: 'a', shape: { positions: [0, 0, NaN], indices: [0, 0, 0] } }, 'shape.positions is [0, 0, NaN]'],
])('a faulty plant is refused at the start (%#)', (plant, message) => {
  expect(() => reef(24, 'none', { plugins: [{ name: 'p', view: { plants: [plant] } }] })).toThrow(message);
});

test('the game watches a recording with the bundled plugins that it was made with', async () => {
  for (const plugins of [gamePlugins, []]) {
    const sim = createSimulation({ terrain: () => -1, plugins });
    const names = viewFor({ recording: await sim.recording() }).plugins.map(({ name }) => name);
    expect(names.filter((name) => gamePlugins.some((each) => each.name === name))).toEqual(
      plugins.map(({ name }) => name),
    );
    await sim.dispose();
  }
});
