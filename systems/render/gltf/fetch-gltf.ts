// Fetches a glTF and its buffers, and hands Babylon one that needs no decoder: each of its own comes from a CDN.
import { decodeText } from '../../../src/validation/decode-text.js';
import { describe } from '../../../src/validation/parse.js';
import { createViewReader, parseGltf, splitGlb } from '../../../src/volumes/files/gltf-container.js';
import { checkModelBytes, refuseModel } from '../../../src/volumes/files/model.js';

const MESHOPT = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];
const KTX2 = 'KHR_texture_basisu';

/** Where a file that a model names is. It must come from where the model did. */
export function resolveUri(name: string, uri: string, model: URL): string {
  const url = new URL(uri, model);
  if (url.protocol !== 'data:' && url.origin !== model.origin)
    refuseModel(name, `it names ${describe(uri)}, on another origin; export it as one .glb`);
  return url.href;
}

async function fetchBytes(name: string, what: string, url: string, signal: AbortSignal): Promise<Uint8Array> {
  const response = await fetch(url, { signal }).catch(() => refuseModel(name, `${what} could not be fetched`));
  if (!response.ok) refuseModel(name, `${what} could not be fetched: status ${response.status}`);
  // Before it is read, if the server says; and after, in any case.
  checkModelBytes(name, Number(response.headers.get('content-length') ?? 1));
  const bytes = new Uint8Array(await response.arrayBuffer());
  checkModelBytes(name, bytes.length);
  return bytes;
}

function split(name: string, bytes: Uint8Array): ReturnType<typeof splitGlb> {
  const start = decodeText(bytes.subarray(0, 64)).trimStart();
  if (start.startsWith('glTF')) return splitGlb(name, bytes);
  if (start.startsWith('{')) return { text: decodeText(bytes) };
  // Many servers answer for a missing file with their front page.
  return refuseModel(name, start.startsWith('<') ? 'the server sent a web page; is the file there?' : 'it is not glTF');
}

/** The description of the scene, and its one buffer. It uses no extension but those that are `supported`. */
export async function fetchGltf(name: string, url: URL, supported: readonly string[], signal: AbortSignal) {
  const { text, binary = new Uint8Array(0) } = split(name, await fetchBytes(name, 'the file', url.href, signal));
  const { json, gltf } = parseGltf(name, text);
  const extensionsRequired = gltf.extensionsRequired.filter((each) => !MESHOPT.includes(each));
  if (extensionsRequired.includes(KTX2)) refuseModel(name, 'its textures are KTX2; export them as PNG, JPEG or WebP');
  const unknown = extensionsRequired.find((each) => !supported.includes(each));
  if (unknown) refuseModel(name, `it needs the extension ${describe(unknown)}; export it without`);

  const buffers = await Promise.all(
    gltf.buffers.map(async ({ uri }) =>
      uri === undefined ? binary : fetchBytes(name, `its buffer ${describe(uri)}`, resolveUri(name, uri, url), signal),
    ),
  );
  const viewAt = await createViewReader(name, gltf, (index) => buffers[index]);
  let byteLength = 0;
  const bufferViews = gltf.bufferViews.map(({ byteStride }, index) => {
    const view = { buffer: 0, byteOffset: byteLength, byteLength: viewAt(index).length, byteStride };
    byteLength += 4 * Math.ceil(view.byteLength / 4);
    checkModelBytes(name, byteLength);
    return view;
  });
  const whole = new Uint8Array(byteLength);
  bufferViews.forEach(({ byteOffset }, index) => whole.set(viewAt(index), byteOffset));
  const extensionsUsed = gltf.extensionsUsed.filter((each) => supported.includes(each));
  return {
    json: { ...json, extensionsUsed, extensionsRequired, bufferViews, buffers: [{ byteLength }] },
    bin: {
      byteLength,
      readAsync: (from: number, length: number) => Promise.resolve(whole.subarray(from, from + length)),
    },
  };
}
