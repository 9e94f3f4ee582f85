import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Ray } from '@babylonjs/core/Culling/ray.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createSimulation } from 'hadal';
import { attachTerrain, Vector3 } from 'hadal/game';
import { expect, onTestFinished, test, vi } from 'vitest';

function setUp() {
  const engine = new NullEngine();
  const scene = new Scene(engine);
  // Babylon makes this when it is first needed.
  void scene.defaultMaterial;
  const camera = new FreeCamera('own', new Vector3(0, 10, 0), scene);
  const sim = createSimulation({ terrain: (_x, y, z) => 0.5 + 0.1 * z - y });
  onTestFinished(async () => {
    await sim.dispose();
    engine.dispose();
  });
  const groundAt = (x: number, z: number) =>
    scene.pickWithRay(new Ray(new Vector3(x, 50, z), Vector3.Down()))?.pickedPoint?.y;
  return { scene, camera, sim, groundAt, material: new StandardMaterial('own', scene) };
}

const contentsOf = (scene: Scene) =>
  [scene.meshes, scene.geometries, scene.materials, scene.textures, scene.lights].map(({ length }) => length);

test('terrain streams around the camera by rendering alone, at its own coordinates, and shows edits', async () => {
  const { scene, camera, sim, material, groundAt } = setUp();
  attachTerrain(scene, sim, { camera, material, viewDistance: 40 });
  camera.position.x = 1000;
  await vi.waitFor(() => (scene.render(), expect(sim.stats().pendingChunks).toBe(0)), { interval: 1, timeout: 45_000 });
  expect(sim.tick).toBe(0);
  expect(groundAt(1003.2, 7.1)).toBeCloseTo(0.5 + 0.71, 1);
  expect(groundAt(3.2, 7.1)).toBeUndefined();
  sim.edit({ tool: 'carve', center: [1000, 0, 0], radius: 6 });
  sim.step();
  await sim.meshes();
  expect(groundAt(1000.1, 0.1)).toBeCloseTo(-6, 0);
});

test.each(['own', "Hadal's"])(
  'with %s material it shows what is already meshed, and detaches without a trace',
  async (whose) => {
    const { scene, sim, material, groundAt } = setUp();
    sim.addViewer({ position: [0, 0, 0], viewDistance: 24 });
    await sim.meshes();
    const [before, hash] = [contentsOf(scene), sim.hash()];
    for (let round = 0; round < 2; round++) {
      const seen = [];
      const terrain = attachTerrain(scene, sim, {
        material: whose === 'own' ? material : undefined,
        viewDistance: 64,
        onMesh: (mesh) => seen.push(mesh),
      });
      expect(groundAt(0.3, 0.1)).toBeCloseTo(0.5, 1);
      await sim.meshes();
      scene.render();
      expect(seen).toEqual(expect.arrayContaining(scene.meshes.filter(({ name }) => name === 'chunk')));
      terrain.detach();
      terrain.detach();
      expect(contentsOf(scene)).toEqual(before);
    }
    expect(sim.hash()).toBe(hash);
  },
);

test('disposing of the simulation or the scene detaches it', async () => {
  const [first, second] = [setUp(), setUp()];
  for (const { scene, sim } of [first, second]) {
    attachTerrain(scene, sim, { viewDistance: 24 });
    await sim.meshes();
  }
  await first.sim.dispose();
  first.scene.render();
  expect(first.scene.meshes).toEqual([]);
  second.scene.dispose();
  expect(await second.sim.meshes()).toEqual([]);
});

test('misuse is refused by name, and changes nothing', async () => {
  const [{ scene, sim, material }, other] = [setUp(), setUp()];
  expect(() => attachTerrain(sim, scene)).toThrow('attachTerrain: scene is an object; expected a Babylon scene');
  expect(() => attachTerrain(scene, sim, { camra: 1 })).toThrow('did you mean "camera"?');
  expect(() => attachTerrain(scene, sim, { viewDistance: -1 })).toThrow('attachTerrain: viewDistance is -1');
  expect(() => attachTerrain(other.scene, sim, { material })).toThrow('material belongs to another scene');
  attachTerrain(scene, sim);
  expect(() => attachTerrain(other.scene, sim)).toThrow('already drawn in a scene');
  const before = contentsOf(scene);
  expect(() => attachTerrain(scene, other.sim)).toThrow('already under water');
  expect([contentsOf(scene), await other.sim.meshes()]).toEqual([before, []]);
});
