// The GLSL that every material shares, ours and Babylon's alike.
import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { DRY_GLSL } from './dry-map.js';
import { BEAM_GLSL, LAMP_GLSL } from './headlights.js';
import { LIGHTING_GLSL } from './lighting.js';
import { MEDIA_GLSL } from './media.js';
import { SAFE_MATH_GLSL } from './safe-math.js';
import { ADDED_LIGHTS_GLSL } from './scene-lights.js';
import { SHADOW_GLSL } from './shadow-map.js';
import type { Uniforms } from './uniforms.js';

const BASICS_GLSL = /* glsl */ `
#ifdef LEAN
const bool IS_LEAN = true;
#else
const bool IS_LEAN = false;
#endif
#define fogScale conditions.x
#define lampCone conditions.z
#define causticStrength conditions.w
uniform sampler2D patterns;
const float TURN = 6.2831853;
${SAFE_MATH_GLSL}
/**
 * The only clock: from 0 to 1, how far along an animation is that runs a whole number of times in TIME_PERIOD.
 * That number must be the same all over a triangle, or neighbouring pixels drift apart. To vary a speed, blend two.
 */
float phase(float repeats) { return fract(conditions.y * repeats); }
vec2 phase(vec2 repeats) { return fract(conditions.y * repeats); }
`;

const PIXEL_GLSL = /* glsl */ `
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
    BEAM_GLSL,
    LIGHTING_GLSL,
  ].join('\n');
  return { vertex, fragment: vertex + PIXEL_GLSL };
}
