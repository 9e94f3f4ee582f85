import { readFileSync } from 'node:fs';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { defineComponent, despawn, spawn, store, Transform } from 'hadal';
import { defineVisual, Vector3 } from 'hadal/game';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { afterEach, expect, test, vi } from 'vitest';
import { flagGlb, flagGltf } from '../../support/animated-models.js';
import { gameWithoutScreen, openWater } from '../../support/game-without-screen.js';
import { until } from '../../support/until.js';

const Flag = defineComponent({ name: 'flag', fields: { seconds: 'f64', clip: 'string' }, requires: [Transform] });
const eelBytes = readFileSync('examples/eel/eel.glb');
const ORIGIN = 'http://127.0.0.1';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

/** A game whose `fetch` knows only these files. The first is the model. */
function gameWith(files: Record<string, Uint8Array | string | undefined>, visual = {}, at = 0) {
  const fetched: string[] = [];
  vi.stubGlobal('fetch', async (url: string) => {
    fetched.push(url);
    const body = files[url.slice(ORIGIN.length + 1)];
    return new Response(body ?? null, { status: body === undefined ? 404 : 200 });
  });
  const errors = vi.spyOn(console, 'error').mockImplementation(() => {});
  const visuals = [defineVisual({ component: Flag, model: `${ORIGIN}/${Object.keys(files)[0]}`, ...visual })];
  const plugins = [{ name: 'flags', components: [Flag], view: { visuals } }];
  const game = gameWithoutScreen({ ...openWater, spawn: [at, 0, 0], plugins });
  const { sim, stage } = game;
  stage.scene.getEngine().getCaps().maxVertexUniformVectors = 1024;
  const add = (values = {}, x = 0) => spawn(sim.world, [Flag, values], [Transform, { x: at + x, z: -5 }]);
  async function loaded() {
    sim.frame(0);
    await until(() => stage.scene.getWaitingItemsCount() === 0);
    sim.frame(0);
  }
  const parts = () => stage.scene.meshes.filter((mesh) => mesh.bakedVertexAnimationManager && mesh.isVisible) as Mesh[];
  return { ...game, add, loaded, parts, fetched, errors };
}

/** Where a vertex of an instance is drawn, from the buffers that its shader reads. */
function drawnAt(mesh: Mesh, instance: number, vertex: number): Vector3 {
  const { texture } = mesh.bakedVertexAnimationManager!;
  const row = mesh._userThinInstanceBuffersStorage.data.bakedVertexAnimationSettingsInstanced[4 * instance];
  const poses = (texture!.getInternalTexture()!._bufferView as Float32Array).subarray(
    row * 4 * texture!.getSize().width,
  );
  const [joints, weights] = ['matricesIndices', 'matricesWeights'].map((kind) => mesh.getVerticesData(kind)!);
  const point = Vector3.FromArray(mesh.getVerticesData('position')!, 3 * vertex);
  const posed = Vector3.Zero();
  for (let at = 4 * vertex; at < 4 * vertex + mesh.numBoneInfluencers; at++)
    Vector3.TransformCoordinates(point, Matrix.FromArray(poses, 16 * joints[at])).scaleAndAddToRef(weights[at], posed);
  const placed = Matrix.FromArray(mesh._thinInstanceDataStorage.matrixData!, 16 * instance);
  return Vector3.TransformCoordinates(posed, placed).add(mesh.position);
}

/** Of the flag's lower corner, which is 1 m under its arm. */
const liftOf = (mesh: Mesh, instance = 0) => drawnAt(mesh, instance, 0).y + 1;

test('the eel is valid glTF, and is posed as its file says', async () => {
  const { issues } = await validateBytes(new Uint8Array(eelBytes));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  const { add, loaded, parts } = gameWith(
    { 'eel.glb': eelBytes },
    { clip: { name: 'swim', seconds: 0.3 }, scale: 2 },
    6e6,
  );
  add();
  await loaded();

  // The same pose by another library: 0.3 s is the clip's seventh key.
  const root = (await new NodeIO().readBinary(eelBytes)).getRoot();
  for (const channel of root.listAnimations()[0].listChannels())
    channel.getTargetNode()!.setRotation(channel.getSampler()!.getOutput()!.getElement(6, [0, 0, 0, 1]));
  const [skin] = root.listSkins();
  const [primitive] = root.listMeshes()[0].listPrimitives();
  for (const vertex of [20, 500, 880, 950]) {
    const [position, joints, weights] = ['POSITION', 'JOINTS_0', 'WEIGHTS_0'].map((name) =>
      primitive.getAttribute(name)!.getElement(vertex, []),
    );
    const expected = Vector3.Zero();
    joints.forEach((joint, n) => {
      const unbind = Matrix.FromArray(skin.getInverseBindMatrices()!.getElement(joint, []));
      const matrix = unbind.multiply(Matrix.FromArray(skin.listJoints()[joint].getWorldMatrix()));
      Vector3.TransformCoordinates(Vector3.FromArray(position), matrix).scaleAndAddToRef(weights[n], expected);
    });
    const placed = new Vector3(6e6 - 2 * expected.x, 2 * expected.y, -5 - 2 * expected.z);
    expect(Vector3.Distance(drawnAt(parts()[0], 0, vertex), placed)).toBeLessThan(0.002);
  }
}, 30_000);

test('hundreds of copies are one mesh, each at its own time, and the file is fetched once, when needed', async () => {
  const clip = ({ seconds }) => ({ name: 'rise', seconds, loop: false });
  const { sim, add, loaded, parts, fetched } = gameWith({ 'flag.glb': await flagGlb() }, { clip });
  await loaded();
  expect(fetched).toEqual([]);
  const entities = Array.from({ length: 300 }, (_, n) => add({ seconds: n / 200 }, n / 100));
  sim.frame(0);
  despawn(sim.world, entities[299]);
  await loaded();
  expect(fetched).toHaveLength(1);
  expect(parts().map((mesh) => mesh.thinInstanceCount)).toEqual([299]);
  for (const n of [0, 37, 150, 290]) expect(liftOf(parts()[0], n)).toBeCloseTo(4 * Math.min(1, n / 200), 3);
  for (const entity of entities.slice(0, 299)) despawn(sim.world, entity);
  sim.frame(0);
  expect(parts()).toEqual([]);
});

test("a clip runs on the world's clock, stops with it, and fades into the next", async () => {
  const clip = ({ clip }) => (clip ? { name: clip, speed: 0.5, loop: false } : null);
  const { sim, add, loaded, parts, play } = gameWith({ 'flag.glb': await flagGlb() }, { clip });
  const entity = add({ clip: 'rise' });
  await loaded();
  play(1);
  expect(liftOf(parts()[0])).toBeCloseTo(2, 2);
  sim.paused = true;
  play(0.1);
  const held = liftOf(parts()[0]);
  play(0.5);
  expect(liftOf(parts()[0])).toBe(held);
  sim.paused = false;
  play(1.5);
  store(sim.world, Flag).clip[entity] = '';
  sim.frame(0);
  sim.frame(0.125);
  expect(liftOf(parts()[0])).toBeCloseTo(2, 2);
  sim.frame(0.2);
  expect(liftOf(parts()[0])).toBeCloseTo(0, 3);
});

test('a .gltf with its buffer beside it, packed by meshopt, is decoded here', async () => {
  const { json, buffer } = await flagGltf();
  await MeshoptEncoder.ready;
  const view = json.bufferViews![json.accessors![json.meshes![0].primitives[0].attributes.POSITION].bufferView!];
  const { byteOffset = 0, byteLength, byteStride = 12 } = view;
  const count = byteLength / byteStride;
  const packed = MeshoptEncoder.encodeGltfBuffer(
    buffer.slice(byteOffset, byteOffset + byteLength),
    count,
    byteStride,
    'ATTRIBUTES',
  );
  buffer.fill(0, byteOffset, byteOffset + byteLength);
  view.extensions = {
    EXT_meshopt_compression: { buffer: 1, byteLength: packed.length, byteStride, count, mode: 'ATTRIBUTES' },
  };
  json.buffers = [buffer, packed].map(({ byteLength }, n) => ({ uri: `${n}.bin`, byteLength }));
  json.extensionsUsed = json.extensionsRequired = ['EXT_meshopt_compression'];
  const { add, loaded, parts } = gameWith(
    { 'a/flag.gltf': JSON.stringify(json), 'a/0.bin': buffer, 'a/1.bin': packed },
    { clip: null },
  );
  add();
  await loaded();
  expect(
    drawnAt(parts()[0], 0, 0)
      .subtract(new Vector3(1, -1, -5))
      .length(),
  ).toBeLessThan(1e-4);
});

const gltfWith = (fields: object) => JSON.stringify({ asset: { version: '2.0' }, ...fields });

test.each([
  [undefined, 'the file could not be fetched: status 404'],
  ['', 'the file is empty'],
  ['<!doctype html>', 'the server sent a web page; is the file there?'],
  [eelBytes.subarray(0, 9000), 'the file is cut short'],
  [gltfWith({}), 'it has no mesh'],
  [gltfWith({ nodes: [{ mesh: 3 }], scenes: [{ nodes: [0] }] }), 'it cannot be loaded'],
  [gltfWith({ extensionsRequired: ['KHR_draco_mesh_compression'] }), 'it is compressed with Draco'],
  [gltfWith({ extensionsRequired: ['KHR_texture_basisu'] }), 'its textures are KTX2'],
  [
    gltfWith({ buffers: [{ uri: 'http://127.0.0.1:9/a.bin' }] }),
    'it names "http://127.0.0.1:9/a.bin", on another origin',
  ],
])('a faulty file is reported once, and the game goes on (%#)', async (file, cause) => {
  const { sim, stage, add, loaded, play, errors, fetched } = gameWith({ 'a.glb': file });
  add();
  await loaded();
  play(0.1);
  expect(errors.mock.calls).toEqual([[expect.stringContaining(`Hadal: model "a.glb": ${cause}`)]]);
  expect([fetched.length, sim.tick, stage.scene.blockMaterialDirtyMechanism]).toEqual([1, 6, false]);
});

test('an unknown clip is reported once, with those that there are', async () => {
  const { add, loaded, play, parts, errors } = gameWith({ 'flag.glb': await flagGlb() }, { clip: 'rize' });
  add();
  await loaded();
  play(0.1);
  expect(errors.mock.calls).toEqual([
    ['Hadal: model "flag.glb": the clip is "rize"; expected one of rise, widen (did you mean "rise"?)'],
  ]);
  expect(liftOf(parts()[0])).toBeCloseTo(0);
});

test('a game that ends while its model loads says nothing', async () => {
  const { sim, stage, errors, fetched } = gameWith({ 'eel.glb': eelBytes }, { preload: true });
  await vi.waitFor(() => expect(fetched).toHaveLength(1), { interval: 1, timeout: 45_000 });
  await sim.dispose();
  stage.scene.dispose();
  await new Promise((done) => setTimeout(done, 100));
  expect(errors).not.toHaveBeenCalled();
});

test('a visual with neither a model nor `create` is refused', () => {
  expect(() => gameWith({ a: '' }, { model: undefined })).toThrow(
    'view.visuals[0].create is missing; expected a function, or a model',
  );
});
