// As fuzz.test.ts, for heightmaps and models. What is read must also make a world, or a stamp.
import { readdirSync, readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { encode } from 'fast-png';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { expect, test } from 'vitest';
import { compileTerrain, heightmapTerrain, readHeightmap, readVolume } from '../../app/kernels.js';
import { packVolume } from '../../src/volumes/pack.js';
import { damaged, garbled, mistyped, RUNS, survives } from '../support/damage.js';
import { binaryStl, box, textStl, vox } from '../support/models.js';

const FOLDER = 'test/fixtures/heightmaps';
const fixture = (name) => readFileSync(`${FOLDER}/${name}`);

const useHeightmap = (name) => async (content) =>
  compileTerrain(heightmapTerrain(await readHeightmap(Buffer.from(content), name)), 1);

/** So that damage gets past the checksums. */
function resealed(png: Buffer): Buffer {
  for (let at = 8, end; at + 4 <= png.length && (end = at + 8 + png.readUint32BE(at)) + 4 <= png.length; at = end + 4)
    png.writeUint32BE(crc32(png.subarray(at + 4, end)), end);
  return png;
}

test.each(readdirSync(FOLDER).filter((name) => name.endsWith('.tif')))('%s', (name) =>
  survives(garbled(fixture(name)), useHeightmap(name), [], RUNS / 5),
);

test.each([8, 16] as const)('a PNG of %d bits', (depth) => {
  const data = (depth === 8 ? Uint8Array : Uint16Array).from({ length: 24 }, (_, n) => 9 * n + 1);
  const text = { 'hadal:scale': JSON.stringify({ cellSize: [2, 2], origin: [0, 0], heightRange: [-90, 10] }) };
  const png = encode({ width: 4, height: 3, channels: 2, depth, data, text });
  return survives(garbled(png).map(resealed), useHeightmap('map.png'));
});

test('an ASCII grid', () => {
  const text = 'ncols 3\nnrows 2\nxllcorner 4.5\nyllcorner 51\ncellsize 0.001\nNODATA_value -9\n-1.5 -2 3\n-4 -9 -6\n';
  return survives(mistyped(text), useHeightmap('map.asc'));
});

test.each(['map.r16', 'N89E004.hgt'])('%s', (name) =>
  survives(garbled(new Uint8Array(32).fill(200)), useHeightmap(name), [], RUNS / 10),
);

/** A rod has few samples, which makes it quick. */
const ROD = box([0, 0, 0], [12, 1, 1]);

async function survivesAsModel(name, sound, damage, write = (content) => Buffer.from(content)) {
  const use = async (content) => {
    const volume = await readVolume(write(content), name);
    expect(volume.distances.every(Number.isFinite)).toBe(true);
    packVolume(volume, 1);
  };
  await use(sound);
  await survives(damage(sound), use, [], RUNS / 5);
}

test('a binary STL', () => survivesAsModel('rod.stl', binaryStl(ROD), garbled));

test('a text STL', () => survivesAsModel('rod.stl', textStl(ROD), mistyped));

test('an OBJ', () => {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((n) => `v ${12 * (n & 1)} ${(n >> 1) & 1} ${n >> 2} 1 0 0\n`);
  const faces = ['1 3 4 2', '5 6 8 7', '1/1 2/1 6/1 5/1', '3 7 8 4', '1 5 7 3', '-7 -5 -1 -3'].map(
    (face) => `f ${face}\n`,
  );
  return survivesAsModel('rod.obj', [...corners, ...faces].join(''), mistyped);
});

test('a MagicaVoxel scene', () => {
  const model = vox.model(
    [3, 1, 1],
    [0, 1, 2].map((x) => [x, 0, 0, x + 1]),
  );
  const scene = [vox.transform(0, 1), vox.group(1, 2), vox.transform(2, 3, { _t: '4 0 1', _r: 17 }), vox.shape(3, 0)];
  return survivesAsModel('rod.vox', vox.file(model, ...scene, vox.layer(0, { _hidden: 0 })), garbled);
});

/** It uses each way that glTF has of storing numbers. */
async function rodGltf() {
  await MeshoptEncoder.ready;
  const corners = Buffer.from(Float32Array.from(ROD.flat(2)).buffer);
  const packed = MeshoptEncoder.encodeGltfBuffer(corners, 36, 12, 'ATTRIBUTES');
  const meshopt = {
    buffer: 1,
    byteLength: packed.length,
    byteStride: 12,
    count: 36,
    mode: 'ATTRIBUTES',
    filter: 'NONE',
  };
  const embedded = (bytes) => ({ uri: `data:;base64,${Buffer.from(bytes).toString('base64')}` });
  const sparse = { count: 1, indices: { bufferView: 1, componentType: 5121 }, values: { bufferView: 0 } };
  return {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [
      { children: [1], rotation: [0, 0, 0, 1], scale: [1, 1, 1] },
      { mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } } },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, COLOR_0: 0 }, indices: 1, material: 0, mode: 4 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0.5, 0, 1] } }],
    accessors: [
      { bufferView: 0, byteOffset: 0, componentType: 5126, count: 36, type: 'VEC3', sparse },
      { bufferView: 1, componentType: 5121, count: 36, type: 'SCALAR' },
      { componentType: 5126, count: 1, type: 'VEC3' },
    ],
    bufferViews: [
      { buffer: 0, byteLength: corners.length, byteStride: 12, extensions: { EXT_meshopt_compression: meshopt } },
      { buffer: 2, byteLength: 36 },
    ],
    buffers: [{}, embedded(packed), embedded(Array.from({ length: 36 }, (_, n) => n))],
  };
}

test('a glTF', async () => {
  const gltf = await rodGltf();
  await survivesAsModel('rod.gltf', gltf, damaged, (content) => Buffer.from(JSON.stringify(content)));
  const text = Buffer.from(JSON.stringify(gltf));
  const head = Buffer.from(Uint32Array.of(2, 20 + text.length, text.length).buffer);
  await survivesAsModel('rod.glb', Buffer.concat([Buffer.from('glTF'), head, Buffer.from('JSON'), text]), garbled);
});
