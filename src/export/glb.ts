// Binary glTF 2.0. It is written here because the libraries for it import Node's modules, which stops browser bundlers.
import type { Vec3 } from '../math/vector.js';
import type { Mesh } from '../meshing/marching-cubes.js';

interface NamedMesh extends Mesh {
  readonly name: string;
  /** Positions are in metres from here. */
  readonly origin?: Vec3;
  /** Linear red, green and blue for each vertex. */
  readonly colours?: Float32Array;
}

const [UNSIGNED_SHORT, UNSIGNED_INT, FLOAT] = [5123, 5125, 5126];
const [ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER] = [34962, 34963];
/** "glTF", "JSON" and "BIN", as little-endian words. */
const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const [FILE_HEADER_BYTES, CHUNK_HEADER_BYTES] = [12, 8];
const SPACE = 0x20;

const align4 = (bytes: number) => 4 * Math.ceil(bytes / 4);

function boundsOf(positions: Float32Array): { min: number[]; max: number[] } {
  const [min, max] = [[...positions.subarray(0, 3)], [...positions.subarray(0, 3)]];
  for (let at = 0; at < positions.length; at++) {
    min[at % 3] = Math.min(min[at % 3], positions[at]);
    max[at % 3] = Math.max(max[at % 3], positions[at]);
  }
  return { min, max };
}

/** The header, a chunk of JSON, then a chunk of the arrays, each starting at a multiple of four bytes. */
function pack(gltf: object, arrays: readonly ArrayBufferView[], binaryBytes: number): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify(gltf));
  const jsonStart = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES;
  const jsonEnd = jsonStart + align4(json.length);
  let offset = jsonEnd + CHUNK_HEADER_BYTES;
  const file = new Uint8Array(offset + binaryBytes);
  const words = new Uint32Array(file.buffer);
  words.set([MAGIC, 2, file.length, jsonEnd - jsonStart, JSON_CHUNK]);
  file.fill(SPACE, jsonStart, jsonEnd).set(json, jsonStart);
  words.set([binaryBytes, BINARY_CHUNK], jsonEnd / 4);
  for (const { buffer, byteOffset, byteLength } of arrays) {
    file.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += align4(byteLength);
  }
  return file;
}

/** A node for each mesh. */
export function writeGlb(meshes: readonly NamedMesh[]): Uint8Array {
  const arrays: ArrayBufferView[] = [];
  const bufferViews: object[] = [];
  const accessors: object[] = [];
  let byteLength = 0;
  /** Floats are vectors of three, and integers are indices. Gives the accessor's index. */
  function addAccessor(array: Float32Array | Mesh['indices'], bounds = {}): number {
    const bufferView = arrays.push(array) - 1;
    const isVector = array instanceof Float32Array;
    const target = isVector ? ARRAY_BUFFER : ELEMENT_ARRAY_BUFFER;
    bufferViews.push({ buffer: 0, byteOffset: byteLength, byteLength: array.byteLength, target });
    byteLength += align4(array.byteLength);
    const layout = isVector
      ? { type: 'VEC3', componentType: FLOAT, count: array.length / 3 }
      : {
          type: 'SCALAR',
          componentType: array instanceof Uint16Array ? UNSIGNED_SHORT : UNSIGNED_INT,
          count: array.length,
        };
    accessors.push({ bufferView, ...layout, ...bounds });
    return bufferView;
  }
  const gltf = {
    asset: { generator: 'Hadal', version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [...meshes.keys()] }],
    nodes: meshes.map(({ name, origin }, mesh) => ({ name, mesh, translation: origin })),
    materials: [{ name: 'rock', pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.95 } }],
    meshes: meshes.map(({ name, positions, normals, colours, indices }) => {
      const attributes = {
        POSITION: addAccessor(positions, boundsOf(positions)),
        NORMAL: addAccessor(normals),
        COLOR_0: colours && addAccessor(colours),
      };
      return { name, primitives: [{ attributes, indices: addAccessor(indices), material: 0 }] };
    }),
  };
  return pack({ ...gltf, accessors, bufferViews, buffers: [{ byteLength }] }, arrays, byteLength);
}
