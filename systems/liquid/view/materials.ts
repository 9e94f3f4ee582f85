import { Material } from '@babylonjs/core/Materials/material.js';
import type { LiquidKind } from '../../../src/liquid/kinds.js';
import { linearColour, type Water } from '../../render/materials/water.js';
import { LIQUID_DISTANCE } from '../mesh-liquids.js';

const varyings = /* glsl */ `
varying vec3 point;
centroid varying vec3 smoothNormal;
centroid varying vec4 state;
`;

const vertex = /* glsl */ `${varyings}
attribute vec3 position;
attribute vec3 normal;
attribute vec3 traits;
attribute float cover;

void main() {
  point = (world * vec4(position, 1.0)).xyz;
  // Streams sway, which hides the columns that they fall in.
  vec3 wrapped = point + wrappedEye;
  point.xz += 0.12 * traits.y * sinTurns((wrapped.y * vec2(100.0, 150.0) + wrapped.zx * 128.0) / 1024.0 + phase(vec2(900.0, 1200.0)));
  smoothNormal = normal;
  // From 0 at the edge. Against a wall it is deep at once, and on a beach it thins out along a curve.
  state = vec4(traits, 2.0 * cover - 0.7 + 0.5 * min(traits.z, 4.0) + traits.y);
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

/** Each body sets `gl_FragColor`. `normal` faces the eye. */
const fragmentAround = (body: string) => /* glsl */ `${varyings}
uniform vec3 tint;
#define chill state.x
#define motion state.y
#define depth state.z
#define inland state.w

/** Streaks that run down a fall or a slope, from 0 to 1. The speed is in 64 m for each turn of the clock. */
float streaks(vec3 wrapped, vec3 normal, float speed) {
  vec2 across = wrapped.xz / 8.0;
  float down = wrapped.y / 64.0 + phase(speed);
  vec2 weights = normal.zx * normal.zx + 1e-3;
  float onX = texture2D(patterns, vec2(across.x, down)).r;
  float onZ = texture2D(patterns, vec2(across.y, down + 0.4)).r;
  return mix(onZ, onX, smoothstep(0.3, 0.7, weights.x / (weights.x + weights.y)));
}

/** The normal of ripples, which blur with distance so that they do not sparkle. */
vec3 rippled(vec3 wrapped, vec3 normal, float strength) {
  vec2 slope = waveSlope(wrapped.xz + wrapped.y * 0.5, safeLog2(length(point) * 0.015));
  return safeNormalize(normal - vec3(slope.x, 0.0, slope.y) * strength);
}

void main() {
  vec3 ray = safeNormalize(point);
  vec3 wrapped = point + wrappedEye;
  vec3 normal = safeNormalize(smoothNormal) * (gl_FrontFacing ? 1.0 : -1.0);
  ${body}
}`;

/** Transparent liquids fade out before the distance at which their meshes are dropped. */
const FADE = /* glsl */ `
  gl_FragColor.a = clamp(opacity, 0.0, 1.0) * fadeOut(0.75, 0.97, length(point - focus) / ${LIQUID_DISTANCE.toFixed(1)});`;

const BODIES: Record<LiquidKind['surface'], string> = {
  // Still water is dark, and shows the sky at a glance. Running water is white with air, and reflects nothing.
  clear: /* glsl */ `
  float running = max(motion, fadeOut(0.8, 0.99, abs(normal.y)));
  float threads = 0.6 * streaks(wrapped, normal, 70.0) + 0.4 * streaks(wrapped * vec3(2.0, 4.0, 2.0), normal, 380.0);
  float froth = texture2D(patterns, wrapped.xz / 8.0 + phase(vec2(31.0, -23.0))).r;
  float churn = mix(0.1 + 0.5 * smoothstep(0.12, 0.6, depth), 0.85, motion);
  float foam = smoothstep(0.62 - 0.4 * churn, 0.85 - 0.2 * churn, threads) * running * (0.35 + 0.65 * churn);
  foam += 0.3 * smoothstep(0.5, 0.7, froth) * fadeOut(0.3, 1.1, inland) * (1.0 - running);
  float facing = abs(dot(normal, ray));
  vec3 waved = rippled(wrapped, normal, 0.8);
  vec3 bounce = reflect(ray, waved);
  float sheen = (0.04 + 0.9 * safePow(1.0 - abs(dot(waved, ray)), 3.0)) * (1.0 - 0.85 * running);
  vec3 sky = skyColour(vec3(bounce.x, abs(bounce.y), bounce.z)) * daylightAt(point);
  Lit lit = litAt(point, safeNormalize(waved + vec3(0.0, running, 0.0)), 0.16);
  // The share of the bed that the water hides, over the length of the ray in it.
  float hidden = 1.0 - exp(-0.55 * depth / (0.35 + 0.65 * facing));
  vec3 body = tint * mix(vec3(0.9, 0.95, 0.55), vec3(0.1, 0.2, 0.26), hidden) * lit.diffuse * max(1.0 + 3.0 * dot(waved - normal, ray), 0.3);
  // Light that the ripples gather on the bed shows through the shallows.
  body *= mix(causticsAt(point + ray * depth), vec3(1.0), max(0.4 + 0.55 * hidden, running));
  vec3 glint = min(0.02 * lit.specular, 3.0) * (1.0 - running);
  float opacity = 1.0 - (1.0 - mix(0.2, 0.94, hidden)) * (1.0 - sheen) * (1.0 - foam) + 0.3 * glint.g;
  vec3 light = mix(mix(body, sky * sky * 1.5, sheen / opacity), lit.diffuse * 1.1 + 0.6 * sky * sky + 0.03, min(1.25 * foam / opacity, 1.0));
  gl_FragColor = seenThroughWater(light + glint, point);
  // A fall frays at its outline, which hides its facets.
  opacity *= smoothstep(0.0, 0.6, inland + threads - 0.5) * mix(1.0, smoothstep(0.05, 0.75, facing + threads - 0.5), motion);
  if (!gl_FrontFacing) opacity *= 1.0 - 0.6 * running;
  // Seen from above, a lake that nears sea level gives way to the sea's surface.
  if (HAS_SURFACE && seaSurface.x < 0.0 && abs(point.y - seaSurface.x + 1.0) < 1.0) opacity *= drynessAt(point.xz);
  ${FADE}`,

  // From the water it mirrors the lit seabed, but for a window overhead on what is behind. From inside it is a dark pool.
  mirror: /* glsl */ `
  vec3 waved = rippled(wrapped, normal, 1.1);
  vec3 bounce = reflect(ray, waved);
  float glance = 1.0 - abs(dot(waved, ray));
  float image = texture2D(patterns, (wrapped.xz + 9.0 * bounce.xz / (0.45 + abs(bounce.y))) / 64.0).r;
  vec3 open = waterColour(bounce);
  vec3 bed = tint * vec3(0.4, 0.85, 1.0) * (0.2 + 1.1 * daylightAt(point)) * (0.3 + 1.4 * image);
  vec3 light = mix(1.3 * open * open + 0.02, bed, smoothstep(0.3, 0.62, abs(bounce.y) + 0.7 * (image - 0.5)));
  float glint = float(hasVehicle(0)) * safePow(dot(bounce, safeNormalize(lampPosition(0) - point)), 60.0);
  // The meniscus at the shore, and the skin of a bubble, catch the light.
  light += tint * (0.15 + 0.6 * daylightAt(point)) * (motion * 3.0 * glance * glance + 0.7 * fadeOut(0.2, 0.9, inland));
  if (!gl_FrontFacing) light = waterLevel * waterLevel * (0.4 + image) + 0.3 * bed * glance * glance;
  gl_FragColor = seenThroughWater(light + lampColour * (0.5 * glint + 0.15 * image * lampsAt(point)) + glowAt(point, normal) * 0.3, point);
  // What is left in a crevice is a film, and would otherwise read as a solid shard.
  float still = gl_FrontFacing ? mix(0.3, 0.95, smoothstep(0.24, 0.36, glance)) * mix(0.3, 1.0, smoothstep(0.0, 0.8, depth)) : 0.75;
  float opacity = mix(still * smoothstep(0.0, 0.4, inland), gl_FrontFacing ? 0.04 + 0.8 * glance * glance + 0.5 * glint : 0.0, motion);
  ${FADE}`,

  // A bank of mist with a skin: it thins away at the shore, where slow waves leave salt.
  murky: /* glsl */ `
  float swirl = texture2D(patterns, wrapped.xz / 64.0 + phase(vec2(3.0, 4.0))).r;
  float wisps = texture2D(patterns, (wrapped.xz + swirl * 7.0) / 32.0 + phase(vec2(-6.0, 8.0))).r;
  if (!IS_LEAN) wisps = mix(wisps, streaks(wrapped, normal, 25.0), max(motion, fadeOut(0.6, 0.95, abs(normal.y))));
  vec3 waved = IS_LEAN ? normal : rippled(wrapped, normal, 0.45);
  float glance = 1.0 - abs(dot(waved, ray));
  float shore = inland + 0.9 * (wisps - 0.5);
  float lapping = 0.5 + 0.5 * sin(shore * 7.0 + TURN * phase(110.0));
  float scum = min(1.0, fadeOut(0.5, 2.4, shore) * (0.4 + 0.45 * lapping * lapping) + 0.3 * smoothstep(0.45, 0.85, wisps) + 0.4 * motion * wisps);
  vec3 albedo = mix(tint * mix(vec3(1.2, 1.7, 2.0), vec3(0.15, 0.55, 0.95), min(depth * 0.3, 1.0)) * (0.5 + swirl), safeSqrt(tint) * 1.3, scum);
  vec3 sheen = waterColour(reflect(ray, waved));
  // Light scatters within it, so it shows neither caustics nor a shaded side.
  vec3 scattered = (sunColour * 0.6 + ambientColour) * daylightAt(point) + lampColour * lampsAt(point) * 0.4 + 0.4 * haze.y;
  vec3 light = albedo * (scattered + glowAt(point, normal)) * (1.0 + 2.5 * dot(waved - normal, ray)) + sheen * sheen * 1.5 * safePow(glance, 4.0);
  gl_FragColor = seenThroughWater(light, point);
  float opacity = gl_FrontFacing ? 0.97 - 0.5 * exp(-depth / (1.1 - glance)) : 0.45 - 0.35 * motion;
  opacity *= smoothstep(0.1, 1.2, shore) * (1.0 - motion * smoothstep(0.3, 1.2, glance + 0.8 - wisps * 1.2));
  ${FADE}`,

  // Plates of crust drift on the lava, and close up as it cools.
  molten: /* glsl */ `
  // One slanted projection serves top and sides, so the plates run on over the rim.
  vec2 place = wrapped.xz + wrapped.y * vec2(0.375, -0.3125);
  vec4 broad = texture2D(patterns, place / 32.0 + phase(vec2(3.0, 2.0)));
  vec4 plates = texture2D(patterns, (place + broad.r * 2.0) / 16.0 + phase(vec2(-4.0, 5.0)));
  vec4 clinker = IS_LEAN ? vec4(0.5, 0.0, 0.5, 0.5) : texture2D(patterns, (place + plates.r) / 4.0 + phase(vec2(-16.0, 20.0)));
  float fresh = 1.0 - chill * (1.0 - motion);
  // The sea chills a standing rim first.
  float rim = (1.0 - motion) * fadeOut(0.0, 1.2, inland + 1.5 * (plates.r - 0.5));
  float heat = plates.g * (0.45 + 0.5 * fresh) + 0.3 * clinker.g + 0.3 * (clinker.r - 0.55) + (broad.r + plates.r - 1.0) * 0.6 + 0.42 * fresh * fresh - 0.1 - 0.3 * rim;
  heat = mix(heat, 0.15 + streaks(wrapped, normal, 12.0), 0.8 * motion);
  float molten = smoothstep(0.15, 0.95, heat);
  vec2 slope = 1.5 * (plates.ba - 0.5) + 2.5 * (clinker.ba - 0.5);
  vec3 crust = shaded(vec3(0.036, 0.03, 0.032) * (0.4 + plates.r) * (0.2 + 1.6 * clinker.r), 0.5, point, safeNormalize(normal - vec3(slope.x, 0.0, slope.y)));
  // The hottest cracks go well above white, so that they bloom.
  vec3 glow = tint * (molten * molten * 4.5 + molten * 0.5 + 0.02 * fresh * (1.0 - rim)) + safeSqrt(tint) * vec3(1.0, 1.0, 0.5) * 2.5 * safePow(molten, 6.0) * fresh;
  gl_FragColor = seenGlowing(crust, glow, point);`,
};

/** A two-sided material. */
export function createLiquidMaterial(water: Water, kind: LiquidKind): Material {
  const material = water.createMaterial(kind.name, {
    vertex,
    fragment: fragmentAround(BODIES[kind.surface]),
    attributes: ['position', 'normal', 'traits', 'cover'],
    uniforms: ['tint'],
    blended: kind.surface !== 'molten',
    castsShadows: false,
    hasSmallTriangles: true,
  });
  material.sideOrientation = Material.CounterClockWiseSideOrientation;
  material.backFaceCulling = false;
  return material.setVector3('tint', linearColour(kind.colour));
}
