import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { expect, test } from 'vitest';
import { AddShoal, createSimulation, gamePlugins, resource, Streaming, vec } from '../../../../app/index.js';
import { PlantCache } from '../../../../systems/life/view/show-plants.js';
import { gameWithoutScreen, viewFor } from '../../../support/game-without-screen.js';

const density = {
  type: 'sum',
  of: [
    { type: 'plane', height: 0.3 },
    { type: 'fractal', frequency: 0.02, amplitude: 3, octaves: 2 },
  ],
};

function reef(detailDistance: number) {
  const terrain = { density, life: { fish: 0, plants: 'reef' as const } };
  const game = gameWithoutScreen({
    terrain,
    spawn: [0, 9, 0],
    viewDistance: 160,
    detailDistance,
  });
  async function plants() {
    await game.sim.meshes();
    game.sim.frame(0);
    return [...resource(game.sim.world, PlantCache).byMesh.values()].flat();
  }
  return { ...game, plants };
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

test('the plants that are drawn lie ahead, whichever way the submarine turns', async () => {
  const { sim, stage, plants, play } = reef(24);
  await plants();
  for (let turn = 0; turn < 3; turn++) {
    sim.control({ yaw: 1 });
    sim.step(100);
    sim.control({ yaw: 0 });
    play(2);
    const grass = stage.scene.getMeshByName('grass') as Mesh;
    const spots = grass.getVertexBuffer('placement')!;
    const [data, stride] = [spots.getData() as Float32Array, spots.byteStride / 4];
    const ahead = Array.from({ length: grass.forcedInstanceCount }, (_, n) =>
      vec.dot(
        vec.perAxis((axis) => data[n * stride + axis]),
        sim.submarine.heading,
      ),
    );
    expect(Math.max(...ahead)).toBeGreaterThan(20);
    expect(Math.min(...ahead)).toBeGreaterThan(-20);
  }
}, 30_000);

test('each species is one mesh', () => {
  const { sim, stage, play } = gameWithoutScreen({ terrain: () => -1, spawn: [0, 0, 0] });
  for (const x of [-20, 20]) sim.send(AddShoal, { at: [x, 0, 0], species: 'tang', count: 200 });
  play(0.2);
  const meshes = stage.scene.meshes.filter(({ name }) => name === 'tang') as Mesh[];
  expect(meshes.map((mesh) => mesh.forcedInstanceCount)).toEqual([400]);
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
