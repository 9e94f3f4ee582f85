// Writes the examples' eel, a skinned moray with three animations: npx tsx scripts/make-eel.ts
import { writeFileSync } from 'node:fs';
import { Document, NodeIO, type Accessor, type Material } from '@gltf-transform/core';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';

type Triple = [number, number, number];

/** Metres. As glTF asks, it faces +z. Its origin is behind the head, where the entity is. */
const [SNOUT, TAIL, HINGE] = [1.7, -9.3, 0.25];
const SPINE = 14;
const LINK = -TAIL / SPINE;
/** The joint after the spine's. */
const JAW = SPINE;

const ramp = (from: number, to: number, at: number) => {
  const share = Math.min(1, Math.max(0, (at - from) / (to - from)));
  return share * share * (3 - 2 * share);
};
const mix = (a: Triple, b: Triple, share: number) => a.map((part, n) => part + (b[n] - part) * share) as Triple;
const times = <Item>(count: number, make: (n: number) => Item) => Array.from({ length: count }, (_, n) => make(n));

/** Half its height at a place along it. */
const girthAt = (z: number) =>
  z > 0 ? 0.7 * (1 - (z / SNOUT) ** 2.2) ** 0.6 * (1 - 0.2 * z) : 0.7 * (1 - (z / TAIL) ** 2) ** 0.8;

interface Vertex {
  at: Triple;
  colour: Triple;
  isJaw?: boolean;
}

class Surface {
  readonly vertices: Vertex[] = [];
  readonly indices: number[] = [];

  /** Rows run from the snout toward the tail, and each goes counter-clockwise as seen from ahead. */
  add(rows: Vertex[][], isClosed = true): void {
    const [first, width] = [this.vertices.length, rows[0].length];
    this.vertices.push(...rows.flat());
    for (let row = 1; row < rows.length; row++)
      for (let n = 0; n < width - (isClosed ? 0 : 1); n++) {
        const [a, b] = [first + row * width + n, first + row * width + ((n + 1) % width)];
        this.indices.push(a - width, a, b, a - width, b, b - width);
      }
  }

  addBall([x, y, z]: Triple, radius: number, colour: Triple, sides = 8): void {
    const ring = (latitude: number) =>
      times(sides, (n): Vertex => {
        const [out, angle] = [radius * Math.sin(latitude), (2 * Math.PI * n) / sides];
        return { at: [x + out * Math.cos(angle), y + out * Math.sin(angle), z + radius * Math.cos(latitude)], colour };
      });
    this.add(times(sides / 2 + 1, (n) => ring(0.02 + ((Math.PI - 0.04) * 2 * n) / sides)));
  }
}

const [BACK, BLOTCH, BELLY, GUM, IVORY]: Triple[] = [
  [0.1, 0.2, 0.05],
  [0.5, 0.46, 0.1],
  [0.55, 0.55, 0.3],
  [0.35, 0.03, 0.04],
  [0.95, 0.92, 0.8],
];

function hideAt(z: number, angle: number): Triple {
  const blotch = Math.sin(5.5 * z + 2 * Math.sin(3 * angle)) * Math.sin(4 * angle + 1.7 * Math.sin(2.3 * z));
  return mix(mix(BACK, BLOTCH, ramp(0.1, 0.6, blotch)), BELLY, ramp(-0.4, -0.95, Math.sin(angle)));
}

/** Ahead of the hinge, the head is the upper half of a ring and the jaw the lower; each is flat inside the mouth. */
function ringAt(z: number, isJaw: boolean): Vertex[] {
  const [girth, parted] = [Math.max(girthAt(z), 0.004), ramp(HINGE - 0.3, HINGE + 0.15, z)];
  return times(16, (n): Vertex => {
    const angle = (2 * Math.PI * n) / 16;
    const isInside = isJaw ? Math.sin(angle) > 0.01 : Math.sin(angle) < -0.01;
    const height = Math.sin(angle) * (isInside ? 1 - parted : isJaw ? 0.85 : 1);
    const at: Triple = [(isJaw ? 0.7 : 0.74) * girth * Math.cos(angle), girth * height, z];
    return { at, colour: mix(hideAt(z, angle), GUM, isInside ? parted : 0), isJaw: isJaw && z > HINGE };
  });
}

const [skin, lights] = [new Surface(), new Surface()];
const headPlaces = times(12, (n) => SNOUT * Math.cos((Math.PI * n) / 24));
skin.add([...headPlaces, ...times(44, (n) => (TAIL * n) / 43)].map((z) => ringAt(z, false)));
skin.add([...headPlaces, 0, -0.2].map((z) => ringAt(z, true)));
for (const [way, from] of [
  [1, -0.2],
  [-1, -3.6],
]) {
  const fin = (share: number): Vertex[] => {
    const z = from + (TAIL - 0.3 - from) * share;
    const [root, height] = [girthAt(Math.max(z, TAIL)), 0.42 * ramp(0, 0.12, share) * Math.sqrt(1.02 - share ** 6)];
    return [
      { at: [0, 0.9 * way * root, z], colour: BACK },
      { at: [0.05 * Math.sin(40 * share), way * (root + height), z], colour: BLOTCH },
    ];
  };
  skin.add(
    times(40, (n) => fin(n / 39)),
    false,
  );
}
for (const side of [-1, 1]) {
  lights.addBall([0.27 * side, 0.27, 0.95], 0.11, [1, 0.7, 0.1]);
  skin.addBall([0.33 * side, 0.29, 1], 0.06, [0, 0, 0], 6);
  for (let n = 0; n < 12; n++) {
    const z = -0.7 - 0.68 * n;
    lights.addBall([0.72 * side * girthAt(z), 0.05, z], 0.05 + 0.07 * girthAt(z), [0.2, 1, 0.7], 6);
  }
  for (let n = 0; n < 12; n++) {
    const [z, isJaw] = [0.62 + 0.085 * n, n % 2 === 1];
    const x = 0.56 * side * girthAt(z);
    const ring = (radius: number, y: number) =>
      times(3, (k): Vertex => ({
        at: [x + radius * Math.cos(2.1 * k), y, z + radius * Math.sin(2.1 * k)],
        colour: IVORY,
        isJaw,
      }));
    skin.add([ring(0.035, 0), ring(0.002, (isJaw ? 1 : -1) * (0.11 + 0.008 * n))]);
  }
}

const file = new Document();
const buffer = file.createBuffer();
const accessor = (type: Parameters<Accessor['setType']>[0], array: Parameters<Accessor['setArray']>[0]) =>
  file.createAccessor().setType(type).setArray(array).setBuffer(buffer);

/** The two joints that move a vertex, and the second's share. Each joint bends the body about its own place. */
function jointsOf({ at: [, , z], isJaw }: Vertex): [number, number, number] {
  if (isJaw) return [JAW, 0, 0];
  const along = Math.min(SPINE - 1, Math.max(0, -z / LINK - 0.5));
  return along % 1 < 1e-6 ? [Math.floor(along), 0, 0] : [Math.floor(along), Math.ceil(along), along % 1];
}

function primitiveOf({ vertices, indices }: Surface, material: Material) {
  const [positions, normals, joints] = [vertices.flatMap(({ at }) => at), [] as number[], vertices.map(jointsOf)];
  VertexData.ComputeNormals(positions, indices, normals, { useRightHandedSystem: true });
  return file
    .createPrimitive()
    .setMaterial(material)
    .setIndices(accessor('SCALAR', Uint16Array.from(indices)))
    .setAttribute('POSITION', accessor('VEC3', Float32Array.from(positions)))
    .setAttribute('NORMAL', accessor('VEC3', Float32Array.from(normals)))
    .setAttribute('COLOR_0', accessor('VEC3', Float32Array.from(vertices.flatMap(({ colour }) => colour))))
    .setAttribute('JOINTS_0', accessor('VEC4', Uint8Array.from(joints.flatMap(([a, b]) => [a, b, 0, 0]))))
    .setAttribute(
      'WEIGHTS_0',
      accessor('VEC4', Float32Array.from(joints.flatMap(([, , share]) => [1 - share, share, 0, 0]))),
    );
}

const spine = times(SPINE, (n) => file.createNode(`spine${n}`).setTranslation([0, 0, n === 0 ? 0 : -LINK]));
const jaw = file.createNode('jaw').setTranslation([0, 0, HINGE]);
spine.forEach((joint, n) => spine[n - 1]?.addChild(joint));
spine[0].addChild(jaw);
const unbinding = [...spine.map((_, n) => n * LINK), -HINGE].flatMap((z) => [
  1,
  0,
  0,
  0,
  0,
  1,
  0,
  0,
  0,
  0,
  1,
  0,
  0,
  0,
  z,
  1,
]);
const skeleton = file.createSkin().setInverseBindMatrices(accessor('MAT4', Float32Array.from(unbinding)));
for (const joint of [...spine, jaw]) skeleton.addJoint(joint);

const hide = file.createMaterial('hide').setMetallicFactor(0).setRoughnessFactor(0.35).setDoubleSided(true);
const glow = file
  .createMaterial('glow')
  .setBaseColorFactor([0.2, 0.2, 0.2, 1])
  .setMetallicFactor(0)
  .setEmissiveFactor([0.25, 1, 0.3]);
const mesh = file.createMesh('eel').addPrimitive(primitiveOf(skin, hide)).addPrimitive(primitiveOf(lights, glow));
const scene = file.createScene().addChild(spine[0]).addChild(file.createNode('eel').setMesh(mesh).setSkin(skeleton));
file.getRoot().setDefaultScene(scene);

/** A wave runs down the body. `swing` is its heading at the tail, and `gape` the jaw's angle through the clip, in radians. */
function animate(name: string, seconds: number, swing: number, gape: (share: number) => number): void {
  const KEYS = 24;
  const animation = file.createAnimation(name);
  const input = accessor('SCALAR', Float32Array.from(times(KEYS + 1, (n) => (seconds * n) / KEYS)));
  const heading = (joint: number, share: number) =>
    joint < 0 ? 0 : swing * (0.2 + (0.8 * joint) / SPINE) * Math.sin(2 * Math.PI * share - 0.62 * joint);
  [...spine, jaw].forEach((node, joint) => {
    const turns = times(KEYS + 1, (n) => {
      const half = (joint === JAW ? gape(n / KEYS) : heading(joint, n / KEYS) - heading(joint - 1, n / KEYS)) / 2;
      return joint === JAW ? [Math.sin(half), 0, 0, Math.cos(half)] : [0, Math.sin(half), 0, Math.cos(half)];
    });
    const sampler = file
      .createAnimationSampler()
      .setInput(input)
      .setOutput(accessor('VEC4', Float32Array.from(turns.flat())));
    animation.addSampler(sampler);
    animation.addChannel(
      file.createAnimationChannel().setTargetNode(node).setTargetPath('rotation').setSampler(sampler),
    );
  });
}

animate('swim', 1.2, 0.85, () => 0.16);
animate('lurk', 4, 0.5, (share) => 0.25 + 0.13 * Math.sin(4 * Math.PI * share));
animate('bite', 0.7, 1, (share) => 0.8 * ramp(0, 0.7, share) * ramp(0.9, 0.75, share));

const bytes = await new NodeIO().writeBinary(file);
for (const example of ['eel', 'starter']) {
  writeFileSync(new URL(`../examples/${example}/eel.glb`, import.meta.url), bytes);
}
