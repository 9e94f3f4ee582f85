import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { expect } from 'vitest';

/** The meshes of a file, which must pass the Khronos validator with no error or warning. */
export async function readValidGlb(bytes) {
  const { issues } = await validateBytes(new Uint8Array(bytes));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  return (await new NodeIO().readBinary(new Uint8Array(bytes)))
    .getRoot()
    .listNodes()
    .map((node) => {
      const [primitive] = node.getMesh().listPrimitives();
      const [positions, normals, colours] = ['POSITION', 'NORMAL', 'COLOR_0'].map((name) =>
        primitive.getAttribute(name)?.getArray(),
      );
      return { origin: node.getTranslation(), positions, normals, colours, indices: primitive.getIndices().getArray() };
    });
}
