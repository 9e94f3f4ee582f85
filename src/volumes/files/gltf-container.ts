// The wrapping of a glTF: its chunks, its description and its buffer views.
import { memoize } from '../../state/memoize.js';
import { decodeText } from '../../validation/decode-text.js';
import { parse } from '../../validation/parse.js';
import { gltfSchema, type Gltf } from './gltf-schema.js';
import { MAX_MODEL_BYTES, refuseModel } from './model.js';

const [FILE_HEADER_BYTES, CHUNK_HEADER_BYTES] = [12, 8];

export const itemOf = <Item>(name: string, kind: string, list: readonly Item[], index: number): Item =>
  list[index] ?? refuseModel(name, `the file is damaged: it uses ${kind} ${index} and has only ${list.length}`);

/** The JSON chunk comes first, and the binary one second. */
export function splitGlb(name: string, bytes: Uint8Array): { text: string; binary?: Uint8Array } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const cutShort = () => refuseModel(name, 'the file is cut short');
  const wordAt = (at: number) => (at + 4 > bytes.length ? cutShort() : view.getUint32(at, true));
  if (wordAt(4) !== 2) refuseModel(name, `it is glTF version ${wordAt(4)}; export it as glTF 2.0`);
  const chunks: Uint8Array[] = [];
  for (let at = FILE_HEADER_BYTES; at < wordAt(8) && chunks.length < 2;) {
    const start = at + CHUNK_HEADER_BYTES;
    at = start + wordAt(at);
    if (at > bytes.length) cutShort();
    chunks.push(bytes.subarray(start, at));
  }
  return { text: decodeText(chunks[0] ?? cutShort()), binary: chunks[1] };
}

/** `json` is all of it, and `gltf` the parts that have been checked. */
export function parseGltf(name: string, text: string): { json: object; gltf: Gltf } {
  let json: unknown;
  try {
    json = JSON.parse(text.replaceAll('\0', ''));
  } catch {
    refuseModel(name, 'the file is damaged: its description of the scene is not JSON');
  }
  const gltf = parse(name, gltfSchema, json);
  if (gltf.extensionsRequired.includes('KHR_draco_mesh_compression')) {
    refuseModel(name, 'it is compressed with Draco; export it again without compression');
  }
  return { json: json as object, gltf };
}

/** Gives a function from the index of a buffer view to its bytes, unpacked. */
export async function createViewReader(name: string, gltf: Gltf, bufferAt: (index: number) => Uint8Array) {
  const packingOf = ({ extensions }: Gltf['bufferViews'][number]) =>
    extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression;
  const decoder = gltf.bufferViews.some(packingOf) ? (await import('meshoptimizer/decoder')).MeshoptDecoder : undefined;
  await decoder?.ready;
  const damaged: (how: string) => never = (how) => refuseModel(name, `the file is damaged: ${how}`);

  return memoize(Infinity, Number, (index: number): Uint8Array => {
    const view = gltf.bufferViews[index];
    const packing = packingOf(view);
    const { buffer, byteOffset, byteLength } = packing ?? view;
    itemOf(name, 'buffer', gltf.buffers, buffer);
    const stored = bufferAt(buffer).subarray(byteOffset, byteOffset + byteLength);
    if (stored.length < byteLength) damaged(`buffer view ${index} runs past the end of its data`);
    if (!packing) return stored;
    const { count, byteStride, mode, filter } = packing;
    if (count * byteStride > MAX_MODEL_BYTES) refuseModel(name, `it unpacks to more than ${MAX_MODEL_BYTES >> 20} MB`);
    const unpacked = new Uint8Array(count * byteStride);
    try {
      decoder!.decodeGltfBuffer(unpacked, count, byteStride, stored, mode, filter);
    } catch {
      damaged(`buffer view ${index} cannot be unpacked`);
    }
    return unpacked;
  });
}
