import { Document, VertexLayout, WebIO, type TypedArray } from '@gltf-transform/core';
import type { Vec3 } from '../math/vector.js';
import type { Mesh } from '../meshing/marching-cubes.js';

interface NamedMesh extends Mesh {
  readonly name: string;
  /** Positions are in metres from here. */
  readonly origin?: Vec3;
  /** Linear red, green and blue for each vertex. */
  readonly colours?: Float32Array;
}

/** A node for each mesh. */
export function writeGlb(meshes: readonly NamedMesh[]): Promise<Uint8Array> {
  const document = new Document();
  document.getRoot().getAsset().generator = 'Hadal';
  const buffer = document.createBuffer();
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const accessor = (type: 'VEC3' | 'SCALAR', array: ArrayBufferView) =>
    document
      .createAccessor()
      .setType(type)
      .setArray(array as TypedArray)
      .setBuffer(buffer);
  const material = document.createMaterial('rock').setMetallicFactor(0).setRoughnessFactor(0.95);
  for (const { name, origin = [0, 0, 0], positions, normals, colours, indices } of meshes) {
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', positions))
      .setAttribute('NORMAL', accessor('VEC3', normals))
      .setIndices(accessor('SCALAR', indices))
      .setMaterial(material);
    if (colours) primitive.setAttribute('COLOR_0', accessor('VEC3', colours));
    scene.addChild(
      document
        .createNode(name)
        .setTranslation(origin as Vec3)
        .setMesh(document.createMesh(name).addPrimitive(primitive)),
    );
  }
  // Interleaving would copy the vertices one number at a time.
  return new WebIO().setVertexLayout(VertexLayout.SEPARATE).writeBinary(document);
}
