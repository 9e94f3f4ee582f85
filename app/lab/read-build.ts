import { WebIO } from '@gltf-transform/core';
import { MANIFEST_NAME, manifestSchema, type Manifest } from '../../src/heightfield/manifest.js';
import type { Mesh } from '../../src/meshing/marching-cubes.js';
import { decodeText } from '../../src/validation/decode-text.js';
import { readJsonText } from '../../src/validation/json-text.js';
import { InputError, messageOf, parse } from '../../src/validation/parse.js';

/** A 4096 x 4096 build is about 600 MB. A page cannot hold much more. */
const MAX_BYTES = 700e6;

/** Reads a build's manifest, and checks that each file it lists was chosen and has the right size. */
export async function readManifest(files: readonly File[]): Promise<{ manifest: Manifest; meshFiles: File[] }> {
  const named = (name: string): File => {
    const file = files.find((each) => each.name === name);
    if (!file) throw new InputError(`${name} is missing; choose the whole folder that hadal build wrote`);
    return file;
  };
  if (files.filter(({ name }) => name === MANIFEST_NAME).length > 1)
    throw new InputError('That folder holds several builds. Choose one of them.');
  const manifest = readJsonText(MANIFEST_NAME, decodeText(await named(MANIFEST_NAME).arrayBuffer()), (value) =>
    parse(MANIFEST_NAME, manifestSchema, value),
  );
  const total = manifest.files.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total > MAX_BYTES)
    throw new InputError(
      `the build has ${Math.round(total / 1e6)} MB of meshes; the lab shows at most ${MAX_BYTES / 1e6}`,
    );
  const meshFiles = manifest.files.map(({ name, bytes }) => {
    if (named(name).size !== bytes)
      throw new InputError(`${name} has ${named(name).size} bytes; the manifest says ${bytes}`);
    return named(name);
  });
  return { manifest, meshFiles };
}

export async function readPieces(file: File): Promise<Mesh[]> {
  try {
    const document = await new WebIO().readBinary(new Uint8Array(await file.arrayBuffer()));
    return document
      .getRoot()
      .listMeshes()
      .flatMap((mesh) => mesh.listPrimitives())
      .map((primitive) => ({
        positions: primitive.getAttribute('POSITION')!.getArray() as Float32Array,
        normals: primitive.getAttribute('NORMAL')!.getArray() as Float32Array,
        indices: primitive.getIndices()!.getArray() as Uint16Array,
      }));
  } catch (cause) {
    throw new InputError(`${file.name}: ${messageOf(cause)}`, { cause });
  }
}
