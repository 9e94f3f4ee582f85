// The light that falls on a surface. Our own shaders call `litAt`. A Babylon material works out the sun and the lamps
// by its own model, and takes from here what the water does to each, and all the light that has no one source.
import { eachVehicle } from './headlights.js';

export const LIGHTING_GLSL = /* glsl */ `
/** The share of daylight that reaches a point. A roof over the focus darkens what is near it. */
float daylightAt(vec3 point) {
  float occlusion = daylight.z * fadeOut(18.0, 60.0, length(point - focus));
  return exp(min(0.0, (daylight.x + point.y) * daylight.y)) * (1.0 - 0.85 * occlusion);
}

/** From 0 in full daylight down to where none is left. Far beyond that limit blue's share would overflow. */
float sunkAt(vec3 point) {
  return clamp((daylight.x + point.y) * daylight.y, -80.0, 0.0);
}

/** The share of each colour of daylight that reaches a point. Red is absorbed first. */
vec3 daylightTintAt(vec3 point) {
  return exp(sunkAt(point) * vec3(1.0, 0.1, -0.15)) * daylightAt(point);
}

/** The share of the sun that a hull hides from a point: a soft disc. */
float hullShadowAt(int n, vec3 point) {
  vec3 toHull = hullPosition(n) - point;
  float height = dot(toHull, sunDirection);
  float offAxis = length(toHull - sunDirection * height);
  return 0.95 * fadeOut(0.8, 1.8 + abs(height) * 0.06, offAxis) * smoothstep(1.3, 1.9, height) * fadeOut(8.0, 60.0, height);
}

float glowFrom(vec4 glow, vec3 point, vec3 normal) {
  // Lifted clear of the pool, so that it lights the ground around.
  vec3 offset = glow.xyz + vec3(0.0, 2.5, 0.0) - point;
  float squared = dot(offset, offset) + 1.0;
  float spread = 12.0 + glow.w * 0.5;
  return glow.w * max(0.3 + 0.7 * dot(normal, offset) * safeInverseSqrt(squared), 0.0) / (spread + squared * (1.0 + squared * 0.004));
}

/** Linear light from lava pools. */
vec3 glowAt(vec3 point, vec3 normal) {
  if (glowA.w == 0.0) return vec3(0.0);
  if (IS_LEAN) return glowColour * 6.0 * glowFrom(glowA, point, normal);
  return glowColour * 6.0 * (glowFrom(glowA, point, normal) + glowFrom(glowB, point, normal)
    + glowFrom(glowC, point, normal) + glowFrom(glowD, point, normal));
}

/** Where the sunbeam through a point crosses a level plane. It is the sun's first slant, so that the patterns repeat. */
vec2 underSun(vec3 point) {
  vec3 wrapped = point + wrappedEye;
  return wrapped.xz - wrapped.y * vec2(0.625, -0.125);
}

/** How much of the waves' pattern shows at a point. From afar it would show how it repeats, and depth blurs it. */
float causticsShownAt(vec3 point, vec3 normal) {
  float isDry = max(drynessTo(point), seaSurface.y * smoothstep(-1.0, 0.0, point.y - seaSurface.x));
  return causticStrength * smoothstep(0.0, 0.8, normal.y) * fadeOut(60.0, 180.0, length(point)) * (1.0 - isDry) * exp(2.5 * sunkAt(point));
}

/** How the waves gather the sun on a point, about a mean of 1. Each colour bends by a little more. */
vec3 causticsAt(vec3 point) {
  if (IS_LEAN) return vec3(1.0);
  vec2 place = underSun(point);
  // A slow warp and a broad swell of brightness hide the tile.
  vec4 broad = texture2D(patterns, place / 128.0 + phase(vec2(4.0, 3.0)));
  place = place * (48.0 / 1024.0) + 0.12 * broad.r;
  const vec2 FRINGE = vec2(0.0008, 0.0005);
  vec3 web = 4.0 * vec3(texture2D(waves, place + FRINGE).r, texture2D(waves, place).r, texture2D(waves, place - FRINGE).r);
  return mix(vec3(1.0), web, 0.25 + 0.9 * broad.r);
}

/** What depth, waves and shadows leave of the sun's light. */
vec3 sunShareAt(vec3 point, vec3 normal) {
  float lit = sunlitAt(point, normal);
  if (shadowsDrawn.y == 0.0) ${eachVehicle('lit *= 1.0 - hullShadowAt(n, point);')}
  vec3 gathered = mix(vec3(1.0), causticsAt(point), causticsShownAt(point, normal));
  // Daylight gives way to the glow of lava, or pale sand would only turn whiter.
  return daylightTintAt(point) * lit * gathered / (1.0 + glowAt(point, normal).r);
}

/** Red is absorbed first. */
vec3 lampTintAt(int n, vec3 point) {
  return exp(-distance(point, lampPosition(n)) * vec3(0.02, 0.006, 0.0));
}

/** What the shape of its beams, the water and shadows leave of a vehicle's lamplight. */
vec3 lampShareAt(int n, vec3 point, vec3 normal) {
  float strength = lampAt(n, point);
  return strength > 0.0 ? lampTintAt(n, point) * strength * lamplitAt(n, point, normal) : vec3(0.0);
}

/** The cool glow of a vehicle's portholes, which gives tunnel walls their shape. With its lamps out, the eye makes more of it. */
vec3 portholeLightAt(int n, vec3 point, vec3 normal) {
  vec3 toHull = hullPosition(n) - point;
  float facing = max(0.35 + 0.9 * dot(normal, safeNormalize(toHull)), 0.0);
  float adapted = haze.y * max(1.0 - lampBrightness(n), 0.0);
  return vec3(0.05, 0.2, 0.34) * (max(0.6 * daylight.z, 0.9 * adapted) * facing + 0.1) / (1.0 + dot(toHull, toHull) * (0.008 - 0.005 * adapted));
}

/** Linear light from all around: the sky, the water, portholes and lava. */
vec3 ambientAt(vec3 point, vec3 normal) {
  vec3 glow = glowAt(point, normal);
  // The seabed gives back some of the sun, warmer than the water above.
  vec3 around = ambientColour * vec3(0.9, 0.88, 1.3) * (0.66 + 0.34 * normal.y) + sunColour * 0.035 * (1.0 - normal.y) * (1.0 - daylight.z);
  vec3 light = around * daylightTintAt(point) / (1.0 + glow.r) + 0.6 * glow;
  // In the dark, the water's own faint colour still gives rock a shape.
  light += (mix(waterBelow, waterAbove, 0.5 + 0.5 * normal.y) + waterLevel) * ((0.2 + 0.12 * dot(normal, sunDirection)) * haze.y);
  ${eachVehicle('light += portholeLightAt(n, point, normal);')}
  return light;
}

/** A faint light from the eye, which keeps the shapes of things readable in the dark. Rock goes without. */
float fillAt(vec3 point, vec3 normal) {
  return (0.05 + 0.2 * abs(dot(normal, safeNormalize(point)))) * (0.45 + 0.55 * haze.y);
}

/** Linear light on a surface: what its colour multiplies, and what a mirror of its roughness would send to the eye. */
struct Lit { vec3 diffuse; vec3 specular; };

/** Water scatters light, so each source wraps a little round what it shines on. */
void gather(inout Lit lit, vec3 colour, vec3 toLight, vec3 point, vec3 normal, float roughness) {
  float facing = dot(normal, toLight);
  lit.diffuse += colour * max(0.15 + 0.85 * facing, 0.0);
  if (IS_LEAN) return;
  // The GGX distribution, under Kelemen's visibility term.
  vec3 between = safeNormalize(toLight - safeNormalize(point));
  float width = max(roughness * roughness, 0.02);
  float aligned = dot(normal, between);
  float lobe = width / (aligned * aligned * (width * width - 1.0) + 1.0001);
  float spread = dot(toLight, between);
  lit.specular += colour * (max(facing, 0.0) * 0.25 * lobe * lobe / max(spread * spread, 0.1));
}

/** Point and spot lights. A Babylon material skips those that it has already worked out. */
void gatherAdded(inout Lit lit, vec3 point, vec3 normal, float roughness, bool skipsBabylons) {
  for (int n = 0; float(n) < haze.w; n++) {
    vec4 place = addedLights[4 * n];
    vec4 colour = addedLights[4 * n + 1];
    vec4 cone = addedLights[4 * n + 2];
    vec4 rules = addedLights[4 * n + 3];
    vec3 offset = place.xyz - point;
    vec3 toLight = safeNormalize(offset);
    float left = max(1.0 - length(offset) / place.w, 0.0);
    float strength = rules.x > 0.5 ? min(4.0 * left, 1.0) / (0.5 * TURN * dot(offset, offset) + 0.01) : left * mix(left, 1.0, rules.y);
    strength *= smoothstep(cone.w, colour.w, -dot(toLight, cone.xyz));
    gather(lit, colour.rgb * strength * (skipsBabylons ? 1.0 - rules.y : 1.0), toLight, point, normal, roughness);
  }
}

/** The outer normal is the one without its bumps, by which shadows and caustics fall. */
Lit litAt(vec3 point, vec3 normal, vec3 outer, float roughness) {
  Lit lit = Lit(ambientAt(point, normal), vec3(0.0));
  gather(lit, sunColour * sunShareAt(point, outer), sunDirection, point, normal, roughness);
  ${eachVehicle('gather(lit, lampColour * lampShareAt(n, point, outer), safeNormalize(lampPosition(n) - point), point, normal, roughness);')}
  gatherAdded(lit, point, normal, roughness, false);
  if (IS_LEAN || !hasVehicle(0)) return lit;
  // Wet walls beside the beams still mirror the nearest portholes.
  Lit portholes = Lit(vec3(0.0), vec3(0.0));
  gather(portholes, 2.0 * portholeLightAt(0, point, normal), safeNormalize(hullPosition(0) - point), point, normal, roughness);
  lit.specular += portholes.specular;
  return lit;
}
Lit litAt(vec3 point, vec3 normal, float roughness) { return litAt(point, normal, normal, roughness); }

/** Linear light falling on a matt surface. */
vec3 lightAt(vec3 point, vec3 normal) {
  return litAt(point, normal, 1.0).diffuse;
}

/** Linear light that a mirror shows along a unit ray: open water, blurred by roughness into the light all around. */
vec3 surroundingsAt(vec3 point, vec3 ray, float roughness) {
  vec3 open = waterColour(ray);
  return mix(1.5 * open * open + 0.3 * fillAt(point, ray), ambientAt(point, ray) + fillAt(point, ray), roughness);
}

/** Linear light that leaves a thing that is not metal. Roughness is from 0, a mirror, to 1. */
vec3 shaded(vec3 albedo, float roughness, vec3 point, vec3 normal) {
  Lit lit = litAt(point, normal, roughness);
  vec3 light = albedo * (lit.diffuse + fillAt(point, normal));
  if (IS_LEAN) return light;
  vec3 ray = safeNormalize(point);
  float fresnel = 0.04 + 0.6 * (1.0 - roughness) * safePow(1.0 - abs(dot(normal, ray)), 4.0);
  return light + 0.05 * lit.specular + fresnel * surroundingsAt(point, reflect(ray, normal), roughness);
}
`;
