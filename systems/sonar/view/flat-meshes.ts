import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Material } from '../../../src/materials/material.js';
import type { Slice } from '../../../src/sonar/slice.js';
import type { FlatMesh } from '../../../src/squares/marching-squares.js';
import { PALETTE } from './palette.js';

const vertexSource = /* glsl */ `
attribute vec3 position;
attribute vec3 tint;
uniform mat4 world;
uniform mat4 viewProjection;
varying vec3 fill;

void main() {
  fill = tint;
  gl_Position = viewProjection * world * vec4(position, 1.0);
}`;

const fragmentSource = /* glsl */ `
uniform float opacity;
varying vec3 fill;

void main() {
  gl_FragColor = vec4(fill, opacity);
}`;

export function createFlatMaterial(scene: Scene, opacity = 1): ShaderMaterial {
  const options = { attributes: ['position', 'tint'], uniforms: ['world', 'viewProjection', 'opacity'] };
  const material = new ShaderMaterial('flat', scene, { vertexSource, fragmentSource }, options);
  material.backFaceCulling = false;
  material.alpha = opacity;
  return material.setFloat('opacity', opacity);
}

/** One draw call, with its parts stacked from z = 0 toward 1. */
export function createFlatMesh(material: ShaderMaterial, parts: readonly (FlatMesh & { colour: string })[]): Mesh {
  const [positions, tints, indices]: number[][] = [[], [], []];
  parts.forEach((part, layer) => {
    const { r, g, b } = Color3.FromHexString(part.colour);
    for (const index of part.indices) indices.push(positions.length / 3 + index);
    for (let at = 0; at < part.positions.length; at += 2) {
      positions.push(part.positions[at], part.positions[at + 1], layer / parts.length);
      tints.push(r, g, b);
    }
  });
  const mesh = new Mesh('flat', material.getScene());
  mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
  mesh.material = material;
  mesh.setVerticesData('position', positions);
  mesh.setVerticesData('tint', tints, false, 3);
  mesh.setIndices(indices);
  return mesh;
}

/** The one owner of the slices' meshes. */
export function createSliceMeshes(
  material: ShaderMaterial,
  liquidColours: readonly string[],
  rockMaterials: readonly Material[],
) {
  const meshes = new Map<Slice, Mesh>();
  const create = ({ liquids, rock, core, materials }: Slice) =>
    createFlatMesh(material, [
      ...liquids.map(({ kind, mesh }) => ({ ...mesh, colour: liquidColours[kind] })),
      { ...rock, colour: PALETTE.rockFace },
      { ...core, colour: PALETTE.rock },
      ...materials.map(({ material, mesh }) => ({ ...mesh, colour: rockMaterials[material].colour })),
    ]);

  /** Keeps a mesh for each of these slices that holds anything, and no others. */
  return function keepOnly(slices: readonly Slice[]): ReadonlyMap<Slice, Mesh> {
    for (const [slice, mesh] of meshes) if (!slices.includes(slice) && meshes.delete(slice)) mesh.dispose();
    for (const slice of slices) {
      const isEmpty = slice.rock.indices.length === 0 && slice.liquids.length === 0;
      if (!isEmpty && !meshes.has(slice)) meshes.set(slice, create(slice));
    }
    return meshes;
  };
}
