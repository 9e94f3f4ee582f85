// glTF 2.0, binary or with its data inside. The libraries for it import Node's modules, which stops browser bundlers.
import { perAxis } from '../../math/vector.js';
import { memoize } from '../../state/memoize.js';
import { createAccessorReader } from './gltf-accessors.js';
import { itemOf, parseGltf, splitGlb } from './gltf-container.js';
import type { Gltf } from './gltf-schema.js';
import { checkTriangleCount, packColour, refuseModel, TriangleList, type TriangleModel } from './model.js';
import { compose, fromParts, IDENTITY, mirrors, transformPoints, type Transform } from './transform.js';

const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

type Primitive = Gltf['meshes'][number]['primitives'][number];

export function readGlb(name: string, bytes: Uint8Array): Promise<TriangleModel> {
  const { text, binary } = splitGlb(name, bytes);
  return readGltf(name, text, binary);
}

/** Three vertices for each triangle. Points and lines have none. */
function triangleVertices(listed: Float64Array, mode: number): ArrayLike<number> {
  if (mode === TRIANGLES) return listed;
  if (mode !== STRIP && mode !== FAN) return [];
  return Array.from(listed.subarray(2)).flatMap((last, n) =>
    mode === FAN ? [listed[0], listed[n + 1], last] : [listed[n + (n % 2)], listed[n + 1 - (n % 2)], last],
  );
}

/** The sRGB curve. Its power of 5/12 is taken by roots, which are the same in every engine. */
function screenChannel(linear: number): number {
  if (linear < 0.0031308) return 12.92 * linear;
  let cubeRoot = 1;
  for (let step = 0; step < 12; step++) cubeRoot = (2 * cubeRoot + linear / (cubeRoot * cubeRoot)) / 3;
  return 1.055 * cubeRoot * Math.sqrt(Math.sqrt(cubeRoot)) - 0.055;
}

function transformOf({ matrix, translation, rotation, scale }: Gltf['nodes'][number]): Transform {
  if (!matrix) return fromParts(translation, rotation, scale);
  const column = (n: number) => perAxis((row) => matrix[4 * n + row]);
  return [column(0), column(1), column(2), column(3)];
}

export async function readGltf(
  name: string,
  text: string,
  binary: Uint8Array = new Uint8Array(0),
): Promise<TriangleModel> {
  const { gltf } = parseGltf(name, text);
  const read = await createAccessorReader(name, gltf, binary);
  const triangles = new TriangleList(name);

  let trianglesRead = 0;
  function readPrimitive({ attributes: { POSITION, COLOR_0 }, indices, material, mode }: Primitive) {
    if (POSITION === undefined) return [];
    const positions = read(POSITION, 3);
    const listed = indices === undefined ? new Float64Array(positions.length / 3).map((_, n) => n) : read(indices, 1);
    if (listed.some((vertex) => 3 * vertex >= positions.length))
      refuseModel(name, 'the file is damaged: a triangle uses a vertex that it lacks');
    const vertices = triangleVertices(listed, mode);
    checkTriangleCount(name, (trianglesRead += Math.floor(vertices.length / 3)));
    const base = gltf.materials[material ?? -1]?.pbrMetallicRoughness?.baseColorFactor ?? [1, 1, 1];
    const tints = COLOR_0 === undefined ? undefined : read(COLOR_0, 3);
    const tintAt = (at: number, part: number) =>
      tints
        ? (tints[3 * vertices[at] + part] + tints[3 * vertices[at + 1] + part] + tints[3 * vertices[at + 2] + part]) / 3
        : 1;
    const colourOf = (triangle: number) =>
      packColour(perAxis((part) => screenChannel(base[part] * tintAt(3 * triangle, part))));
    const colours = new Int32Array(Math.floor(vertices.length / 3)).fill(colourOf(0));
    const corners = new Float64Array(9 * colours.length);
    for (let at = 0; at < corners.length; at++) corners[at] = positions[3 * vertices[Math.floor(at / 3)] + (at % 3)];
    return colours.length > 0 ? { corners, colours: tints ? colours.map((_, n) => colourOf(n)) : colours } : [];
  }
  const meshAt = memoize(Infinity, Number, (index: number) =>
    itemOf(name, 'mesh', gltf.meshes, index).primitives.flatMap(readPrimitive),
  );

  function place(mesh: number, transform: Transform): void {
    // A mirror turns the winding over.
    const [second, third] = mirrors(transform) ? [2, 1] : [1, 2];
    for (const { corners, colours } of meshAt(mesh)) {
      const moved = transformPoints(transform, corners);
      colours.forEach((colour, n) => triangles.add(moved, 3 * n, 3 * n + second, 3 * n + third, colour));
    }
  }

  function instancesOf({ extensions }: Gltf['nodes'][number]): Transform[] {
    const { TRANSLATION, ROTATION, SCALE } = extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};
    const count = gltf.accessors[TRANSLATION ?? ROTATION ?? SCALE ?? -1]?.count ?? 1;
    checkTriangleCount(name, count);
    const partOf = (accessor: number | undefined, usual: number[]) => {
      const values = accessor === undefined ? undefined : read(accessor, usual.length);
      return (n: number) => usual.map((value, part) => values?.[n * usual.length + part] ?? value);
    };
    const [move, turn, size] = [
      partOf(TRANSLATION, [0, 0, 0]),
      partOf(ROTATION, [0, 0, 0, 1]),
      partOf(SCALE, [1, 1, 1]),
    ];
    return Array.from({ length: count }, (_, n) => fromParts(move(n), turn(n), size(n)));
  }

  const children = new Set(gltf.nodes.flatMap((node) => node.children));
  const roots = gltf.scenes[gltf.scene]?.nodes ?? [...gltf.nodes.keys()].filter((index) => !children.has(index));
  const waiting = new Map(roots.map((index) => [index, IDENTITY]));
  for (const [index, outer] of waiting) {
    const node = itemOf(name, 'node', gltf.nodes, index);
    const transform = compose(outer, transformOf(node));
    // A skinned mesh is taken in the pose that it was bound in, which its node does not move.
    const placed = node.skin === undefined ? transform : IDENTITY;
    if (node.mesh !== undefined && meshAt(node.mesh).length > 0)
      for (const instance of instancesOf(node)) place(node.mesh, compose(placed, instance));
    for (const child of node.children) {
      if (waiting.has(child)) refuseModel(name, `the file is damaged: node ${child} is in its scene twice`);
      waiting.set(child, transform);
    }
  }
  if (gltf.nodes.length === 0) gltf.meshes.forEach((_, mesh) => place(mesh, IDENTITY));
  return triangles.finish();
}
