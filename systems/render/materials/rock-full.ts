// The rock on a GPU: relief at four sizes, ledges, rippled sand, crusts, wet highlights, embers and textures.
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

const varyings = (variant: Variant) => /* glsl */ `
${placeVaryings(variant)}
varying float layer;
centroid varying vec3 smoothNormal;
centroid varying vec3 stone;
centroid varying vec4 sand;
centroid varying vec4 growth;
centroid varying vec3 lie;
flat varying vec4 coat;
flat varying vec4 kind;`;

const vertex = (colouring: Colouring, variant: Variant) => /* glsl */ `
${varyings(variant)}
${vertexInputs(variant)}

void main() {
  ${vertexStatements(colouring, variant)}
  smoothNormal = normal;
}`;

const RELIEF_GLSL = /* glsl */ `
uniform sampler2D relief;

/** About 0. */
struct Relief { float tone; float height; vec3 slope; };

/** The stone texture from three sides. Walls take it squashed, which reads as bedding. */
Relief reliefAt(vec3 wrapped, vec3 blend, float repeats, float squash) {
  vec3 at = wrapped * (repeats / 1024.0);
  vec4 onX = (texture2D(relief, vec2(at.z, at.y * squash)) - 0.5) * blend.x;
  vec4 onY = (texture2D(relief, at.xz) - 0.5) * blend.y;
  vec4 onZ = (texture2D(relief, vec2(at.x, at.y * squash) + 0.5) - 0.5) * blend.z;
  vec2 sum = onX.rg + onY.rg + onZ.rg;
  return Relief(sum.x, sum.y, 2.0 * vec3(onY.b + onZ.b, (onX.a + onZ.a) * (0.5 + 0.5 * squash), onX.b + onY.a));
}`;

// Each image's own slopes are added to the surface's, which keeps its bumps at any angle.
const TEXTURES_GLSL = /* glsl */ `
  if (kind.z >= 0.0) {
    vec3 at = wrapped * kind.w;
    vec3 onX = vec3(acrossX(at, normal), kind.z), onY = vec3(acrossY(at, normal), kind.z), onZ = vec3(acrossZ(at, normal), kind.z);
    vec4 image = texture(coatColours, onX) * blend.x + texture(coatColours, onY) * blend.y + texture(coatColours, onZ) * blend.z;
    vec4 tiltX = (2.0 * texture(coatNormals, onX) - 1.0) * blend.x;
    vec4 tiltY = (2.0 * texture(coatNormals, onY) - 1.0) * blend.y;
    vec4 tiltZ = (2.0 * texture(coatNormals, onZ) - 1.0) * blend.z;
    vec3 side = sign(normal);
    vec3 tilt = vec3(tiltY.r * side.y + tiltZ.r * side.z, tiltX.g + tiltZ.g, -tiltX.r * side.x - tiltY.g);
    vec2 rest = tiltX.ba + tiltY.ba + tiltZ.ba;
    if (rest.y > 0.0) slope = -tilt / max(rest.x, 0.2);
    surface = image.rgb * image.rgb;
    roughness = image.a;
    glow = surface * coat.a * 2.4;
  }`;

const fragment = (colouring: Colouring, variant: Variant) => /* glsl */ `
${turnGlsl(variant)}
${variant.fades ? 'uniform vec2 lags;' : ''}
${variant.isTextured ? ROCK_TEXTURES_GLSL : ''}
${OUTLINE_GLSL}
${RELIEF_GLSL}
${varyings(variant)}
#define readPatches(at) texture2D(patterns, at).rg

void main() {
  vec3 normal = safeNormalize(smoothNormal);
  vec3 wrapped = place + wrappedEye;
  float range = length(point);
  float level = lie.x;
  vec3 blend = normal * normal;
  blend *= blend;
  blend *= blend;
  blend /= max(blend.x + blend.y + blend.z, TINY);
  ${colouring.broad}
  float patches = broad.r - 0.5;

  // Each size is seen where the next larger has lifted it, which gives parallax and keeps the repeats from lining up.
  vec3 toEye = -point / max(range, 1e-3);
  vec3 shift = (toEye - normal * dot(toEye, normal)) / (0.5 + abs(dot(toEye, normal)));
  Relief large = reliefAt(wrapped + 9.0 * patches * vec3(1.0, 0.3, -1.0), blend, 24.0, 2.0);
  vec3 lifted = wrapped + (0.35 * shift + vec3(0.9, 0.3, 0.9)) * large.height;
  Relief medium = reliefAt(lifted, blend, 104.0, 1.25);
  Relief small = reliefAt(wrapped + 0.15 * shift * medium.height, blend, 440.0, 1.0);
  Relief grit = reliefAt(wrapped + 0.04 * shift * small.height, blend, 1700.0, 1.0);
  small = Relief(small.tone + 0.7 * grit.tone, small.height + 0.3 * grit.height, small.slope + 0.7 * grit.slope);
  vec2 grain = vec2(0.45 * large.tone + 0.55 * medium.tone - 0.3 * medium.height, 0.0);
  float speckle = 0.7 * small.tone;

  // Beds stand out as ledges, lit on top and undercut below. Those thinner than a few pixels would shimmer.
  float bed = (layer + patches * 0.3 + large.height * 0.12 + medium.height * 0.04) * 4.0;
  float bedded = smoothstep(-0.2, 0.2, patches + 0.15 * sinTurns(layer)) * fadeOut(0.02, 0.07, fwidth(layer)) * (1.0 - level * level);
  float ledge = bedded * (smoothstep(0.7, 1.0, fract(bed)) - fadeOut(0.0, 0.2, fract(bed))) * fadeOut(0.47, 0.5, abs(fract(bed) - 0.5));
  float mottle = 1.0 + 0.5 * patches + 0.9 * large.tone + 1.2 * medium.tone + 0.9 * small.tone + 0.8 * large.height + 0.6 * medium.height + 0.15 * bedded * sinTurns(bed) + 0.25 * ledge;
  mottle = max(mottle, 0.15);
  float sandMottle = 0.9 + 0.2 * patches + 0.25 * speckle;
  vec3 grainyStone = stone * mottle;
  vec3 grainyGrowth = growth.rgb * max(0.7 + 0.6 * medium.tone + 1.8 * speckle + 0.8 * small.height, 0.15);
  vec3 grainySand = sand.rgb * sandMottle;
  ${colouring.cover}
  albedo = mix(albedo, coat.rgb * mix(0.9 * mottle, sandMottle, kind.y), kind.x);
  sandy = mix(sandy, kind.y, kind.x);
  float isOre = kind.x * step(0.001, coat.a);

  // Ripples are sharp at their crests, and die out in patches.
  float crest = dot(wrapped.xz, vec2(1100.0, 600.0) / 1024.0) + patches * 16.0 + large.height * 0.9 + medium.height * 0.2;
  float rippled = smoothstep(-0.2, 0.1, patches + 0.4 * large.tone) * fadeOut(0.15, 0.45, fwidth(crest));
  float ripple = rippled * (sinTurns(crest) + 0.35 * sinTurns(2.0 * crest));
  vec3 rockSlope = 1.0 * large.slope + 0.85 * medium.slope + 0.55 * small.slope - vec3(0.0, 0.7 * ledge, 0.0);
  vec3 slope = mix(rockSlope, 0.07 * (large.slope + medium.slope) + 0.12 * small.slope + vec3(0.19, 0.0, 0.1) * ripple, sandy);

  // Minerals stain some blocks warm and some cool, and silt lies on whatever faces up.
  float bare = (1.0 - sandy) * (1.0 - isOre);
  vec3 surface = albedo * (1.0 + bare * (large.tone + 0.6 * patches) * vec3(0.9, 0.0, -0.9));
  surface *= 1.0 + sandy * 0.06 * rippled * sinTurns(crest - 0.2);
  float silted = smoothstep(0.75, 1.25, level - rockSlope.y * (1.0 - level) - medium.height - small.height);
  surface = mix(surface, vec3(0.25) + 0.5 * surface, 0.35 * silted * bare);
  float roughness = mix(clamp(0.38 - 0.7 * medium.tone - 0.6 * small.tone + 0.4 * silted - 0.15 * isOre, 0.22, 0.9), 0.85, sandy);
  // Seeps run down walls, dark and glossy between pale rims.
  float run = texture2D(patterns, vec2(wrapped.x + wrapped.z + medium.height, wrapped.y * 0.0625) / 16.0).r + 0.3 * patches;
  float seep = bare * (1.0 - level * level) * smoothstep(0.52, 0.66, run);
  surface *= 1.0 - 0.45 * seep + bare * (1.0 - level * level) * fadeOut(0.3, 0.42, run) * vec3(0.55, 0.4, 0.2);
  roughness = mix(roughness, 0.24, seep);
  // Crusts of sponge and coralline algae hold to the high places, wherever anything grows.
  float crust = bare * min(4.0 * growth.a, 1.0) * smoothstep(0.3, 0.34, 0.6 * small.height + 0.8 * medium.height + 0.6 * speckle + 0.25 * broad.g - 0.5 * large.tone);
  surface = mix(surface, mix(vec3(0.62, 0.2, 0.26), vec3(0.7, 0.5, 0.16), smoothstep(-0.1, 0.1, patches)) * (0.9 + 2.0 * speckle), 0.6 * crust);
  vec3 glow = albedo * (kind.x * coat.a * 2.2 * mottle * mottle);
  ${variant.isTextured ? TEXTURES_GLSL : ''}
  // In the dark, colonies of tiny lights hang under overhangs.
  vec3 cell = wrapped * 2.0;
  vec3 scatter = texelFetch(relief, ivec2(floor(cell.xz) * 37.0 + floor(cell.y) * vec2(101.0, 59.0)) & 511, 0).rba;
  vec3 toSpark = fract(cell) - 0.25 - 0.5 * fract(scatter * 31.0);
  float spark = fadeOut(0.0, 0.07 + 0.004 * range, length(toSpark - normal * dot(toSpark, normal))) * fadeOut(0.1, 0.2, abs(dot(toSpark, normal)));
  spark *= smoothstep(0.02, 0.14, large.height - patches) * bare * min(4.0 * growth.a, 1.0) * fadeOut(-0.6, 0.0, level);
  glow += vec3(0.1, 1.3, 1.7) * spark * haze.y * fadeOut(15.0, 60.0, range);
  // Light comes mostly from above even where it has no source, so a face that tilts up is paler.
  surface *= clamp(1.0 - (0.25 + 0.5 * haze.y) * slope.y * (1.0 - level * level), 0.35, 1.7);
  surface *= ${CREASE_SHADE};

  // Heat wells up along the broad web, and shows in the hollows and joints that cross it.
  float vein = smoothstep(0.12, 0.8, broad.g - large.height * 0.5) * fadeOut(-0.14, 0.12, patches);
  float crack = smoothstep(0.0, 0.5, 0.4 * vein * vein - 1.1 * medium.height - 0.9 * medium.tone - 0.5 * small.height - 0.12) * vein;
  glow += lie.z * (crack * crack * vec3(2.0 + 2.5 * crack, 0.05 + 0.5 * crack * crack * crack, 0.01) + vein * vein * mottle * vec3(0.16, 0.01, 0.002));

  vec3 outer = turned(normal);
  vec3 bumped = turned(safeNormalize(normal - slope + normal * dot(slope, normal)));
  Lit lit = litAt(point, bumped, outer, roughness);
  vec3 light = surface * lit.diffuse + lit.specular * mix(vec3(0.075), surface, 0.5 * isOre) * (1.0 - 0.7 * sandy);
  gl_FragColor = seenGlowing(light, glow, point);
  gl_FragColor.rgb = outlined(gl_FragColor.rgb, point);
  ${variant.fades ? DISSOLVE_GLSL : ''}
}`;

export const fullRockGlsl = (colouring: Colouring, variant: Variant) => ({
  vertex: vertex(colouring, variant),
  fragment: fragment(colouring, variant),
});
