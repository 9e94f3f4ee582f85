import { fromBase64 } from '@exodus/bytes/base64.js';
import { memoize } from '../../state/memoize.js';
import { describe } from '../../validation/parse.js';
import { createViewReader, itemOf } from './gltf-container.js';
import type { Gltf } from './gltf-schema.js';
import { checkTriangleCount, MAX_TRIANGLES, refuseModel } from './model.js';

/** By `componentType`. `top` is what a normalised 1 is stored as. */
const COMPONENTS = new Map([
  [5120, { bytes: 1, top: 127, get: 'getInt8' }],
  [5121, { bytes: 1, top: 255, get: 'getUint8' }],
  [5122, { bytes: 2, top: 32767, get: 'getInt16' }],
  [5123, { bytes: 2, top: 65535, get: 'getUint16' }],
  [5125, { bytes: 4, top: 1, get: 'getUint32' }],
  [5126, { bytes: 4, top: 1, get: 'getFloat32' }],
] as const);
const WIDTHS = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'];
/** Enough for an index, a place and a colour at each corner of the most triangles. */
const MAX_NUMBERS = 21 * MAX_TRIANGLES;

type Layout = Omit<Gltf['accessors'][number], 'type' | 'sparse'>;

/** Gives a function that reads the first `width` numbers of each element of an accessor. */
export async function createAccessorReader(name: string, gltf: Gltf, binary: Uint8Array) {
  const damaged: (how: string) => never = (how) => refuseModel(name, `the file is damaged: ${how}`);

  const bufferAt = memoize(Infinity, Number, (index: number): Uint8Array => {
    const { uri } = gltf.buffers[index];
    if (uri === undefined) return binary;
    if (!uri.startsWith('data:')) {
      refuseModel(name, `its shape is in another file, ${describe(uri)}; export it as one .glb`);
    }
    try {
      return fromBase64(uri.slice(uri.indexOf(',') + 1).replace(/\s/g, ''));
    } catch {
      damaged(`buffer ${index} is not base64`);
    }
  });

  const bytesOfView = await createViewReader(name, gltf, bufferAt);

  let numbersRead = 0;
  function read(layout: Layout, storedWidth: number, width: number): Float64Array {
    const { bufferView, byteOffset, componentType, count, normalized } = layout;
    const { bytes, top, get } =
      COMPONENTS.get(componentType as 5120) ?? damaged(`${componentType} is no component type`);
    if (count > 3 * MAX_TRIANGLES) checkTriangleCount(name, count);
    // An accessor needs no data of its own, so a small file can list any number of large ones.
    if ((numbersRead += count * width) > MAX_NUMBERS) checkTriangleCount(name, Infinity);
    const values = new Float64Array(count * width);
    if (bufferView === undefined) return values;
    const stride = itemOf(name, 'buffer view', gltf.bufferViews, bufferView).byteStride || storedWidth * bytes;
    const data = bytesOfView(bufferView);
    if (byteOffset + (count - 1) * stride + width * bytes > data.length)
      damaged('an accessor runs past the end of its data');
    const view = new DataView(data.buffer, data.byteOffset, data.length);
    for (let n = 0; n < count; n++) {
      for (let part = 0; part < width; part++) {
        const value = view[get](byteOffset + n * stride + part * bytes, true);
        values[n * width + part] = normalized ? Math.max(value / top, -1) : value;
      }
    }
    return values;
  }

  function readAccessor(index: number, width: number): Float64Array {
    const { sparse, type, ...layout } = itemOf(name, 'accessor', gltf.accessors, index);
    const storedWidth = WIDTHS.indexOf(type) + 1;
    if (storedWidth < width) damaged(`accessor ${index} is a ${describe(type)} where a ${WIDTHS[width - 1]} belongs`);
    const values = read(layout, storedWidth, width);
    if (!sparse) return values;
    const changed = read({ ...layout, ...sparse.values, count: sparse.count }, storedWidth, width);
    read({ ...sparse.indices, count: sparse.count }, 1, 1).forEach((element, n) => {
      for (let part = 0; part < width; part++) values[element * width + part] = changed[n * width + part];
    });
    return values;
  }

  // The parts of a mesh often share their vertices.
  const readOnce = memoize(Infinity, String, ([index, width]: number[]) => readAccessor(index, width));
  return (index: number, width: number): Float64Array => readOnce([index, width]);
}
