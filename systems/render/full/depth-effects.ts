// What is worked out from the picture's depths, at half its size: contact shading in red, sunbeams in green and the
// beams of lamps in blue. Alpha is the depth. All sample sparsely, in a pattern of four by four pixels that
// `SMOOTH_GLSL` then averages away.
import { VIEWS } from '../materials/shadows.js';
import { BEAM_GLSL } from './lamp-beams.js';

/** `lens` holds the projection's scales along x and y, and the two terms that give depth; `turn` the camera's axes. */
export const DEPTHS_GLSL = /* glsl */ `
uniform highp sampler2D depths;
uniform vec4 lens;

float depthAt(vec2 place) {
  return lens.w / (2.0 * textureLod(depths, place, 0.0).r - 1.0 - lens.z);
}`;

export const SHADING_GLSL = /* glsl */ `${DEPTHS_GLSL}
${BEAM_GLSL}
uniform float hasOcclusion;
uniform mat3 turn;

/** In the camera's space, with z ahead. It is the middle of a pixel, so that a plane comes out flat. */
vec3 pointAt(vec2 place) {
  vec2 size = vec2(textureSize(depths, 0));
  place = (floor(place * size) + 0.5) / size;
  return vec3((2.0 * place - 1.0) / lens.xy, 1.0) * depthAt(place);
}

/** Of two neighbours the nearer in depth, since the other may lie across a silhouette. */
vec3 tangentAt(vec2 place, vec3 point, vec2 pixel) {
  vec3 after = pointAt(place + pixel) - point;
  vec3 before = point - pointAt(place - pixel);
  return abs(after.z) < abs(before.z) ? after : before;
}

/** The share of the light from all around that what is near hides. It is taken in a spiral of a few metres. */
float occlusionAt(vec2 place, vec3 point, float jitter) {
  const float TAPS = 12.0;
  vec2 pixel = 1.0 / vec2(textureSize(depths, 0));
  vec3 normal = safeNormalize(cross(tangentAt(place, point, vec2(0.0, pixel.y)), tangentAt(place, point, vec2(pixel.x, 0.0))));
  float reach = min(1.3 + 0.035 * point.z, 0.22 * point.z);
  float hidden = 0.0;
  for (float tap = 0.0; tap < TAPS; tap++) {
    float share = (tap + fract(jitter * 7.0) + 0.4) / TAPS;
    vec2 heading = sinTurns(jitter + tap * 0.382 + vec2(0.25, 0.0));
    vec3 offset = pointAt(place + heading * lens.xy * (0.5 * reach * share * (0.3 + 0.7 * share) / point.z)) - point;
    float apart = length(offset) + 1e-4;
    hidden += max((dot(offset, normal) - 0.002 * point.z) / apart - 0.12, 0.0) * fadeOut(0.6 * reach, 1.7 * reach, apart);
  }
  return min(3.4 * hidden / TAPS, 1.0);
}

/** Sunlight that the water along a ray scatters. Waves gather it into shafts, and whatever casts a shadow cuts them. */
float shaftsAlong(vec3 ray, float range, float jitter) {
  const float STEPS = 20.0;
  if (shadowsDrawn.x == 0.0 || dryPlaces.x > 0.0 || (HAS_SURFACE && seaSurface.x < 0.0)) return 0.0;
  float reach = min(wetLength(ray, range), 80.0);
  float sum = 0.0;
  for (float n = 0.0; n < STEPS; n++) {
    float along = reach * (n + jitter) / STEPS;
    vec3 point = ray * along;
    vec2 place = underSun(point);
    float gathered = textureLod(patterns, place / 64.0 + phase(vec2(6.0, 4.0)), 1.0).r + textureLod(patterns, place.yx / 32.0 - phase(vec2(12.0, 9.0)), 2.0).r;
    float shaft = 0.015 + 1.7 * smoothstep(1.2, 1.4, gathered) * smoothstep(2.0, 10.0, along);
    vec3 onRock = (shadowViews[${VIEWS.rock}] * vec4(point, 1.0)).xyz;
    vec3 onThings = (shadowViews[${VIEWS.things}] * vec4(point, 1.0)).xyz;
    float lit = mix(1.0, textureLod(rockShadows, 0.5 + 0.5 * onRock, 0.0), withinMap(onRock))
      * mix(1.0, textureLod(thingShadows, 0.5 + 0.5 * onThings, 0.0), withinMap(onThings));
    float underSurface = HAS_SURFACE ? exp(0.022 * (point.y - seaSurface.x)) : -1.5;
    sum += shaft * lit * exp(0.3 * sunkAt(point) - 0.018 * along) * (0.85 + 0.3 * underSurface);
  }
  // Water scatters mostly forward.
  float toward = 0.5 + 0.5 * dot(ray, sunDirection);
  return sum * reach / STEPS * 0.02 * (0.25 + 1.1 * toward * toward);
}

void main() {
  // Bayer's matrix.
  ivec2 cell = ivec2(gl_FragCoord.xy);
  int mixed = cell.x ^ cell.y;
  float jitter = (float(8 * (mixed & 1) + 4 * (cell.y & 1) + (mixed & 2) + (cell.y & 2) / 2) + 0.5) / 16.0;
  vec2 place = vUV - 0.25 / vec2(textureSize(depths, 0));
  vec3 point = pointAt(place);
  float range = length(point);
  vec3 ray = turn * point / range;
  float wet = wetLength(ray, range);
  // Only what shows through the fog, and on this side of the sea's surface, can be shaded.
  float clear = (1.0 - fogAt(range, wet)) * (wet > 0.0 && wet < range ? 0.0 : 1.0) * exp(-medium.w * range);
  gl_FragColor = vec4(clear * hasOcclusion > 0.02 ? clear * occlusionAt(place, point, jitter) : 0.0, shaftsAlong(ray, range, jitter), beamsAlong(ray, range, jitter), point.z);
}`;

export const SMOOTH_GLSL = /* glsl */ `
uniform sampler2D source;

void main() {
  ivec2 last = textureSize(source, 0) - 1;
  float depth = texelFetch(source, ivec2(gl_FragCoord.xy), 0).a;
  vec4 sum = vec4(0.0);
  for (int n = 0; n < 16; n++) {
    vec4 other = texelFetch(source, clamp(ivec2(gl_FragCoord.xy) + ivec2(n & 3, n >> 2) - 1, ivec2(0), last), 0);
    sum += vec4(other.rgb, 1.0) * max(1.0 - abs(other.a - depth) / (0.1 * depth), 1e-3);
  }
  gl_FragColor = vec4(sum.rgb / sum.a, depth);
}`;
