// The parts of glTF 2.0 that decide shape and colour.
import * as z from 'zod/mini';
import { wholeNumberIn } from '../../validation/fields.js';

const whole = wholeNumberIn(0, 0x7fffffff);
const optionalWhole = z.optional(whole);
const wholeOr = (usual: number) => z._default(whole, usual);
const listOf = <Item extends z.ZodMiniType>(item: Item) => z._default(z.array(item), () => []);
const numbers = (length: number) => z.array(z.number()).check(z.length(length));
const numbersOr = (...usual: number[]) => z._default(numbers(usual.length), usual);

const range = { buffer: whole, byteOffset: wholeOr(0), byteLength: whole };
const meshopt = z.optional(
  z.object({ ...range, byteStride: whole, count: whole, mode: z.string(), filter: z.optional(z.string()) }),
);
const inView = { bufferView: whole, byteOffset: wholeOr(0) };

const accessor = z.object({
  ...inView,
  bufferView: optionalWhole,
  componentType: whole,
  normalized: z.optional(z.boolean()),
  count: whole,
  type: z.string(),
  sparse: z.optional(
    z.object({ count: whole, indices: z.object({ ...inView, componentType: whole }), values: z.object(inView) }),
  ),
});

const primitive = z.object({
  attributes: z.object({ POSITION: optionalWhole, COLOR_0: optionalWhole }),
  indices: optionalWhole,
  material: optionalWhole,
  mode: wholeOr(4),
});

const instancing = z.object({
  attributes: z.object({ TRANSLATION: optionalWhole, ROTATION: optionalWhole, SCALE: optionalWhole }),
});

const node = z.object({
  mesh: optionalWhole,
  skin: optionalWhole,
  children: listOf(whole),
  matrix: z.optional(numbers(16)),
  translation: numbersOr(0, 0, 0),
  rotation: numbersOr(0, 0, 0, 1),
  scale: numbersOr(1, 1, 1),
  extensions: z.optional(z.object({ EXT_mesh_gpu_instancing: z.optional(instancing) })),
});

export const gltfSchema = z.object({
  extensionsUsed: listOf(z.string()),
  extensionsRequired: listOf(z.string()),
  scene: wholeOr(0),
  scenes: listOf(z.object({ nodes: listOf(whole) })),
  nodes: listOf(node),
  meshes: listOf(z.object({ primitives: z.array(primitive) })),
  materials: listOf(
    z.object({ pbrMetallicRoughness: z.optional(z.object({ baseColorFactor: numbersOr(1, 1, 1, 1) })) }),
  ),
  accessors: listOf(accessor),
  bufferViews: listOf(
    z.object({
      ...range,
      byteStride: optionalWhole,
      extensions: z.optional(z.object({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt })),
    }),
  ),
  buffers: listOf(z.object({ uri: z.optional(z.string()) })),
});

export type Gltf = z.output<typeof gltfSchema>;
