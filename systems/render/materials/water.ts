import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3, Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import { linearChannels } from '../../../src/terrain/look.js';
import { isSoftwareEngine } from '../renderer.js';
import { createDryMap, DRY_GLSL } from './dry-map.js';
import { BEAM_GLSL, eachVehicle, LAMP_GLSL, MAX_LIT_VEHICLES, packVehicle, type LitVehicle } from './headlights.js';
import { MEDIA_GLSL } from './media.js';
import { createPatternTexture } from './pattern-texture.js';
import { SAFE_MATH_GLSL } from './safe-math.js';
import { createShadowMap, SHADOW_GLSL } from './shadow-map.js';

/**
 * Shaders cannot hold a position 6,000 km out, so they get the eye's position modulo this many metres.
 * Every pattern laid over the world must repeat within it.
 */
export const PATTERN_PERIOD = 1024;

/** Shaders get time as a fraction of this many seconds. Every animation must run a whole number of times in it. */
export const TIME_PERIOD = 1000;

/** What every material knows of the water and the light. Positions are relative to the eye, in metres. */
function createUniforms() {
  return {
    /** Screen colours of open water. */
    waterLevel: new Vector3(),
    waterAbove: new Vector3(),
    waterBelow: new Vector3(),
    /** Linear colours. */
    sunColour: new Vector3(),
    ambientColour: new Vector3(),
    lampColour: new Vector3(),
    beams: new Vector3(1, 0, 0),
    shadowMiddle: new Vector4(),
    /** The player that the camera follows, or else the eye. */
    focus: new Vector3(),
    /** Where daylight comes from, as a unit vector. */
    sunDirection: new Vector3(0, 1, 0),
    wrappedEye: new Vector3(),
    /** 1 / metres of visibility, time, cosine of half the lamp's cone, caustic strength. */
    conditions: new Vector4(),
    /** The look's haze over the visibility, from 0 to 1 how dark it is around the eye, and the count of lit vehicles. */
    haze: new Vector3(1, 0, 0),
    /** Height of the eye above full daylight, 1 / metres over which daylight fades, share of the sky under rock. */
    daylight: new Vector3(),
    /** Height of the sea's surface above the eye, and 1 if it has one. */
    seaSurface: new Vector3(),
    /** 1 if the eye is in a dry place under sea level, or in a lake there; and 1 if the dry map is not empty. */
    dryPlaces: new Vector3(),
    /** Metres that currents have carried the water around the focus, modulo PATTERN_PERIOD. */
    carried: new Vector3(),
    /** Of the liquid around the eye: screen colour, and the share of the view lost in a metre, or 0 for none. */
    medium: new Vector4(),
    /** Heights of that liquid's bottom and top above the eye, and 1 if it is a gas. */
    mediumSpan: new Vector3(),
    /** Lava pools, brightest first: position, and square metres or 0 for none. */
    glowA: new Vector4(),
    glowB: new Vector4(),
    glowC: new Vector4(),
    glowD: new Vector4(),
    glowColour: new Vector3(),
  };
}

const WATER_GLSL = /* glsl */ `
#ifdef LEAN
const bool IS_LEAN = true;
#else
const bool IS_LEAN = false;
#endif
#define fogScale conditions.x
#define lampCone conditions.z
#define causticStrength conditions.w
const float TURN = 6.2831853;
${SAFE_MATH_GLSL}
/**
 * The only clock: from 0 to 1, how far along an animation is that runs a whole number of times in TIME_PERIOD.
 * That number must be the same all over a triangle, or neighbouring pixels drift apart. To vary a speed, blend two.
 */
float phase(float repeats) { return fract(conditions.y * repeats); }
vec2 phase(vec2 repeats) { return fract(conditions.y * repeats); }

/** The share of daylight that reaches a point. A roof over the focus darkens what is near it. */
float daylightAt(vec3 point) {
  float occlusion = daylight.z * fadeOut(18.0, 60.0, length(point - focus));
  return exp(min(0.0, (daylight.x + point.y) * daylight.y)) * (1.0 - 0.85 * occlusion);
}
${DRY_GLSL}
${LAMP_GLSL}`;

const WATER_FRAGMENT_GLSL = /* glsl */ `
uniform sampler2D patterns;

/** Open water along a unit ray. The backdrop and fully fogged rock both show exactly this. */
vec3 waterColour(vec3 ray) {
  float rise = dot(ray, sunDirection) * 0.35 + ray.y * 0.65;
  vec3 colour = mix(waterLevel, waterBelow, fadeOut(-0.75, 0.05, rise));
  // Shafts fan out from the sun, so they depend only on the bearing around it.
  vec2 bearing = safeNormalize(ray.xz - sunDirection.xz * ray.y / sunDirection.y);
  float shafts = IS_LEAN ? 0.0 : textureLod(patterns, bearing * 0.42 + phase(vec2(7.0, 4.0)), 1.5).r - 0.5;
  float glow = max(rise + 0.1, 0.0);
  return mix(colour, waterAbove, glow * (0.5 + 0.45 * glow + 1.1 * shafts * max(1.08 - glow, 0.0)));
}

${MEDIA_GLSL}
${BEAM_GLSL}
${SHADOW_GLSL}
/** The share of the sun that a hull hides from a point: a soft disc. */
float hullShadowAt(int n, vec3 point) {
  vec3 toHull = hullPosition(n) - point;
  float height = dot(toHull, sunDirection);
  float offAxis = length(toHull - sunDirection * height);
  return 0.95 * fadeOut(0.8, 1.8 + abs(height) * 0.06, offAxis) * smoothstep(1.3, 1.9, height) * fadeOut(8.0, 60.0, height);
}

/** Linear light from a vehicle's lamps, and from its portholes, whose cool glow gives tunnel walls their shape. */
vec3 vehicleLightAt(int n, vec3 point, vec3 normal) {
  vec3 toHull = hullPosition(n) - point;
  float portholes = max(0.35 + 0.9 * dot(normal, safeNormalize(toHull)), 0.0);
  vec3 fromLamp = point - lampPosition(n);
  float facing = max(0.15 - 0.85 * dot(normal, safeNormalize(fromLamp)), 0.0);
  // Red is absorbed first.
  return lampColour * exp(-length(fromLamp) * vec3(0.02, 0.006, 0.0)) * (lampAt(n, point) * facing)
    + vec3(0.05, 0.2, 0.34) * (0.6 * daylight.z * portholes + 0.1) / (1.0 + dot(toHull, toHull) * 0.008);
}

/** Linear light falling on a surface. */
vec3 lightAt(vec3 point, vec3 normal) {
  vec3 wrapped = point + wrappedEye;
  vec2 underSun = wrapped.xz - wrapped.y * vec2(0.5, 0.0);
  float web = texture2D(patterns, underSun / 32.0 + phase(vec2(14.0, 9.0))).g
    * (IS_LEAN ? 0.45 : 0.25 + texture2D(patterns, underSun.yx * (44.0 / 1024.0) - phase(vec2(11.0, 16.0))).g);
  // From afar the web would sparkle, and show how it repeats.
  web = mix(web, 0.1, smoothstep(60.0, 180.0, length(point)));
  web = mix(web, 0.1, max(drynessTo(point), seaSurface.y * smoothstep(-1.0, 0.0, point.y - seaSurface.x)));
  // No daylight is left at this limit, and far beyond it blue's share would overflow.
  float sunk = clamp((daylight.x + point.y) * daylight.y, -80.0, 0.0);
  // The waves' focus blurs with depth.
  web = mix(0.1, web, exp(2.5 * sunk));
  float sun = max(dot(normal, sunDirection) * 0.85 + 0.15, 0.0);

  float shadow = 0.0;
  vec3 fromVehicles = vec3(0.0);
  ${eachVehicle('shadow = max(shadow, hullShadowAt(n, point)); fromVehicles += vehicleLightAt(n, point, normal);')}
  // The waves that focus the light also ruffle the edges of shadows.
  float shade = max(shadow, rockShadowAt(point + normal * 0.7 + vec3(web, 0.0, web)));
  sun *= (1.0 - 0.97 * shade) * (0.75 + 3.0 * causticStrength * web * smoothstep(0.1, 0.8, normal.y));

  // Daylight gives way to the glow of lava, or pale sand would only turn whiter.
  vec3 glow = glowAt(point, normal);
  vec3 skylight = ambientColour * (0.65 + 0.35 * normal.y) * mix(vec3(1.0), vec3(0.6, 0.8, 1.25), shade);
  // Red is absorbed first on the way down from the sun.
  vec3 day = (sunColour * sun + skylight) * exp(sunk * vec3(1.0, 0.1, -0.15));
  // In the dark, the water's own faint colour still gives rock a shape.
  vec3 scattered = mix(waterBelow, waterAbove, 0.5 + 0.5 * normal.y) + waterLevel;
  return day * daylightAt(point) / (1.0 + glow.r) + scattered * (0.17 * haze.y) + fromVehicles + 0.6 * glow;
}

/** Gives back some contrast, and adds the beams and a grain that hides the bands of an 8-bit gradient. */
vec4 finish(vec3 colour, vec3 ray, float range) {
  float grain = fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))) - 0.5;
  colour = min(colour, 1.0);
  colour += 0.3 * colour * (1.0 - colour) * (2.0 * colour - 0.85);
  return vec4(immersed(colour, ray, range) + (1.0 - colour) * beamGlow(ray, range) * step(0.0, seaSurface.x) * (1.0 - dryPlaces.x) + grain / 255.0, 1.0);
}

/** The screen colour of linear light that nothing dims. */
vec3 toneMapped(vec3 light) {
  return safeSqrt(1.0 - exp(-1.5 * max(light, 0.0)));
}

/** The screen colour of linear light that leaves a point. Red is absorbed first. */
vec4 seenThroughWater(vec3 light, vec3 point) {
  float range = length(point);
  vec3 ray = point / range;
  float wet = wetLength(ray, range);
  float dryness = drynessTo(point);
  float far = murkAt(wet * (1.0 - dryness));
  vec3 colour = toneMapped(light * exp(-far * vec3(1.35, 0.4, 0.15)));
  vec3 seen = fogged(colour, ray, range, wet);
  if (dryness > 0.0) seen = mix(seen, throughAir(colour, ray, range), dryness);
  return finish(seen, ray, range);
}
`;

export interface WaterShader {
  /**
   * Both stages may call the functions in this file. `world` yields positions relative to the eye.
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

/** The fog and light of one scene, and the maker of every material that is seen through them. */
export function createWater(scene: Scene, hasSurface: boolean, isLean: boolean) {
  const materials = new Set<ShaderMaterial>();
  const uniforms = createUniforms();
  const vehicles = new Array<number>(MAX_LIT_VEHICLES * 12).fill(0);
  // A GPU loops at no cost, so it is spared compiling again when a second vehicle comes.
  const defines = { LEAN: isLean, ONE_VEHICLE: isSoftwareEngine(scene.getEngine()) };
  const patterns = createPatternTexture(scene);
  const shadowMap = createShadowMap(scene);
  const dryMap = createDryMap(scene, hasSurface);
  const declarations = Object.entries(uniforms)
    .map(([name, value]) => `uniform ${value instanceof Vector4 ? 'vec4' : 'vec3'} ${name};`)
    .join('\n');
  // Constants, this and IS_LEAN, because a software renderer pays even for the branches that it does not take.
  const shared = `precision highp float;\nconst bool HAS_SURFACE = ${hasSurface};\n${declarations}\n${WATER_GLSL}`;

  function createMaterial(name: string, shader: WaterShader): ShaderMaterial {
    const sources = {
      vertexSource: `${shared}\nuniform mat4 world;\nuniform mat4 viewProjection;\n${shader.vertex}`,
      fragmentSource: shared + WATER_FRAGMENT_GLSL + shader.fragment,
    };
    const textures = { patterns, shadowMap: shadowMap.texture, dryMap: dryMap.texture, ...shader.textures };
    const material = new ShaderMaterial(name, scene, sources, {
      attributes: shader.attributes,
      uniforms: ['world', 'viewProjection', 'vehicles', ...Object.keys(uniforms), ...(shader.uniforms ?? [])],
      samplers: Object.keys(textures),
      needAlphaBlending: shader.blended ?? false,
    });
    // Materials keep these vectors by reference, so one update reaches them all.
    for (const [uniform, value] of Object.entries(uniforms)) {
      if (value instanceof Vector4) material.setVector4(uniform, value);
      else material.setVector3(uniform, value);
    }
    for (const [sampler, texture] of Object.entries(textures)) material.setTexture(sampler, texture);
    for (const [define, value] of Object.entries(defines)) material.setDefine(define, value);
    material.setArray3('vehicles', vehicles).freeze();
    materials.add(material);
    material.onDisposeObservable.add(() => materials.delete(material));
    return material;
  }

  /** A change compiles every shader again. */
  function setDefine(name: keyof typeof defines, value: boolean): void {
    if (defines[name] === value) return;
    defines[name] = value;
    for (const material of materials) material.setDefine(name, value);
    scene.resetDrawCache();
  }

  /** These, of which there may be `MAX_LIT_VEHICLES`, shine their lamps and cast a shadow. */
  function setLitVehicles(lit: readonly LitVehicle[], eye: ReadonlyVec3): void {
    const packed = lit.flatMap((vehicle) => packVehicle(vehicle, eye));
    vehicles.splice(0, packed.length, ...packed);
    uniforms.haze.z = lit.length;
    if (lit.length > 1) setDefine('ONE_VEHICLE', false);
  }

  return {
    scene,
    uniforms,
    shadowMap,
    dryMap,
    createMaterial,
    setLitVehicles,
    setLean: (value: boolean) => setDefine('LEAN', value),
  };
}

export type Water = ReturnType<typeof createWater>;

export const screenColour = (hex: string): Vector3 => Vector3.FromArray(Color3.FromHexString(hex).asArray());

/** Shaders light in linear colour and take a square root on the way out. */
export const linearColour = (hex: string): Vector3 => Vector3.FromArray(linearChannels(hex));
