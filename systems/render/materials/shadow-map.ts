// The height of the topmost rock along each sunbeam near the eye. It is drawn with bare engine calls, since a Babylon
// render target would ready, sort and bind a material for every chunk.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { normalize, type ReadonlyVec3, type Vec3 } from '../../../src/math/vector.js';

/** Where daylight comes from. */
export const SUN = normalize([0.62, 1, -0.12]);
/** Metres that a sunbeam moves along x and z for each metre up. */
const SLANT = [SUN[0] / SUN[1], SUN[2] / SUN[1]];

const TEXELS = 256;
/** Metres across the map, and of height in its 8 bits. Rock that is higher still counts as at the top. */
const SPAN = 160;
const HEIGHTS = 127.5;

const PLACE_GLSL = /* glsl */ `
/** An offset from the map's middle, as -1 to 1 across the map and 0 to 1 in height. */
vec3 onShadowMap(vec3 offset) {
  return vec3((offset.xz - offset.y * vec2(${SLANT.join()})) / ${(SPAN / 2).toFixed(1)}, 0.5 + offset.y / ${HEIGHTS});
}`;

/** `shadowMiddle` is the map's middle from the eye, and how dark shadows are: 0 while there is no map. */
export const SHADOW_GLSL = /* glsl */ `
uniform sampler2D shadowMap;
${PLACE_GLSL}

/** The share of direct sunlight that rock keeps from a point. The margin of height spares a slope its own shadow. */
float rockShadowAt(vec3 point) {
  if (IS_LEAN || shadowMiddle.w == 0.0) return 0.0;
  vec3 place = onShadowMap(point - shadowMiddle.xyz);
  vec2 at = 0.5 + 0.5 * place.xy;
  const vec2 BLUR = vec2(1.1, 0.45) / ${TEXELS}.0;
  vec4 tops = vec4(
    textureLod(shadowMap, at + BLUR, 0.0).r, textureLod(shadowMap, at - BLUR, 0.0).r,
    textureLod(shadowMap, at + vec2(-BLUR.y, BLUR.x), 0.0).r, textureLod(shadowMap, at + vec2(BLUR.y, -BLUR.x), 0.0).r);
  float hidden = dot(smoothstep(0.6, 5.0, (tops - place.z) * ${HEIGHTS}), vec4(0.25));
  return hidden * shadowMiddle.w * fadeOut(0.65, 0.92, length(vec3(place.xy, 2.0 * place.z - 1.0)));
}
`;

const vertexSource = /* glsl */ `
attribute vec3 position;
uniform vec3 origin;
varying float height;
${PLACE_GLSL}

void main() {
  vec3 place = onShadowMap(origin + position);
  height = place.z;
  gl_Position = vec4(place.xy, -place.z / 16.0, 1.0);
}`;

const fragmentSource = /* glsl */ `
varying float height;

void main() {
  gl_FragColor = vec4(height);
}`;

/** The nearest middle that keeps texels and steps of height fixed in the world, so that shadows do not crawl. */
export function shadowMiddleNear([x, y, z]: ReadonlyVec3): Vec3 {
  const height = Math.round(y);
  const texel = SPAN / TEXELS;
  const snap = (value: number, slant: number) => Math.round((value - slant * height) / texel) * texel + slant * height;
  return [snap(x, SLANT[0]), height, snap(z, SLANT[1])];
}

function isOverMap(mesh: Mesh, middle: ReadonlyVec3): boolean {
  const { centerWorld, radiusWorld } = mesh.getBoundingInfo().boundingSphere;
  const y = centerWorld.y - middle[1];
  const x = centerWorld.x - middle[0] - SLANT[0] * y;
  const z = centerWorld.z - middle[2] - SLANT[1] * y;
  return y + radiusWorld > -HEIGHTS / 2 && x * x + z * z < (SPAN / 2 + radiusWorld) ** 2;
}

export function createShadowMap(scene: Scene) {
  const engine = scene.getEngine();
  const samplingMode = Constants.TEXTURE_BILINEAR_SAMPLINGMODE;
  const target = engine.createRenderTargetTexture(TEXELS, { generateDepthBuffer: true, samplingMode });
  const texture = new BaseTexture(scene, target.texture);
  const options = { attributes: ['position'], uniforms: ['origin'] };
  // The last argument keeps the effect on the material, where it would otherwise go to each mesh.
  const material = new ShaderMaterial('shadow map', scene, { vertexSource, fragmentSource }, options, false);
  const lowest = new Color4(0, 0, 0, 0);

  /** False, with nothing drawn, while the shader compiles. */
  function draw(meshes: readonly Mesh[], middle: ReadonlyVec3): boolean {
    if (!material.isReady()) return false;
    const effect = material.getEffect();
    // The whole of it: the last viewport may have been a map's corner.
    engine.bindFramebuffer(target, 0, TEXELS, TEXELS, true);
    engine.setDepthBuffer(true);
    engine.setDepthWrite(true);
    engine.setAlphaMode(Constants.ALPHA_DISABLE);
    engine.setState(false);
    engine.clear(lowest, true, true);
    engine.enableEffect(effect);
    for (const mesh of meshes) {
      if (!isOverMap(mesh, middle)) continue;
      const { x, y, z } = mesh.position;
      effect.setFloat3('origin', x - middle[0], y - middle[1], z - middle[2]);
      engine.bindBuffers(mesh.geometry!.getVertexBuffers()!, mesh.geometry!.getIndexBuffer(), effect);
      engine.drawElementsType(Constants.MATERIAL_TriangleFillMode, 0, mesh.getTotalIndices());
    }
    engine.unBindFramebuffer(target);
    return true;
  }

  return { texture, draw };
}
