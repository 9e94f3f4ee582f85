import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import type { Look } from '../../../src/terrain/look.js';
import { isSoftwareEngine } from '../renderer.js';
import { applyConditions, type Conditions } from './conditions.js';
import { createDryMap } from './dry-map.js';
import { createPatternTexture } from './pattern-texture.js';
import { createSceneLights } from './scene-lights.js';
import { createShadowMap } from './shadow-map.js';
import { createUniforms } from './uniforms.js';
import { waterGlsl } from './water-glsl.js';
import { submergeMaterials } from './water-plugin.js';

export { linearColour, PATTERN_PERIOD, screenColour, TIME_PERIOD } from './uniforms.js';

export interface WaterShader {
  /**
   * Both stages may call the functions of water-glsl.ts. `world` yields positions relative to the eye.
   *
   * Antialiasing shades a pixel whose centre lies outside the triangle, where a varying can be far out of its range.
   * So varyings are `centroid`, except those whose derivatives are taken, as a texture's coordinates are.
   */
  vertex: string;
  fragment: string;
  attributes: string[];
  uniforms?: string[];
  blended?: boolean;
  /** By the name of their samplers. */
  textures?: Record<string, BaseTexture>;
}

export interface WaterOptions {
  look: Look;
  seaLevel?: number;
  /** Whether the shaders start in their simpler form. By default they do on a software renderer. */
  isLean?: boolean;
}

/** Makes `world` and `viewProjection` relative to the eye, in a scene that has no floating origin to do so. */
const FROM_THE_EYE = /* glsl */ `
mat4 shifted(vec3 by) { return mat4(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, by, 1.0); }
mat4 worldFromEye() { return shifted(-sceneEye) * world; }
mat4 projectionFromEye() { return viewProjection * shifted(sceneEye); }
#define world worldFromEye()
#define viewProjection projectionFromEye()
`;

/**
 * Puts any scene under water: it gains a sun and lamps, and its standard and PBR materials, present and future, are lit
 * and fogged as our own are. Call `update` before each frame, once the camera has moved.
 */
export function createWater(scene: Scene, options: WaterOptions) {
  const { look, seaLevel, isLean = isSoftwareEngine(scene.getEngine()) } = options;
  const materials = new Set<ShaderMaterial>();
  const uniforms = createUniforms();
  const lights = createSceneLights(scene, look, uniforms);
  const shadowMap = createShadowMap(scene);
  const dryMap = createDryMap(scene, seaLevel !== undefined);
  const textures = { patterns: createPatternTexture(scene), shadowMap: shadowMap.texture, dryMap: dryMap.texture };
  const glsl = waterGlsl(uniforms, seaLevel !== undefined);
  const vectors = Object.entries(uniforms);
  const arrays = Object.entries(lights.arrays);
  const uniformNames = [...vectors, ...arrays].map(([name]) => name);

  let frame = 0;
  const boundIn = new WeakMap<Effect, number>();
  /** A program keeps its uniforms, so they are sent once a frame. */
  function bind(effect: Effect): void {
    if (boundIn.get(effect) === frame) return;
    boundIn.set(effect, frame);
    for (const [name, value] of vectors) {
      if (value instanceof Vector4) effect.setVector4(name, value);
      else effect.setVector3(name, value);
    }
    for (const [name, values] of arrays) effect.setFloatArray4(name, values);
  }
  let eye: ReadonlyVec3 = [0, 0, 0];
  const reading = scene.onBeforeCameraRenderObservable.add(() => {
    frame++;
    lights.read(eye);
  });

  const shared = { glsl: glsl.fragment, uniformNames, textures, bind, lights, isLean };
  const babylons = submergeMaterials(scene, shared);

  function createMaterial(name: string, shader: WaterShader): ShaderMaterial {
    const matrices = `uniform mat4 world;\nuniform mat4 viewProjection;\n${scene.floatingOriginMode ? '' : FROM_THE_EYE}`;
    const sources = {
      vertexSource: `precision highp float;\n${glsl.vertex}\n${matrices}\n${shader.vertex}`,
      fragmentSource: `precision highp float;\n${glsl.fragment}\n${shader.fragment}`,
    };
    const samplers = { ...textures, ...shader.textures };
    const material = new ShaderMaterial(name, scene, sources, {
      attributes: shader.attributes,
      uniforms: ['world', 'viewProjection', ...uniformNames, ...(shader.uniforms ?? [])],
      samplers: Object.keys(samplers),
      needAlphaBlending: shader.blended ?? false,
    });
    for (const [sampler, texture] of Object.entries(samplers)) material.setTexture(sampler, texture);
    material.onBindObservable.add(() => bind(material.getEffect()));
    material.setDefine('LEAN', shared.isLean).freeze();
    materials.add(material);
    material.onDisposeObservable.add(() => materials.delete(material));
    return material;
  }

  /** A change compiles every shader again. */
  function setLean(value: boolean): void {
    if (shared.isLean === value) return;
    shared.isLean = value;
    for (const material of materials) material.setDefine('LEAN', value);
    scene.resetDrawCache();
  }

  function update(conditions: Conditions): void {
    applyConditions(uniforms, options, conditions);
    uniforms.sceneEye.set(...conditions.eye).scaleInPlace(scene.floatingOriginMode ? 0 : 1);
    eye = conditions.eye;
  }

  /** Leaves the scene as it was found. */
  function dispose(): void {
    reading.remove();
    babylons.dispose();
    lights.dispose();
    for (const material of [...materials]) material.dispose();
    for (const texture of Object.values(textures)) texture.dispose();
  }

  const { sun, setLitVehicles } = lights;
  return { scene, look, uniforms, sun, shadowMap, dryMap, createMaterial, setLitVehicles, setLean, update, dispose };
}

export type Water = ReturnType<typeof createWater>;
