import { Document, NodeIO } from '@gltf-transform/core';

/**
 * A red square 2 m wide, which faces +z, on an arm. Each clip lasts a second and is linear:
 * `rise` lifts the arm by 4 m, and `widen` morphs the square to 6 m wide.
 */
function flagDocument(): Document {
  const file = new Document();
  const buffer = file.createBuffer();
  const numbers = (type, values) =>
    file.createAccessor().setType(type).setArray(Float32Array.from(values)).setBuffer(buffer);
  const corners = [-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1];
  const eachCorner = (make) =>
    numbers(
      'VEC3',
      [0, 2, 4, 6, 8, 10].flatMap((at) => make(corners[at], corners[at + 1])),
    );
  const square = file
    .createPrimitive()
    .setAttribute(
      'POSITION',
      eachCorner((x, y) => [x, y, 0]),
    )
    .setAttribute(
      'NORMAL',
      eachCorner(() => [0, 0, 1]),
    )
    .addTarget(
      file.createPrimitiveTarget().setAttribute(
        'POSITION',
        eachCorner((x) => [2 * x, 0, 0]),
      ),
    )
    .setMaterial(file.createMaterial().setBaseColorFactor([0, 0, 0, 1]).setEmissiveFactor([1, 0, 0]));
  const flag = file.createNode('flag').setMesh(file.createMesh().addPrimitive(square).setWeights([0]));
  const arm = file.createNode('arm').addChild(flag);
  file.getRoot().setDefaultScene(file.createScene().addChild(arm));
  for (const [name, node, path, output] of [
    ['rise', arm, 'translation', numbers('VEC3', [0, 0, 0, 0, 4, 0])],
    ['widen', flag, 'weights', numbers('SCALAR', [0, 1])],
  ]) {
    const sampler = file
      .createAnimationSampler()
      .setInput(numbers('SCALAR', [0, 1]))
      .setOutput(output);
    const channel = file.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
    file.createAnimation(name).addSampler(sampler).addChannel(channel);
  }
  return file;
}

export const flagGlb = (): Promise<Uint8Array> => new NodeIO().writeBinary(flagDocument());

/** As a .gltf's JSON, with its one buffer beside it. */
export async function flagGltf() {
  const { json, resources } = await new NodeIO().writeJSON(flagDocument());
  return { json, buffer: Object.values(resources)[0] };
}
