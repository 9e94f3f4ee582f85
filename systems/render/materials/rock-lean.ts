// The rock on a software renderer. Its vertices work out colour, light and fog. A pixel adds only what they are too far
// apart for: the grain, the caustics, the embers and the shape of the nearest vehicle's beams.
import { OUTLINE_GLSL } from './outline.js';
import {
  CREASE_SHADE,
  DISSOLVE_GLSL,
  placeVaryings,
  turnGlsl,
  vertexInputs,
  vertexStatements,
  type Colouring,
  type Variant,
} from './rock-parts.js';
import { ROCK_TEXTURES_GLSL } from './rock-textures.js';

// A texture is a colour for each pixel, which must be fogged after it is read.
const varyings = (variant: Variant) => /* glsl */ `
${variant.isTextured ? '#undef FOG_PER_VERTEX\nflat varying vec3 coating; // layer or -1, repeats, the side faced' : ''}
${placeVaryings(variant)}
// Screen colours where fog is per vertex, and otherwise linear light.
varying vec3 base;
varying vec3 lamplit; // what a beam of strength 1 adds
varying vec3 shares; // of the grain and the caustics in the base, and of embers
flat varying vec2 facing; // 1 for a floor, 1 for a wall across x`;

const COATING_GLSL = /* glsl */ `
  coating = vec3(kind.zw, dot(normal, step(max(abs(normal.yzx), abs(normal.zxy)), abs(normal))));
  if (kind.z >= 0.0) {
    albedo = vec3(1.0);
    sandy = 1.0;
  }`;

const vertex = (colouring: Colouring, variant: Variant) => /* glsl */ `
${varyings(variant)}
${vertexInputs(variant)}
${turnGlsl(variant)}
#define readPatches(at) textureLod(patterns, at, 2.0).rg

void main() {
  float layer;
  vec3 stone, lie;
  vec4 sand, growth, coat, kind;
  ${vertexStatements(colouring, variant)}
  ${colouring.broad}
  float patches = broad.r - 0.5;
  const vec2 grain = vec2(0.0);
  const float speckle = 0.0;
  vec3 grainyStone = stone * (0.97 + 0.6 * patches);
  vec3 grainyGrowth = growth.rgb * 0.75;
  vec3 grainySand = sand.rgb * 0.9;
  ${colouring.cover}
  albedo = mix(albedo, coat.rgb * (0.9 + 0.4 * patches * (1.0 - kind.y)), kind.x);
  sandy = mix(sandy, kind.y, kind.x);
  ${variant.isTextured ? COATING_GLSL : ''}
  albedo *= ${CREASE_SHADE};

  vec3 outer = turned(normal);
  Lit sun = Lit(vec3(0.0), vec3(0.0));
  gather(sun, sunColour * sunShareAt(point, outer), sunDirection, point, outer, 1.0);
  Lit lit = Lit(sun.diffuse + ambientAt(point, outer) + 2.4 * coat.a * kind.x, vec3(0.0));
  gatherAdded(lit, point, outer, 1.0, false);
  Lit lamp = Lit(vec3(0.0), vec3(0.0));
  vec3 toLamp = lampPosition(0) - point;
  gather(lamp, float(hasVehicle(0)) * lampBrightness(0) * lampColour * lampTintAt(0, point) / (0.9 + 0.0013 * dot(toLamp, toLamp)), safeNormalize(toLamp), point, outer, 1.0);

  float vein = lie.z * smoothstep(0.05, 0.4, broad.g) * fadeOut(-0.05, 0.18, patches);
  base = albedo * lit.diffuse + vein * vec3(0.06, 0.004, 0.001);
  lamplit = albedo * lamp.diffuse;
  shares = vec3(mix(1.5, 0.35, sandy) * fadeOut(30.0, 140.0, length(point)), 1.3 * causticsShownAt(point, outer) * sun.diffuse.g / (lit.diffuse.g + 1e-4), 4.0 * vein);
#ifdef FOG_PER_VERTEX
  vec4 veil = veilAt(point);
  vec3 absorbed = absorbedOver(length(point));
  vec3 tone = toneMapped(base * absorbed);
  lamplit = (toneMapped((base + 0.6 * lamplit) * absorbed) - tone) * (1.5 * veil.a);
  base = withContrast(veil.rgb + veil.a * tone);
  // What the tone curve and the fog leave of the detail.
  shares *= veil.a * vec3(vec2((0.66 - 0.4 * tone.g * tone.g) * tone.g / (base.g + 1e-3)), 0.6);
#endif
  vec3 lean = abs(normal);
  facing.x = step(max(lean.x, lean.z), lean.y);
  facing.y = step(lean.z, lean.x) * (1.0 - facing.x);
}`;

const TEXTURE_GLSL = /* glsl */ `
  if (coating.x >= 0.0) {
    vec3 at = wrapped * coating.y;
    vec3 side = vec3(coating.z);
    vec3 image = texture(coatColours, vec3(facing.x > 0.5 ? acrossY(at, side) : facing.y > 0.5 ? acrossX(at, side) : acrossZ(at, side), coating.x)).rgb;
    colour *= image * image;
  }`;

const fragment = (variant: Variant) => /* glsl */ `
${variant.fades ? 'uniform vec2 lags;' : ''}
${variant.isTextured ? ROCK_TEXTURES_GLSL : ''}
${OUTLINE_GLSL}
${varyings(variant)}

void main() {
  vec3 wrapped = place + wrappedEye;
  // Only the best of the three projections. Walls take the pattern squashed, which reads as bedding.
  vec3 grain = texture2D(patterns, vec2(mix(wrapped.x, wrapped.z, facing.y), mix(2.0 * wrapped.y, wrapped.z, facing.x)) * 0.0625).rga;
  float web = 0.2;
  if (shares.y > 0.01) web = texture2D(patterns, underSun(point) * 0.03125 + phase(vec2(14.0, 9.0))).g;

  vec3 fromLamp = point - lampPosition(0);
  float aim = (dot(fromLamp, lampDirection(0)) * beams.x + abs(dot(fromLamp, lampSide(0))) * beams.y) * safeInverseSqrt(dot(fromLamp, fromLamp));
  float beam = clamp((aim - beams.z) * (0.3 / (1.0 - beams.z)) + 0.75, 0.05, 1.0);

  // Mostly fine detail, so that no seam shows where the projection changes.
  float rough = 0.3 * grain.r - 0.3 * grain.g - 0.8 * grain.b + 0.34;
  vec3 colour = (base + lamplit * beam) * (1.0 + shares.x * rough + shares.y * (web - 0.2));
  ${variant.isTextured ? TEXTURE_GLSL : ''}
  float ember = shares.z * grain.g * grain.g;
  colour.rg += vec2(ember, 0.25 * ember * ember);
#ifndef FOG_PER_VERTEX
  colour = seenThroughWater(colour, point).rgb;
#endif
#ifdef OUTLINED
  colour = outlined(colour, point);
#endif
  gl_FragColor = vec4(colour, 1.0);
  ${variant.fades ? DISSOLVE_GLSL : ''}
}`;

export const leanRockGlsl = (colouring: Colouring, variant: Variant) => ({
  vertex: vertex(colouring, variant),
  fragment: fragment(variant),
});
