import { Document, NodeIO } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { describe, expect, test } from 'vitest';
import { readVolume } from '../../../app/kernels.js';
import { eulerNumber, signedVolume } from '../../support/mesh-checks.js';
import {
  binaryStl,
  box,
  extentOf,
  sampleAt,
  sphere,
  surfaceOf,
  textStl,
  turnedOver,
  vox,
} from '../../support/models.js';

const read = (content, name = 'model', options = {}) => readVolume(Buffer.from(content), name, options);
const fromMesh = (triangles, options = {}) => read(binaryStl(triangles), 'mesh.stl', options);
const contentOf = (volume) => signedVolume(surfaceOf(volume));
const ball = (radius) => (4 / 3) * Math.PI * radius ** 3;
const expectNear = (found, wanted, share = 0.01) => expect(Math.abs(found / wanted - 1)).toBeLessThan(share);

/** The largest gap between a sample and the true distance, among those within `cells` of the surface. */
function worstError({ size, spacing, bounds: { min, max }, distances }, trueDistance, cells) {
  let worst = 0;
  distances.forEach((found, at) => {
    const place = [at % size[0], Math.floor(at / size[0]) % size[1], Math.floor(at / size[0] / size[1])];
    const wanted = trueDistance(place.map((part, axis) => part * spacing - (min[axis] + max[axis]) / 2));
    if (Math.abs(wanted) < cells * spacing) worst = Math.max(worst, Math.abs(found - wanted));
    else if (found * wanted <= 0) worst = Infinity;
  });
  return worst;
}

const toBox = (half) => (point) => {
  const beyond = point.map((part, axis) => Math.abs(part) - half[axis]);
  return Math.hypot(...beyond.map((part) => Math.max(part, 0))) + Math.min(Math.max(...beyond), 0);
};

describe('a mesh', () => {
  const globe = sphere(24);

  test('gets its true distances', async () => {
    // The facets lie up to 0.064 m inside the sphere.
    const [volume, toSphere] = [await fromMesh(globe), (point) => Math.hypot(...point) - 24];
    expect(worstError(volume, toSphere, 1)).toBeLessThan(0.065);
    expect(worstError(volume, toSphere, 3.5)).toBeLessThan(0.2);
    const brick = await fromMesh(box([5, 5, 5], [53.6, 15.3, 12]));
    expect(extentOf(brick)).toEqual([48.6, 10.3, 7]);
    expect(worstError(brick, toBox([24.3, 5.15, 3.5]), 3.5)).toBeLessThan(1e-3);
  });

  const shrunk = (points) =>
    points.map((point) =>
      point.map((part, axis) => part * 0.998 + (0.002 * (points[0][axis] + points[1][axis] + points[2][axis])) / 3),
    );
  test.each([
    ['inside out', turnedOver(globe)],
    ['wound at random', globe.map((triangle, n) => ((n * 7919) % 11 < 5 ? [...triangle].reverse() : triangle))],
    ['two-sided', [...globe, ...turnedOver(globe)]],
    ['there twice', [...globe, ...globe]],
    ['short of one triangle in 23', globe.filter((_, n) => n % 23 !== 0)],
    ['open at the top', globe.slice(96 * 3)],
    ['cracked along every edge', globe.map(shrunk)],
    [
      'over a ground plane',
      [
        ...globe,
        [
          [-900, -30, 0],
          [900, -30, 900],
          [900, -30, -900],
        ],
      ],
    ],
  ])('that is %s is still a ball', async (_, triangles) => {
    const surface = surfaceOf(await fromMesh(triangles));
    expectNear(signedVolume(surface), ball(24));
    expect(eulerNumber(surface)).toBe(2);
  });

  test.each([
    ['overlap', box([0, 0, 0], [30.3, 9, 9]), box([20, 0, 0], [48.6, 9, 9])],
    ['overlap, one inside out', box([0, 0, 0], [30.3, 9, 9]), turnedOver(box([20, 0, 0], [48.6, 9, 9]))],
    ['touch', box([0, 0, 0], [24.3, 9, 9]), box([24.3, 0, 0], [48.6, 9, 9])],
    ['are nested and wound alike', box([0, 0, 0], [48.6, 9, 9]), box([2, 2, 2], [30, 7, 7])],
  ])('whose shells %s is their union, with no seam', async (_, first, second) => {
    expect(worstError(await fromMesh([...first, ...second]), toBox([24.3, 4.5, 4.5]), 2)).toBeLessThan(0.02);
  });

  test('keeps a cavity, and an island in it, whichever way the whole is wound', async () => {
    const nested = [...globe, ...turnedOver(sphere(18)), ...sphere(9)];
    for (const triangles of [nested, turnedOver(nested)]) {
      expectNear(contentOf(await fromMesh(triangles)), ball(24) - ball(18) + ball(9));
    }
  });

  test.each([
    [
      'a triangle',
      [
        [
          [0, 0, 0],
          [9, 0, 0],
          [0, 9, 3],
        ],
      ],
    ],
    ['a bowl', globe.slice(globe.length / 2)],
    [
      'a point',
      [
        [
          [1, 1, 1],
          [1, 1, 1],
          [1, 1, 1],
        ],
      ],
    ],
    ['nothing', []],
  ])('that is %s has no inside', (_, triangles) =>
    expect(fromMesh(triangles)).rejects.toThrow(/^mesh.stl: .*no inside/),
  );

  test('that is thousands of layers deep is refused before it is traced', () => {
    const pages = Array.from({ length: 3000 }, (_, n) => box([0, 0, n / 100], [30, 30, 31])[8]);
    return expect(fromMesh(pages)).rejects.toThrow('lie over one another too many times');
  });

  test.each([0.01, 5000])('%d m long is refused, with a scale that works', async (long) => {
    const rod = box([0, 0, 0], [long, long / 20, long / 20]);
    const { message } = await fromMesh(rod).catch((error) => error);
    expect(message).toContain(long < 1 ? 'too small' : 'too large');
    const scale = Number(/A scale of (\S+)/.exec(message)![1]);
    expectNear(extentOf(await fromMesh(rod, { scale }))[0], long * scale, 1e-4);
  });

  test('can be sized and stood upright, and is finer when small', async () => {
    const post = await fromMesh(box([0, 0, 0], [100, 200, 800]), { size: 4, up: 'z' });
    expect(extentOf(post)).toEqual([0.5, 4, 1]);
    expect(post.spacing).toBeLessThan(0.1);
  });
});

describe('text', () => {
  const brick = box([0, 0, 0], [48.5, 6, 7]);
  const stl = textStl(brick);
  test.each([
    ['plain', stl],
    ['from Windows', `\uFEFF${stl.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\uFEFF${stl}`, 'utf16le')],
    ['in capitals, with decimal commas', stl.toUpperCase().replaceAll('.', ',')],
    ['on one line', stl.replaceAll('\n', ' ')],
  ])('an STL %s reads as the binary one', async (_, content) =>
    expect(await read(content)).toEqual(await fromMesh(brick)),
  );

  test('an OBJ has concave faces, relative indices, continued lines and vertex colours', async () => {
    const outline = [
      [48, 10],
      [10, 10],
      [10, 40],
      [0, 40],
      [0, 0],
      [48, 0],
    ];
    const vertices = [0, 6].flatMap((z) => outline.map(([x, y]) => `v ${x + 5e6} ${y} ${z} 1 0.2 0 # red`));
    const walls = outline.map(
      (_, n) => `f ${n + 1}//1 ${((n + 1) % 6) + 1}//1 \\\n ${((n + 1) % 6) + 7}//1 ${n + 7}//1`,
    );
    const volume = await read(
      ['mtllib l.mtl', ...vertices, 'f 6 5 4 3 2 1', 'f -6 -5 -4 -3 -2 -1', ...walls].join('\n'),
    );
    expectNear(contentOf(volume), 6 * (480 + 300));
    expect(sampleAt(volume, [11, 11, 6]).distance).toBeCloseTo(1, 3);
    expect(volume.palette).toEqual(['#FF3300']);
  });
});

describe('glTF', () => {
  const cube = Float32Array.from(box([0, 0, 0], [1, 1, 1]).flat(2));

  test('places each use of a mesh by its nodes, with base and vertex colours', async () => {
    const document = new Document();
    const buffer = document.createBuffer();
    const accessor = (array) => document.createAccessor().setType('VEC3').setArray(array).setBuffer(buffer);
    const primitive = () => document.createPrimitive().setAttribute('POSITION', accessor(cube));
    const red = document
      .createMesh()
      .addPrimitive(primitive().setMaterial(document.createMaterial().setBaseColorFactor([1, 0.2159, 0, 1])));
    const blues = accessor(new Uint8Array(cube.length).map((_, at) => (at % 3 === 2 ? 255 : 0))).setNormalized(true);
    const blue = document.createMesh().addPrimitive(primitive().setAttribute('COLOR_0', blues));
    // A quarter turn about y takes x to -z.
    const parent = document.createNode().setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2]).setScale([8, 8, 8]);
    parent.addChild(document.createNode().setMesh(red));
    parent.addChild(document.createNode().setMesh(red).setTranslation([3, 0, 0]).setScale([-1, 2, 1]));
    parent.addChild(document.createNode().setMesh(blue).setTranslation([5, 0, 0]));
    document.createNode('outside the scene').setMesh(red).setTranslation([90, 0, 0]);
    document.createScene().addChild(parent);
    const volume = await read(await new NodeIO().writeBinary(document));
    expect(extentOf(volume)).toEqual([8, 16, 48]);
    expectNear(contentOf(volume), 4 * 512, 0.02);
    const along = [4, 12, 28, 36, 44].map((z) => sampleAt(volume, [4, 4, z]).material);
    expect(along).toEqual(['#0000FF', undefined, '#FF8000', undefined, '#FF8000']);
  });

  const embedded = (bytes) => ({
    uri: `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`,
  });
  const plain = {
    asset: { version: '2.0' },
    nodes: [{ mesh: 0, scale: [8, 8, 8] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 36, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: cube.byteLength }],
    buffers: [embedded(cube.buffer)],
  };

  test('unpacks meshopt, and places instances', async () => {
    await MeshoptEncoder.ready;
    const packed = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(cube.buffer), 36, 12, 'ATTRIBUTES');
    const packing = { buffer: 1, byteLength: packed.length, byteStride: 12, count: 36, mode: 'ATTRIBUTES' };
    const gltf = {
      ...plain,
      nodes: [{ ...plain.nodes[0], extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } } }],
      accessors: [...plain.accessors, { bufferView: 1, componentType: 5126, count: 2, type: 'VEC3' }],
      bufferViews: [
        { ...plain.bufferViews[0], extensions: { EXT_meshopt_compression: packing } },
        { buffer: 2, byteLength: 24 },
      ],
      buffers: [{}, embedded(packed), embedded(Float32Array.of(0, 0, 0, 5, 0, 0).buffer)],
    };
    const volume = await read(JSON.stringify(gltf));
    expect(extentOf(volume)).toEqual([48, 8, 8]);
    expectNear(contentOf(volume), 1024, 0.02);
  });

  test('reads once the vertices that a thousand parts share', async () => {
    const indices = Uint8Array.from({ length: 36 }, (_, n) => n);
    const cubeAmongMany = { count: 36, indices: { bufferView: 1, componentType: 5121 }, values: { bufferView: 0 } };
    const partOf = (indices) => ({ attributes: { POSITION: 0 }, indices });
    const gltf = {
      ...plain,
      meshes: [{ primitives: [partOf(1), ...Array(1000).fill(partOf(2))] }],
      accessors: [
        { componentType: 5126, count: 1e6, type: 'VEC3', sparse: cubeAmongMany },
        { bufferView: 1, componentType: 5121, count: 36, type: 'SCALAR' },
        { componentType: 5121, count: 3, type: 'SCALAR' },
      ],
      bufferViews: [...plain.bufferViews, { buffer: 1, byteLength: 36 }],
      buffers: [...plain.buffers, embedded(indices)],
    };
    expectNear(contentOf(await read(JSON.stringify(gltf))), 512, 0.02);
  });

  test.each([
    [{ buffers: [{ uri: 'hull.bin' }] }, 'in another file, "hull.bin"'],
    [{ extensionsRequired: ['KHR_draco_mesh_compression'] }, 'Draco'],
    [{ scenes: [{ nodes: [0] }], nodes: [{ children: [0] }] }, 'node 0 is in its scene twice'],
    [{ accessors: [{ ...plain.accessors[0], count: 37 }] }, 'runs past the end'],
    [{ accessors: [{ ...plain.accessors[0], count: 2e9 }] }, 'more than 2,000,000 triangles'],
    [{ buffers: [{ uri: 'data:,%%' }] }, 'buffer 0 is not base64'],
    [{ nodes: [{ mesh: 4 }] }, 'uses mesh 4'],
  ])('%j is refused', (change, cause) => expect(read(JSON.stringify({ ...plain, ...change }))).rejects.toThrow(cause));
});

describe('MagicaVoxel', () => {
  // An arm along each axis: x is 2 long, y 3 and z 4, each with its own colour at the tip.
  const arms = vox.model(
    [2, 3, 4],
    [
      [0, 0, 0, 1],
      [1, 0, 0, 216],
      [0, 1, 0, 1],
      [0, 2, 0, 226],
      [0, 0, 1, 1],
      [0, 0, 2, 1],
      [0, 0, 3, 236],
    ],
  );
  const colourAt = (volume, ...voxel) =>
    sampleAt(
      volume,
      voxel.map((part) => part + 0.5),
    ).material;

  test('stands z up without mirroring, in the default palette, each voxel a cube', async () => {
    const volume = await read(vox.file(arms));
    expect(extentOf(volume)).toEqual([2, 4, 3]);
    const tips = [
      colourAt(volume, 0, 0, 2),
      colourAt(volume, 1, 0, 2),
      colourAt(volume, 0, 0, 0),
      colourAt(volume, 0, 3, 2),
    ];
    expect(tips).toEqual(['#FFFFFF', '#EE0000', '#00EE00', '#0000EE']);
    expectNear(contentOf(await read(vox.file(arms), 'arms.vox', { scale: 3 })), 7 * 27, 0.02);
  });

  test('follows the scene, and leaves out what is hidden', async () => {
    const volume = await read(
      vox.file(
        vox.model([1, 1, 1], [[0, 0, 0, 1]]),
        vox.model(
          [4, 2, 2],
          [
            [0, 1, 1, 2],
            [3, 1, 1, 3],
          ],
        ),
        ...[vox.transform(0, 1), vox.group(1, 2, 4, 8, 9), vox.transform(2, 3), vox.shape(3, 0)],
        // Rows (0, -1, 0), (1, 0, 0) and (0, 0, 1): a quarter turn about z, which takes x to y.
        ...[
          vox.transform(4, 5, { _r: 17, _t: '10 0 0' }),
          vox.group(5, 6),
          vox.transform(6, 7, { _t: '5 0 2' }),
          vox.shape(7, 1),
        ],
        ...[
          vox.transform(8, 3, { _t: '50 0 0' }, 1),
          vox.layer(1, { _hidden: 1 }),
          vox.transform(9, 3, { _t: '0 50 0' }, 0, { _hidden: 1 }),
        ],
        vox.palette([1, 2, 3], [4, 5, 6], [7, 8, 9]),
      ),
    );
    // In the file's axes the three voxels are at (0, 0, 0), (9, 3, 2) and (9, 6, 2).
    expect(extentOf(volume)).toEqual([10, 3, 7]);
    expect([colourAt(volume, 0, 0, 6), colourAt(volume, 9, 2, 3), colourAt(volume, 9, 2, 0)]).toEqual([
      '#010203',
      '#040506',
      '#070809',
    ]);
  });

  test('a scene that holds itself is refused', () =>
    expect(read(vox.file(arms, vox.transform(0, 1), vox.group(1, 0)))).rejects.toThrow('holds itself'));

  test('a file cut short anywhere says so', async () => {
    const file = vox.file(arms);
    for (let end = 4; end < file.length; end++) await expect(read(file.subarray(0, end))).rejects.toThrow('cut short');
  });
});

test.each([
  ['', 'a.stl', 'a.stl: the file is empty'],
  ['<html>Not found</html>', 'a.glb', 'not a .vox, .stl, .obj or .glb'],
  [binaryStl(sphere(9, 8)).subarray(0, 900), 'a.stl', 'room for 16 of its 128 triangles'],
  [
    binaryStl([
      [
        [0, 0, NaN],
        [1, 0, 0],
        [0, 1, 0],
      ],
    ]),
    'a.stl',
    'not a finite number',
  ],
  ['v 0 0 0\nv 1 x 0', 'a.obj', 'line 2 has "x" where a number belongs'],
  ['v 0 0 0\nf 1 2 3', 'a.obj', 'line 2 uses a vertex that the file lacks'],
  ['glTF\x02\0\0\0\x7f\0\0\0', 'a.glb', 'cut short'],
])('bad file %# is refused with the cause', (content, name, cause) =>
  expect(read(content, name)).rejects.toThrow(cause),
);

test('an oversized file and bad options are refused', async () => {
  await expect(readVolume(new Uint8Array(129 << 20), 'a.stl')).rejects.toThrow('larger than 128 MB');
  await expect(read('v', 'a.obj', { scale: 0 })).rejects.toThrow('scale is 0');
  await expect(read('v', 'a.obj', { scale: 1, size: 9 })).rejects.toThrow('not both');
});
