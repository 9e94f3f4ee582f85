// The water as a plugin of Babylon's standard and PBR materials. It knows them by name, and so imports neither.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { MaterialPluginEvent } from '@babylonjs/core/Materials/materialPluginEvent.js';
import type { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { SceneLights } from './scene-lights.js';

/** What a material needs of its scene's water. */
export interface SharedWater {
  /** What a fragment shader, and a vertex shader, begins with. */
  readonly glsl: string;
  readonly vertexGlsl: string;
  readonly uniformNames: string[];
  readonly textures: Record<string, BaseTexture>;
  readonly lights: SceneLights;
  readonly castingPasses: ReadonlySet<number>;
  readonly isLean: boolean;
  /** Sends the uniforms, unless the program already has this frame's. */
  bind(effect: Effect): void;
  /** Sets the textures as well. */
  bindAll(effect: Effect): void;
}

const NAME = 'HadalWater';
/** Babylon's default of four would leave others no room beside the sun and the lamps. WebGL promises blocks for nine. */
const LIGHT_SLOTS = 9;
const SLOTS = Array.from({ length: LIGHT_SLOTS }, (_, slot) => slot);

const isPbr = (material: Material) => /^PBR\w*Material$/.test(material.getClassName());
export const takesWater = (material: Material) => material.getClassName() === 'StandardMaterial' || isPbr(material);

const definitions = (glsl: string) => /* glsl */ `
#ifdef WATER
${glsl}
/** What the water leaves of a light: 1 is the sun, and 2 and up are the lamps. */
vec3 shareOfLight(int source, vec3 point, vec3 normal) {
  return source == 1 ? sunShareAt(point, normal) : lampShareAt(max(source - 2, 0), point, normal);
}

/** All the light that Babylon has not worked out. */
Lit otherLightAt(vec3 point, vec3 normal, float roughness) {
  Lit lit = Lit(ambientAt(point, normal) + fillAt(point, normal), vec3(0.0));
  gatherAdded(lit, point, normal, roughness, true);
  return lit;
}

/** What is added to the picture must not add the fog a second time. */
vec3 submerged(vec3 light, vec3 point) {
#ifdef WATER_ADDS
  return seenThroughWater(light, point).rgb - seenThroughWater(vec3(0.0), point).rgb;
#else
  return seenThroughWater(light, point).rgb;
#endif
}
#endif`;

const ifDefined = (name: string, code: string) => `\n#ifdef ${name}\n${code}\n#endif\n`;

/** Keys that begin with ! are regular expressions. `scale` makes our lights as strong on this material as on rock. */
const commonCode = (glsl: string, scale: string) => ({
  CUSTOM_FRAGMENT_DEFINITIONS: definitions(glsl),
  CUSTOM_FRAGMENT_MAIN_BEGIN: 'vec3 fromEye = vPositionW - vEyePosition.xyz; vec3 lightShare = vec3(1.0);',
  '!vec4 diffuse(\\d+)=light\\d+\\.vLightDiffuse;': `$0 lightShare = vec3(1.0);${ifDefined(
    'WATER_SOURCE$1',
    `if (WATER_SOURCE$1 > 0) lightShare = ${scale} * shareOfLight(WATER_SOURCE$1, fromEye, normalW);`,
  )}diffuse$1.rgb *= lightShare;`,
});

// It works in screen colours, whose squares are linear, and would clip light at white.
const standardCode = (glsl: string) => ({
  ...commonCode(glsl, '1.0'),
  '!aggShadow\\+=shadow;': `$0${ifDefined('SPECULARTERM', 'info.specular *= lightShare;')}`,
  '!aggShadow=aggShadow/numLights;': `$0${ifDefined(
    'WATER_LIGHTS',
    'diffuseBase = safeSqrt(diffuseBase + otherLightAt(fromEye, normalW, 1.0).diffuse);',
  )}`,
  '!vec3 finalDiffuse=clamp\\(diffuseBase\\*diffuseColor\\+emissiveColor\\+vAmbientColor,0\\.0,1\\.0\\)\\*baseColor\\.rgb;': `$0${ifDefined(
    'WATER_FOGS',
    'finalDiffuse = (diffuseBase * diffuseColor + emissiveColor + vAmbientColor) * baseColor.rgb;',
  )}`,
  CUSTOM_FRAGMENT_BEFORE_FOG: ifDefined('WATER_FOGS', 'color.rgb = submerged(color.rgb * color.rgb, fromEye);'),
});

// With no environment of its own, metal would be black but for its highlights.
const pbrCode = (glsl: string) => ({
  ...commonCode(glsl, 'PI'),
  CUSTOM_FRAGMENT_BEFORE_FINALCOLORCOMPOSITION: ifDefined(
    'WATER_LIGHTS',
    /* glsl */ `
    Lit otherLight = otherLightAt(fromEye, normalW, roughness);
    finalAmbient += aoOut.ambientOcclusionColor * (surfaceAlbedo * otherLight.diffuse + specularEnvironmentR0 * otherLight.specular);
#ifndef REFLECTION
    vec3 mirrored = mix(specularEnvironmentR0, vec3(1.0), 0.6 * (1.0 - roughness) * safePow(1.0 - NdotV, 4.0));
    finalAmbient += aoOut.ambientOcclusionColor * mirrored * surroundingsAt(fromEye, reflect(-viewDirectionW, normalW), roughness);
#endif`,
  ),
  // Back to linear light, as Babylon's image processing expects, but for what is brighter than white.
  CUSTOM_FRAGMENT_BEFORE_FOG: ifDefined(
    'WATER_FOGS',
    'vec3 onScreen = max(submerged(finalColor.rgb, fromEye), 0.0); finalColor.rgb = toLinearSpace(min(onScreen, 1.0));',
  ),
  CUSTOM_FRAGMENT_BEFORE_FRAGCOLOR: ifDefined('WATER_FOGS', 'finalColor.rgb += max(onScreen - 1.0, 0.0);'),
});

const DEFINES = {
  WATER: false,
  WATER_LIGHTS: false,
  WATER_FOGS: false,
  WATER_ADDS: false,
  LEAN: false,
  ...Object.fromEntries(SLOTS.map((slot) => [`WATER_SOURCE${slot}`, 0])),
};

/** A plugin cannot be taken off a material, so it asks which water its scene has now. */
const waters = new WeakMap<Scene, SharedWater>();

export const isSubmerged = (scene: Scene): boolean => waters.has(scene);

class WaterPlugin extends MaterialPluginBase {
  constructor(material: Material) {
    super(material, NAME, 900, DEFINES, true, true);
    // A clone gets one of its own.
    this.doNotSerialize = true;
  }

  private get water(): SharedWater | undefined {
    return waters.get(this._material.getScene());
  }

  override getClassName(): string {
    return NAME;
  }

  override prepareDefines(defines: MaterialDefines, _: Scene, mesh: AbstractMesh): void {
    const { water } = this;
    const material = this._material as StandardMaterial;
    const sources = water ? [water.lights.sun, ...water.lights.lamps] : [];
    const wanted = {
      WATER: !!water,
      WATER_LIGHTS: !!water && !material.disableLighting && !defines['UNLIT'],
      WATER_FOGS: !!water && material.fogEnabled && mesh.applyFog,
      WATER_ADDS: material.alphaMode === Constants.ALPHA_ADD || material.alphaMode === Constants.ALPHA_ONEONE,
      LEAN: !!water?.isLean,
    };
    function define(name: string, value: boolean | number): void {
      if (defines[name] === value) return;
      defines[name] = value;
      defines.markAsUnprocessed();
    }
    for (const [name, value] of Object.entries(wanted)) define(name, value);
    if (!defines._areLightsDirty) return;
    for (const slot of SLOTS)
      define(`WATER_SOURCE${slot}`, 1 + sources.findIndex((light) => light === mesh.lightSources[slot]));
  }

  override getUniforms() {
    return { externalUniforms: this.water?.uniformNames };
  }

  override getSamplers(samplers: string[]): void {
    samplers.push(...Object.keys(this.water?.textures ?? {}));
  }

  override bindForSubMesh(_buffer: unknown, _scene: Scene, _engine: unknown, subMesh: SubMesh): void {
    this.water?.bindAll(subMesh.effect!);
  }

  override getCustomCode(stage: string) {
    const { water } = this;
    if (stage !== 'fragment' || !water) return null;
    return (isPbr(this._material) ? pbrCode : standardCode)(water.glsl);
  }
}

/** Gives the plugin to each of a scene's standard and PBR materials, now and as they are made, a loader's included. */
export function submergeMaterials(scene: Scene, water: SharedWater) {
  waters.set(scene, water);

  function submerge(material: Material): void {
    if (material.getScene() !== scene || !takesWater(material) || material.pluginManager?.getPlugin(NAME)) return;
    new WaterPlugin(material);
    // Its own constructor has yet to run.
    queueMicrotask(() => {
      const lit = material as StandardMaterial;
      lit.maxSimultaneousLights = Math.max(lit.maxSimultaneousLights, LIGHT_SLOTS);
    });
  }
  scene.materials.forEach(submerge);
  scene.resetDrawCache();
  const watching = Material.OnEventObservable.add(submerge, MaterialPluginEvent.Created);

  function dispose(): void {
    watching.remove();
    ending.remove();
    waters.delete(scene);
    scene.resetDrawCache();
  }
  const ending = scene.onDisposeObservable.add(dispose);
  return { dispose };
}
