// What casts a shadow besides the terrain. Our own materials draw their depth themselves, by their own vertex shaders.
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Shaders/ShadersInclude/bakedVertexAnimation.js';
import '@babylonjs/core/Shaders/ShadersInclude/bakedVertexAnimationDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/bonesDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/bonesVertex.js';
import '@babylonjs/core/Shaders/ShadersInclude/instancesDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/instancesVertex.js';
import { VIEWS } from '../materials/shadows.js';
import { WaterMaterial } from '../materials/water-material.js';
import { takesWater } from '../materials/water-plugin.js';
import type { Water } from '../materials/water.js';

/** Each is a draw call. The nearest win. */
const MOST_CASTERS = 48;

const vertexSource = /* glsl */ `
attribute vec3 position;
uniform mat4 lightView;
uniform vec3 sceneEye;
#include<bonesDeclaration>
#include<bakedVertexAnimationDeclaration>
#include<instancesDeclaration>

void main() {
#include<instancesVertex>
#include<bonesVertex>
#include<bakedVertexAnimation>
  gl_Position = lightView * vec4((finalWorld * vec4(position, 1.0)).xyz - sceneEye, 1.0);
}`;

const fragmentSource = /* glsl */ `
void main() {
  gl_FragColor = vec4(1.0);
}`;

const sourceOf = (mesh: AbstractMesh) => (mesh.isAnInstance ? (mesh as InstancedMesh).sourceMesh : mesh);

export function createCasters(water: Water, chunks: ReadonlySet<AbstractMesh>) {
  const { scene, shadows, uniforms } = water;
  const options = { attributes: ['position'], uniforms: ['world', 'lightView', 'sceneEye'] };
  const depthOnly = new ShaderMaterial('model depth', scene, { vertexSource, fragmentSource }, options);
  depthOnly.backFaceCulling = false;
  depthOnly.setVector3('sceneEye', uniforms.sceneEye);
  const view = shadows.views.subarray(16 * VIEWS.casting, 16 * VIEWS.casting + 16);
  depthOnly.onBindObservable.add(() => depthOnly.getEffect().setMatrices('lightView', view));

  /** A shader of someone else's may move its vertices anywhere, and what is see-through would cast a solid shadow. */
  function casts(mesh: AbstractMesh): boolean {
    const { material } = mesh;
    if (!material || !mesh.isVisible || !(mesh.layerMask & scene.activeCamera!.layerMask)) return false;
    if (material.needAlphaBlendingForMesh(mesh) || material.needAlphaTestingForMesh(mesh)) return false;
    return (material instanceof WaterMaterial ? material.castsShadows : takesWater(material)) && mesh.isEnabled();
  }

  /** Readies the nearest for a render pass. A mesh that is always drawn has no true bounds, and always counts. */
  function choose(pass: number, isInView: (mesh: AbstractMesh) => boolean): AbstractMesh[] {
    const eye = scene.activeCamera!.globalPosition;
    const rangeOf = (mesh: AbstractMesh) =>
      mesh.alwaysSelectAsActiveMesh ? 0 : mesh.getBoundingInfo().boundingSphere.centerWorld.subtract(eye).length();
    const near = scene.meshes
      .filter((mesh) => !chunks.has(mesh) && casts(mesh))
      .filter((mesh) => mesh.alwaysSelectAsActiveMesh || (mesh.computeWorldMatrix(), isInView(mesh)))
      .map((mesh) => ({ mesh, range: rangeOf(mesh) }))
      .sort((a, b) => a.range - b.range)
      .map(({ mesh }) => mesh);
    const sources = new Set([...new Set(near.map(sourceOf))].slice(0, MOST_CASTERS));
    for (const source of sources) {
      const material = source.material instanceof WaterMaterial ? undefined : depthOnly;
      if (source.getMaterialForRenderPass(pass) !== material) source.setMaterialForRenderPass(pass, material);
    }
    return near.filter((mesh) => sources.has(sourceOf(mesh)));
  }

  return { choose, dispose: () => depthOnly.dispose() };
}
