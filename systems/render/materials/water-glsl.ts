// The GLSL that every material shares, ours and Babylon's alike.
import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { DRY_GLSL } from './dry-map.js';
import { LAMP_GLSL } from './headlights.js';
import { LIGHTING_GLSL } from './lighting.js';
import { MEDIA_GLSL } from './media.js';
import { SAFE_MATH_GLSL } from './safe-math.js';
import { ADDED_LIGHTS_GLSL } from './scene-lights.js';
import { SHADOW_GLSL } from './shadows.js';
import type { Uniforms } from './uniforms.js';

const BASICS_GLSL = /* glsl */ `
#ifdef LEAN
const bool IS_LEAN = true;
#else
const bool IS_LEAN = false;
#endif
// Lean shaders fog by the vertex only under the sea, and far from any dry place.
#ifdef FOG_PER_VERTEX
const bool IS_ALL_WET = true;
#else
const bool IS_ALL_WET = false;
#endif
#define fogScale conditions.x
#define lampCone conditions.z
#define causticStrength conditions.w
uniform sampler2D patterns;
uniform sampler2D waves;
const float TURN = 6.2831853;
${SAFE_MATH_GLSL}
/**
 * The only clock: from 0 to 1, how far along an animation is that runs a whole number of times in TIME_PERIOD.
 * That number must be the same all over a triangle, or neighbouring pixels drift apart. To vary a speed, blend two.
 */
float phase(float repeats) { return fract(conditions.y * repeats); }
vec2 phase(vec2 repeats) { return fract(conditions.y * repeats); }
`;

const SEEING_GLSL = /* glsl */ `
/**
 * The screen colour of linear light that nothing dims, by the curve of Babylon's standard tone mapping. It goes on
 * above white, which is what blooms. Lean shaders make do with a parabola.
 */
vec3 toneMapped(vec3 light) {
  if (IS_LEAN) return safeSqrt(min(light, 1.4) * (1.3 - 0.46 * min(light, 1.4)));
  return safeSqrt(1.0 - exp(-1.5 * max(light, 0.0))) + max(safeSqrt(0.55 * light) - 1.0, 0.0);
}

vec3 withContrast(vec3 colour) {
  vec3 shown = min(colour, 1.0);
  return colour + 0.3 * shown * (1.0 - shown) * (2.0 * shown - 0.85);
}

/** For lean shaders where all is wet: what the fog before a point shows of itself, and the share of the point that is left. */
vec4 veilAt(vec3 point) {
  float range = max(length(point), 1e-3);
  vec3 ray = point / range;
  vec4 sea = leanVeil(ray, range, wetLength(ray, range));
  vec4 liquid = liquidVeil(ray, range);
  return vec4(liquid.rgb + liquid.a * sea.rgb, liquid.a * sea.a);
}

/** The share of each colour that comes through some metres of water. Red is absorbed first. */
vec3 absorbedOver(float wet) {
  return exp(-murkAt(wet) * vec3(1.55, 0.5, 0.22));
}

/** The screen colour of linear light that leaves a point. */
vec3 seenAt(vec3 light, vec3 point) {
  float range = max(length(point), 1e-3);
  vec3 ray = point / range;
  float wet = wetLength(ray, range);
  float dryness = drynessTo(point);
  vec3 colour = toneMapped(light * absorbedOver(wet * (1.0 - dryness)));
  vec3 seen = fogged(colour, ray, range, wet);
  if (!IS_ALL_WET && dryness > 0.0) seen = mix(seen, throughAir(colour, ray, range), dryness);
  return withContrast(immersed(seen, ray, range));
}

/** What gives light of its own shows further through the fog than daylight off rock does. */
vec3 withGlow(vec3 seen, vec3 light, vec3 emission, vec3 point) {
  float range = length(point);
  float carried = min(max(emission.r, max(emission.g, emission.b)), 1.0) * fadeOut(0.1, 0.9, range * fogScale) * exp(-medium.w * range);
  return mix(seen, toneMapped(light + emission), 0.8 * carried);
}
`;

const PIXEL_GLSL = /* glsl */ `
/** For a pixel, with a grain that hides the bands of an 8-bit gradient. */
vec4 seenThroughWater(vec3 light, vec3 point) {
  return vec4(seenAt(light, point) + (IS_LEAN ? 0.0 : (pixelNoise(gl_FragCoord.xy) - 0.5) / 255.0), 1.0);
}

/** The same for what both reflects light and gives its own. */
vec4 seenGlowing(vec3 light, vec3 emission, vec3 point) {
  return vec4(withGlow(seenThroughWater(light + emission, point).rgb, light, emission, point), 1.0);
}
`;

/** What each stage begins with. */
export function waterGlsl(uniforms: Uniforms, hasSurface: boolean) {
  const declarations = Object.entries(uniforms)
    .map(([name, value]) => `uniform ${value instanceof Vector4 ? 'vec4' : 'vec3'} ${name};`)
    .join('\n');
  // Constants, this and IS_LEAN, because a software renderer pays even for the branches that it does not take.
  const vertex = [
    `const bool HAS_SURFACE = ${hasSurface};`,
    declarations,
    BASICS_GLSL,
    DRY_GLSL,
    LAMP_GLSL,
    ADDED_LIGHTS_GLSL,
    SHADOW_GLSL,
    MEDIA_GLSL,
    LIGHTING_GLSL,
    SEEING_GLSL,
  ].join('\n');
  return { vertex, fragment: vertex + PIXEL_GLSL };
}
