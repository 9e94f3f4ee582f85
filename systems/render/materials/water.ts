import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { Observable } from '@babylonjs/core/Misc/observable.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import type { Look } from '../../../src/terrain/look.js';
import { isSoftwareEngine } from '../renderer.js';
import { applyConditions, type Conditions } from './conditions.js';
import { createDryMap } from './dry-map.js';
import { createPatternTexture } from './pattern-texture.js';
import { createSceneLights } from './scene-lights.js';
import { createShadowInputs } from './shadows.js';
import { createColourSlot } from './texture-slot.js';
import { createUniforms } from './uniforms.js';
import { waterGlsl } from './water-glsl.js';
import { WaterMaterial, type WaterShader } from './water-material.js';
import { isSubmerged, submergeMaterials, type SharedWater } from './water-plugin.js';

export { linearColour, PATTERN_PERIOD, screenColour, TIME_PERIOD } from './uniforms.js';
export type { WaterShader };

export interface WaterOptions {
  look: Look;
  seaLevel?: number;
  /** Whether the shaders start in their simpler form. By default they do on a software renderer. */
  isLean?: boolean;
}

/**
 * Puts any scene under water: it gains a sun and lamps, and its standard and PBR materials, present and future, are lit
 * and fogged as our own are. Call `update` before each frame, once the camera has moved.
 */
export function createWater(scene: Scene, options: WaterOptions) {
  if (isSubmerged(scene)) throw new Error('This scene is already under water; dispose of its first terrain or game');
  const { look, seaLevel, isLean = isSoftwareEngine(scene.getEngine()) } = options;
  const materials = new Set<ShaderMaterial>();
  const uniforms = createUniforms();
  const lights = createSceneLights(scene, look, uniforms);
  const shadows = createShadowInputs(scene);
  const dryMap = createDryMap(scene, seaLevel !== undefined);
  const textures = {
    patterns: createPatternTexture(scene),
    dryMap: dryMap.texture,
    waves: createColourSlot(scene, [64, 128, 128, 128]),
    ...shadows.textures,
  };
  const glsl = waterGlsl(uniforms, seaLevel !== undefined);
  const vectors = Object.entries(uniforms);
  const arrays = Object.entries(lights.arrays);
  const defines = { LEAN: isLean, FOG_PER_VERTEX: isLean };
  let eye: ReadonlyVec3 = [0, 0, 0];

  let frame = 0;
  const boundIn = new WeakMap<Effect, number>();
  const shared: SharedWater = {
    glsl: glsl.fragment,
    vertexGlsl: glsl.vertex,
    uniformNames: [...[...vectors, ...arrays].map(([name]) => name), 'shadowViews'],
    textures,
    lights,
    castingPasses: shadows.castingPasses,
    get isLean() {
      return defines.LEAN;
    },
    bind(effect) {
      if (boundIn.get(effect) === frame) return;
      boundIn.set(effect, frame);
      for (const [name, value] of vectors) {
        if (value instanceof Vector4) effect.setVector4(name, value);
        else effect.setVector3(name, value);
      }
      for (const [name, values] of arrays) effect.setFloatArray4(name, values);
      effect.setMatrices('shadowViews', shadows.views);
    },
    bindAll(effect) {
      shared.bind(effect);
      for (const [name, texture] of Object.entries(textures)) effect.setTexture(name, texture);
    },
  };
  const babylons = submergeMaterials(scene, shared);

  /** A change has every mesh look for its program again, and compiles those that are new. */
  function setDefine(name: keyof typeof defines, value: boolean): void {
    if (defines[name] === value) return;
    defines[name] = value;
    for (const material of materials) material.setDefine(name, value);
    scene.resetDrawCache();
  }

  const reading = scene.onBeforeCameraRenderObservable.add(() => {
    frame++;
    lights.read(eye, defines.LEAN);
    // A shore, and the rim of a dry place, are sharp lines that vertices would smear.
    const { seaSurface, dryPlaces } = uniforms;
    setDefine('FOG_PER_VERTEX', defines.LEAN && seaSurface.x >= 0 && dryPlaces.x + dryPlaces.y === 0);
  });

  function createMaterial(name: string, shader: WaterShader): ShaderMaterial {
    const material = new WaterMaterial(name, scene, shared, shader);
    for (const [define, value] of Object.entries(defines)) material.setDefine(define, value);
    materials.add(material);
    material.onDisposeObservable.add(() => materials.delete(material));
    return material;
  }

  function update(conditions: Conditions): void {
    applyConditions(uniforms, options, conditions);
    eye = conditions.eye;
    uniforms.sceneEye.set(...eye).scaleInPlace(scene.floatingOriginMode ? 0 : 1);
  }

  const onDispose = new Observable<void>();
  /** Leaves the scene as it was found. */
  function dispose(): void {
    onDispose.notifyObservers();
    onDispose.clear();
    reading.remove();
    for (const part of [babylons, lights, shadows, ...materials, ...Object.values(textures)]) part.dispose();
  }

  const { sun, lamps, setLitVehicles } = lights;
  return {
    scene,
    look,
    uniforms,
    textures,
    shared,
    shadows,
    dryMap,
    sun,
    lamps,
    createMaterial,
    setLitVehicles,
    update,
    onDispose,
    dispose,
    setLean: (value: boolean) => setDefine('LEAN', value),
    /** As `update` was last told. */
    eye: () => eye,
  };
}

export type Water = ReturnType<typeof createWater>;
