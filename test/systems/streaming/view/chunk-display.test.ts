import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { expect, test, vi } from 'vitest';
import { Meshes } from '../../../../components/streaming.js';
import { resource } from '../../../../src/ecs/index.js';
import { Effects } from '../../../../systems/render/effects.js';
import { Fog } from '../../../../systems/render/fog.js';
import { createChunkDisplay, FADE_SECONDS } from '../../../../systems/streaming/view/chunk-display.js';
import { gameWithoutScreen, openWater } from '../../../support/game-without-screen.js';

test('the scene holds exactly the meshes of the simulation, after digging and after leaving', async () => {
  const { sim, stage } = gameWithoutScreen({ terrain: 'hills', viewDistance: 48 });
  async function expectSameTriangles(): Promise<void> {
    const indices = (await sim.meshes()).reduce((sum, mesh) => sum + mesh.indices.length, 0);
    const chunks = stage.scene.meshes.filter(({ material }) => material === stage.rock.material);
    expect(indices).toBeGreaterThan(0);
    expect(chunks.every((chunk) => chunk.isEnabled())).toBe(true);
    expect(chunks.reduce((sum, chunk) => sum + chunk.getTotalIndices(), 0)).toBe(indices);
  }
  await expectSameTriangles();
  sim.edit({ tool: 'carve', center: [0, 0, 0], radius: 20 });
  sim.step(1);
  await expectSameTriangles();
  sim.teleport([6e6, 20, -6e6]);
  sim.step(1);
  await expectSameTriangles();
});

test('every vertex of every level and seam lies within the bounds it is culled by', async () => {
  const { sim, stage } = gameWithoutScreen({ terrain: 'hills', viewDistance: 128, detailDistance: 24 });
  expect(new Set((await sim.meshes()).map(({ lod }) => lod)).size).toBeGreaterThan(1);
  for (const chunk of stage.scene.meshes.filter(({ name }) => name === 'chunk')) {
    const { minimumWorld, maximumWorld } = chunk.getBoundingInfo().boundingBox;
    const [low, high] = [minimumWorld, maximumWorld].map((corner) => corner.subtract(chunk.position).asArray());
    const positions = Array.from(chunk.getVerticesData('position')!);
    expect(positions.every((value, at) => value >= low[at % 3] && value <= high[at % 3])).toBe(true);
  }
});

const triangle = {
  origin: [0, 0, 0] as [number, number, number],
  lod: 0,
  positions: new Float32Array(9),
  normals: new Float32Array(9),
  indices: Uint16Array.of(0, 1, 2),
};

test('however fades overlap, each pixel draws exactly one of the meshes that replace each other', () => {
  const { scene, rock } = gameWithoutScreen(openWater).stage;
  vi.spyOn(rock.fading, 'prepare').mockReturnValue(true);
  const reader = vi.spyOn(rock.fading, 'readLagsFrom');
  const display = createChunkDisplay(rock);
  const [lagsOf] = reader.mock.calls[0];
  const chunks = () => scene.meshes.filter(({ name }) => name === 'chunk');
  display.upload(0, triangle);
  display.show(0, false);
  let most = 0;
  [0.01, 0.1, undefined, 0.05, 0.3, 0.02, 1].forEach((seconds, handle) => {
    if (seconds) display.advance(seconds);
    display.upload(handle + 1, triangle);
    display.release(handle, true);
    display.show(handle + 1, true);
    const spans = chunks().map((chunk) => (chunk.material === rock.material ? [0, 1] : lagsOf(chunk)));
    most = Math.max(most, spans.length);
    for (let lag = 0; lag < 1; lag += 1 / 64) {
      expect(spans.filter(([low, high]) => lag >= low && lag < high)).toHaveLength(1);
    }
  });
  expect(most).toBeGreaterThan(2);
  display.advance(1.01 * FADE_SECONDS);
  expect(chunks().map(({ material }) => material?.name)).toEqual(['rock']);
});

test('a concealed mesh is not drawn until it is revealed', () => {
  const { sim, stage } = gameWithoutScreen(openWater);
  const meshes = resource(sim.world, Meshes);
  const handle = meshes.add(triangle);
  meshes.show(handle);
  for (const isConcealed of [true, false]) {
    meshes.conceal(handle, isConcealed);
    expect(stage.scene.getMeshByName('chunk')!.isEnabled()).toBe(!isConcealed);
  }
});

test('after a teleport the fog closes in until the view has loaded', async () => {
  const { sim } = gameWithoutScreen({ terrain: 'hills', viewDistance: 96, workers: 1 });
  const fog = resource(sim.world, Fog);
  for (const x of [0, 5000]) {
    sim.teleport([x, 60, 0]);
    sim.step(1);
    sim.frame(0);
    expect(fog.visibility).toBeLessThan(40);
    await sim.meshes();
    sim.frame(0);
    expect(fog.visibility).toBe(87);
  }
});

test('a chunk is left undrawn only while the fog hides all of it', async () => {
  const { sim, stage } = gameWithoutScreen({ terrain: 'hills', viewDistance: 96 });
  await sim.meshes();
  sim.frame(0);
  const { visibility } = resource(sim.world, Fog);
  const eye = stage.camera.globalPosition.asArray();
  const everywhere = Array.from({ length: 6 }, () => new Plane(0, 1, 0, 1e6));
  const hidden = stage.scene.meshes.filter((mesh) => mesh.name === 'chunk' && !mesh.isInFrustum(everywhere));
  expect(hidden.length).toBeGreaterThan(0);
  for (const chunk of hidden) {
    const [positions, origin] = [chunk.getVerticesData('position')!, chunk.position.asArray()];
    const ranges = Array.from({ length: positions.length / 3 }, (_, vertex) =>
      Math.hypot(...origin.map((part, axis) => part + positions[3 * vertex + axis] - eye[axis])),
    );
    expect(Math.min(...ranges)).toBeGreaterThanOrEqual(visibility);
  }
});

test.each([0, 6e6])('lean, %d m out, every triangle that shows is sent, and under half of all', async (x) => {
  const { sim, stage } = gameWithoutScreen({ terrain: 'classic', viewDistance: 64, spawn: [x, 30, 0] });
  const { scene, camera } = stage;
  resource(sim.world, Effects).isLean = true;
  await sim.meshes();
  const sent = new Map();
  vi.spyOn(scene.getEngine(), 'updateDynamicIndexBuffer').mockImplementation((buffer, indices) => {
    sent.set(buffer, Array.from(indices));
  });
  sim.frame(0);

  const counts = { all: 0, sent: 0, showing: 0, missing: 0 };
  for (const chunk of scene.meshes.filter((mesh) => mesh.name === 'chunk' && scene.isActiveMesh(mesh))) {
    const [indices, positions] = [Array.from(chunk.getIndices()!), chunk.getVerticesData('position')!];
    const trianglesIn = (list) => Array.from({ length: list.length / 3 }, (_, n) => list.slice(3 * n, 3 * n + 3));
    const kept = new Set(trianglesIn(sent.get(chunk.geometry.getIndexBuffer())).map(String));
    expect(chunk.subMeshes[0].indexCount).toBe(indices.length);
    counts.all += indices.length / 3;
    counts.sent += kept.size;
    for (const triangle of trianglesIn(indices)) {
      const corners = triangle.map((vertex) => Vector3.FromArray(positions, 3 * vertex).add(chunk.position));
      const [a, b, c] = corners.map((corner) => Vector3.TransformCoordinates(corner, scene.getTransformMatrix()));
      const isCounterClockwise = (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
      const isOnScreen = [a, b, c].some(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) < 1);
      const isInFog = Vector3.Distance(corners[0], camera.globalPosition) > resource(sim.world, Fog).visibility;
      if (!isCounterClockwise || !isOnScreen || isInFog || [a, b, c].some(({ z }) => Math.abs(z) > 1)) continue;
      counts.showing++;
      if (!kept.has(String(triangle))) counts.missing++;
    }
  }
  expect(counts.showing).toBeGreaterThan(100);
  expect(counts.missing).toBe(0);
  expect(counts.sent).toBeLessThan(counts.all / 2);
});
