import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { meshForDrawing } from '../../../src/meshing/borders.js';
import type { MeshDisplay } from '../../../src/meshing/mesh-table.js';
import type { DrawnMesh } from '../../../src/meshing/mesh.js';
import { add, perAxis, type ReadonlyVec3 } from '../../../src/math/vector.js';
import type { surfaceColours } from '../../../src/terrain/surface-colours.js';
import { createRockMesh, outwardSide } from '../../render/models/rock-mesh.js';
import { isSoftwareEngine } from '../../render/renderer.js';

type ColourAt = ReturnType<typeof surfaceColours>;

function coloursOf(
  { positions, normals, materials }: DrawnMesh,
  origin: ReadonlyVec3,
  colourAt: ColourAt,
  power: number,
) {
  const colours = new Float32Array((4 * positions.length) / 3).fill(1);
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    const [point, normal] = [positions, normals].map((list) => perAxis((axis) => list[3 * vertex + axis]));
    const colour = colourAt(add(origin, point), normal, materials?.[vertex]);
    for (let channel = 0; channel < 3; channel++) colours[4 * vertex + channel] = colour[channel] ** power;
  }
  return colours;
}

/** Keeps a Babylon mesh of a user's material for each handle. With `colourAt`, its vertices have the rock's colours. */
export function createPlainDisplay(material: Material, colourAt?: ColourAt): MeshDisplay {
  const meshes = new Map<number, Mesh>();
  const scene = material.getScene();
  // PBR materials take vertex colours as linear, and the others as screen colours.
  const power = material.getClassName().includes('PBR') ? 2 : 1;
  return {
    wantsSimplified: isSoftwareEngine(scene.getEngine()),
    upload(handle, chunk) {
      const drawn = chunk.drawn ?? meshForDrawing(chunk);
      chunk.drawn = undefined;
      const mesh = createRockMesh('chunk', drawn, { material });
      if (colourAt) mesh.setVerticesData('color', coloursOf(drawn, chunk.origin, colourAt, power), false, 4);
      mesh.material = material;
      mesh.sideOrientation = outwardSide(scene);
      mesh.position.set(...chunk.origin);
      mesh.freezeWorldMatrix();
      meshes.set(handle, mesh);
    },
    show: (handle) => meshes.get(handle)?.setEnabled(true),
    conceal: (handle, isConcealed) => meshes.get(handle)?.setEnabled(!isConcealed),
    release(handle) {
      meshes.get(handle)?.dispose();
      meshes.delete(handle);
    },
  };
}
