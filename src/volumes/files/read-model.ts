// Each format's reader, with its library, is loaded when a file first needs it.
import { decodeText } from '../../validation/decode-text.js';
import { checkModelBytes, refuseModel, type TriangleModel, type VoxelModel } from './model.js';
import { isBinaryStl, readBinaryStl, readTextStl } from './stl.js';

const SNIFFED_BYTES = 4096;

/** The content tells the format. The name settles only what a damaged file was meant to be. */
export async function readModel(name: string, bytes: Uint8Array): Promise<TriangleModel | VoxelModel> {
  checkModelBytes(name, bytes.length);
  if (isBinaryStl(bytes)) return readBinaryStl(name, bytes);
  const start = decodeText(bytes.subarray(0, SNIFFED_BYTES));
  if (start.startsWith('VOX ')) return (await import('./vox.js')).readVox(name, bytes);
  if (start.startsWith('glTF')) return (await import('./gltf.js')).readGlb(name, bytes);
  if (/\0[^\0]/.test(start)) {
    if (/\.stl$/i.test(name)) return readBinaryStl(name, bytes);
  } else {
    const text = decodeText(bytes);
    if (/^\s*\{/.test(start) && text.includes('"asset"')) return (await import('./gltf.js')).readGltf(name, text);
    if (/^[ \t]*v[ \t]+[-+.\d]/im.test(text)) return (await import('./obj.js')).readObj(name, text);
    if (/^\s*solid\b|\bouter\s+loop\b/i.test(start)) return readTextStl(name, text);
  }
  refuseModel(name, 'what is in the file is not a .vox, .stl, .obj or .glb model');
}
