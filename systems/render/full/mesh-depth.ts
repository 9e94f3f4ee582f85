// Draws the depth of meshes that have Babylon's materials: instanced, skinned, morphed or cut out by a texture.
import type { Material } from '@babylonjs/core/Materials/material.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import '@babylonjs/core/Shaders/ShadersInclude/bakedVertexAnimation.js';
import '@babylonjs/core/Shaders/ShadersInclude/bakedVertexAnimationDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/bonesDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/bonesVertex.js';
import '@babylonjs/core/Shaders/ShadersInclude/instancesDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/instancesVertex.js';
import '@babylonjs/core/Shaders/ShadersInclude/morphTargetsVertexGlobalDeclaration.js';
import { firstWeightOf, WEIGHT_GLSL } from '../gltf/morph-plugin.js';
import { VIEWS } from '../materials/shadows.js';
import type { Water } from '../materials/water.js';

const vertexSource = /* glsl */ `
attribute vec3 position;
uniform mat4 lightView;
uniform vec3 sceneEye;
#include<bonesDeclaration>
#include<bakedVertexAnimationDeclaration>
#include<instancesDeclaration>
#include<morphTargetsVertexGlobalDeclaration>
uniform float morphTargetCount;
#ifdef FIRST_WEIGHT
${WEIGHT_GLSL}
#else
#define morphWeight(target) morphTargetInfluences[target]
#endif
#ifdef CUTOUT_UV
attribute vec2 CUTOUT_UV;
uniform mat4 cutoutMatrix;
varying vec2 cutoutAt;
#endif

void main() {
  vec3 morphed = position;
#if defined(MORPHTARGETS) && defined(MORPHTARGETS_TEXTURE) && defined(MORPHTARGETS_POSITION)
  float texel = float(gl_VertexID) * morphTargetTextureInfo.x;
  for (int n = 0; n < int(morphTargetCount); n++)
    morphed += (readVector3FromRawSampler(n, texel) - position) * morphWeight(n);
#endif
#include<instancesVertex>
#include<bonesVertex>
#include<bakedVertexAnimation>
#ifdef CUTOUT_UV
  cutoutAt = (cutoutMatrix * vec4(CUTOUT_UV, 1.0, 0.0)).xy;
#endif
  gl_Position = lightView * vec4((finalWorld * vec4(morphed, 1.0)).xyz - sceneEye, 1.0);
}`;

const fragmentSource = /* glsl */ `
#ifdef CUTOUT_UV
uniform sampler2D cutout;
uniform float cutoff;
varying vec2 cutoutAt;
#endif

void main() {
#ifdef CUTOUT_UV
  if (texture2D(cutout, cutoutAt).a < cutoff) discard;
#endif
  gl_FragColor = vec4(1.0);
}`;

/** The texture whose alpha cuts a mesh's outline, if one does. */
function cutoutOf(mesh: AbstractMesh) {
  const material = mesh.material as Material & { alphaCutOff: number };
  const texture = material.needAlphaTestingForMesh(mesh) && material.getAlphaTestTexture();
  return texture ? { texture, cutoff: material.alphaCutOff } : undefined;
}

export function createMeshDepth({ scene, shadows, uniforms }: Water) {
  const view = shadows.views.subarray(16 * VIEWS.casting, 16 * VIEWS.casting + 16);
  const variants = new Map<string, ShaderMaterial>();

  function create(uv: string | undefined, defines: string[]): ShaderMaterial {
    const options = {
      attributes: uv ? ['position', uv] : ['position'],
      uniforms: ['world', 'lightView', 'sceneEye', 'cutoutMatrix', 'cutoff'],
      samplers: ['cutout'],
      defines,
    };
    const material = new ShaderMaterial('model depth', scene, { vertexSource, fragmentSource }, options);
    material.backFaceCulling = false;
    material.setVector3('sceneEye', uniforms.sceneEye);
    material.onBindObservable.add((mesh) => {
      const [effect, cutout] = [material.getEffect(), cutoutOf(mesh)];
      effect.setMatrices('lightView', view);
      if (!cutout) return;
      effect.setTexture('cutout', cutout.texture);
      effect.setMatrix('cutoutMatrix', cutout.texture.getTextureMatrix()).setFloat('cutoff', cutout.cutoff);
    });
    return material;
  }

  return {
    materialFor(mesh: AbstractMesh): ShaderMaterial {
      const [set, firstWeight] = [cutoutOf(mesh)?.texture.coordinatesIndex, firstWeightOf(mesh)];
      const uv = set === undefined ? undefined : `uv${set > 0 ? set + 1 : ''}`;
      const defines = [];
      if (uv) defines.push(`CUTOUT_UV ${uv}`);
      if (firstWeight !== undefined) defines.push(`FIRST_WEIGHT ${firstWeight}`);
      const key = defines.join();
      if (!variants.has(key)) variants.set(key, create(uv, defines));
      return variants.get(key)!;
    },
    dispose: () => variants.forEach((material) => material.dispose()),
  };
}
