import { Material } from '@babylonjs/core/Materials/material.js';
import type { LiquidKind } from '../../../src/liquid/kinds.js';
import { linearColour, type Water } from '../../render/materials/water.js';
import { LIQUID_DISTANCE } from '../mesh-liquids.js';

const vertex = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
attribute vec3 traits;
varying vec3 point;
centroid varying vec3 smoothNormal;
centroid varying vec3 state;

void main() {
  point = (world * vec4(position, 1.0)).xyz;
  // Streams sway, which hides the columns that they fall in.
  vec3 wrapped = point + wrappedEye;
  point.xz += 0.22 * traits.y * sinTurns((wrapped.y * vec2(200.0, 290.0) + wrapped.zx * 128.0) / 1024.0 + phase(vec2(1300.0, 1700.0)));
  smoothNormal = normal;
  state = traits;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

/** Each body sets `gl_FragColor`. `normal` faces the eye. */
const fragmentAround = (body: string) => /* glsl */ `
uniform vec3 tint;
varying vec3 point;
centroid varying vec3 smoothNormal;
centroid varying vec3 state;
#define chill state.x
#define motion state.y
#define depth state.z

/** The pattern, laid level on pools and drawn out into running streaks on falls. */
vec4 flowing(vec3 wrapped, vec3 normal, float metres, vec2 drift) {
  vec4 level = texture2D(patterns, wrapped.xz / metres + phase(drift));
  vec4 steep = texture2D(patterns, vec2(wrapped.x + wrapped.z, wrapped.y) * 2.0 / metres + phase(vec2(0.0, drift.y * 6.0)));
  return mix(steep, level, smoothstep(0.25, 0.5, abs(normal.y)) * (1.0 - motion));
}

void main() {
  vec3 ray = safeNormalize(point);
  vec3 wrapped = point + wrappedEye;
  vec3 normal = safeNormalize(smoothNormal) * (gl_FrontFacing ? 1.0 : -1.0);
  ${body}
}`;

/** Transparent liquids fade out before the distance at which their meshes are dropped. */
const FADE = /* glsl */ `
  gl_FragColor.a = opacity * fadeOut(0.75, 0.97, length(point - focus) / ${LIQUID_DISTANCE.toFixed(1)});`;

const rippled = (strength: string) => /* glsl */ `
  vec2 onWaves = wrapped.xz + wrapped.y * 0.5;
  // Ripples on moving liquid run at 4 m a second along each axis. The waves repeat every 64 m.
  vec2 slope = mix(waveSlope(onWaves), waveSlope(onWaves + 64.0 * phase(64.0)), motion);
  normal = safeNormalize(normal + vec3(slope.x, 0.0, slope.y) * ${strength});
  float glance = 1.0 - abs(dot(normal, ray));
  vec3 bounce = reflect(ray, normal);`;

const BODIES: Record<LiquidKind['surface'], string> = {
  clear: /* glsl */ `
  float foam = smoothstep(0.4, 0.7, flowing(wrapped, normal, 8.0, vec2(20.0, 50.0)).r) * max(motion, 0.8 * fadeOut(0.75, 0.98, abs(normal.y)));
  ${rippled('0.3')}
  float sheen = 0.06 + 0.8 * safePow(glance, 4.0);
  vec3 sky = skyColour(vec3(bounce.x, abs(bounce.y), bounce.z)) * daylightAt(point);
  vec3 light = lightAt(point, normal);
  vec3 body = mix(tint * mix(1.0, 0.4, min(depth * 0.3, 1.0)) * light, sky * sky * 1.5, sheen);
  gl_FragColor = seenThroughWater(mix(body, lightAt(point, vec3(0.0, 1.0, 0.0)) * 1.3, foam), point);
  float opacity = max(mix(0.85 - 0.45 * exp(-depth), 1.0, sheen), foam);
  // Seen from above, a lake that nears sea level gives way to the sea's surface.
  if (HAS_SURFACE && seaSurface.x < 0.0 && abs(point.y - seaSurface.x + 1.0) < 1.0) opacity *= drynessAt(point.xz);
  ${FADE}`,

  // From the water it is quicksilver, which mirrors the lit seabed in bands; from inside it is a dark pool.
  mirror: /* glsl */ `
  ${rippled('0.5')}
  vec2 image = texture2D(patterns, bounce.xz / (0.7 + abs(bounce.y)) * 0.22 + wrapped.xz / 64.0).rg;
  float bands = smoothstep(0.32, 0.66, image.r);
  float threads = fadeOut(0.0, 0.035, abs(image.r - 0.44));
  float glint = float(hasVehicle(0)) * safePow(dot(bounce, safeNormalize(lampPosition(0) - point)), 24.0) + 0.3 * threads * lampsAt(point);
  vec3 sheen = tint * mix(vec3(0.08, 0.55, 1.1), vec3(0.6, 1.0, 1.2), bands * bands);
  vec3 silver = sheen * (0.1 + 3.2 * bands * bands * (0.4 + glance)) + tint * (1.6 * threads + 0.6 * image.g * image.g);
  // The meniscus at the shore, and the skin of a bubble, catch the light.
  silver += tint * motion * 2.0 * glance * glance + sheen * 1.5 * fadeOut(0.0, 0.35, depth + 0.8 * (0.5 - image.r));
  if (!gl_FrontFacing) silver = waterLevel * waterLevel * (0.5 + bands) + sheen * (0.3 * bands + threads) * glance * glance;
  gl_FragColor = seenThroughWater(silver * (0.7 + 0.3 * daylightAt(point)) + lampColour * glint + glowAt(point, normal) * 0.3, point);
  // What is left in a crevice is a film, and would otherwise read as a solid shard.
  float opacity = mix(gl_FrontFacing ? mix(0.2 + 0.5 * threads, 0.94, smoothstep(0.0, 0.8, depth)) : 0.75, gl_FrontFacing ? 0.04 + 0.8 * glance * glance + 0.5 * glint : 0.0, motion);
  ${FADE}`,

  murky: /* glsl */ `
  float swirl = flowing(wrapped, normal, 64.0, vec2(3.0, 4.0)).r;
  float wisps = flowing(wrapped + swirl * 14.0, normal, 32.0, vec2(-6.0, 8.0)).r;
  ${rippled('0.14')}
  // Slow waves run in to the shore, where they leave salt.
  float lapping = 0.5 + 0.5 * sin(depth * 7.0 + wisps * 9.0 + TURN * phase(110.0));
  float shore = fadeOut(0.0, 0.5, depth + 0.6 * (0.5 - wisps)) + 0.45 * lapping * lapping * fadeOut(0.3, 2.2, depth);
  float scum = min(1.0, 0.8 * shore + 0.3 * smoothstep(0.5, 0.75, wisps) + 0.3 * fadeOut(0.0, 0.04, abs(wisps - 0.55)));
  vec3 albedo = mix(tint * mix(vec3(1.5, 2.2, 2.6), vec3(0.15, 0.6, 1.1), min(depth * 0.3, 1.0)) * (0.3 + 1.4 * swirl), safeSqrt(tint) * 1.4, scum + motion * wisps * 0.5);
  vec3 sheen = waterColour(bounce);
  // Light scatters within it, so it shows neither caustics nor a shaded side.
  vec3 scattered = (sunColour * 0.6 + ambientColour) * daylightAt(point) + lampColour * lampsAt(point) * 0.4 + 0.4 * haze.y;
  vec3 light = albedo * (scattered + glowAt(point, normal)) + sheen * sheen * 0.6 * safePow(glance, 4.0);
  gl_FragColor = seenThroughWater(light, point);
  float opacity = gl_FrontFacing ? 0.97 - 0.45 * exp(-depth / (1.1 - glance)) : 0.45 - 0.35 * motion;
  opacity *= 1.0 - motion * smoothstep(0.3, 1.2, glance + 0.8 - wisps * 1.2);
  ${FADE}`,

  // Plates of crust drift on the lava, and close up as it cools.
  molten: /* glsl */ `
  // One slanted projection serves top and sides, so the plates run on over the rim.
  vec2 place = wrapped.xz + wrapped.y * vec2(0.75, -0.625);
  vec4 broad = texture2D(patterns, place / 32.0 + phase(vec2(3.0, 2.0)));
  vec4 plates = mix(texture2D(patterns, (place + broad.r * 2.0) / 16.0 + phase(vec2(-4.0, 5.0))), flowing(wrapped, normal, 16.0, vec2(-4.0, 5.0)), motion);
  float fresh = 1.0 - chill * (1.0 - motion);
  // The sea chills a standing rim first. Its ragged crust hides the corners of the cells.
  float rim = (1.0 - motion) * max(fadeOut(0.35, 0.95, normal.y + plates.r - 0.5), fadeOut(0.0, 0.45, depth + 1.2 * (0.5 - plates.r)));
  float heat = plates.g * (0.45 + 0.5 * fresh) + (broad.r + plates.r - 1.0) * 0.6 + 0.4 * fresh * fresh - 0.08 + 0.25 * motion - 0.5 * rim;
  float molten = smoothstep(0.15, 0.9, heat);
  vec3 crust = vec3(0.035, 0.028, 0.03) * (0.4 + plates.r) * lightAt(point, safeNormalize(normal - vec3(plates.b - 0.5, 0.0, plates.a - 0.5)));
  vec3 glow = tint * (molten * 2.6 + 0.04 * fresh * (1.0 - rim)) + safeSqrt(tint) * vec3(1.0, 1.0, 0.5) * 2.2 * safePow(molten, 5.0) * fresh;
  gl_FragColor = seenThroughWater(crust + glow, point);
  // Its own light carries further through the fog than daylight off rock does.
  vec3 unfogged = toneMapped(crust + glow);
  gl_FragColor.rgb = mix(gl_FragColor.rgb, unfogged, (0.3 + 0.6 * molten) * fadeOut(0.1, 0.9, length(point) * fogScale) * exp(-medium.w * length(point)));`,
};

/** A two-sided material. */
export function createLiquidMaterial(water: Water, kind: LiquidKind): Material {
  const material = water.createMaterial(kind.name, {
    vertex,
    fragment: fragmentAround(BODIES[kind.surface]),
    attributes: ['position', 'normal', 'traits'],
    uniforms: ['tint'],
    blended: kind.surface !== 'molten',
  });
  material.sideOrientation = Material.CounterClockWiseSideOrientation;
  material.backFaceCulling = false;
  return material.setVector3('tint', linearColour(kind.colour));
}
