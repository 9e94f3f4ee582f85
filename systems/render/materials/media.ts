// What lies between the eye and a point besides open water: the sky, the sea's surface, a liquid, the glow of lava.
// The surface is no mesh. Each shader finds where its ray crosses that plane, so it has no edge and needs no sorting.

export const MEDIA_GLSL = /* glsl */ `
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

/**
 * 0 at the eye and 1 at the visibility. It starts at a rate that the haze alone sets and then slows, so that near water
 * looks the same at any view distance, and a longer view adds silhouettes.
 */
float murkAt(float wet) {
  float share = min(wet * fogScale, 1.0);
  return share / (share + haze.x * (1.0 - share));
}

/** The share of a colour that is lost at a range, of which some metres are water. All is lost at the visibility. */
float fogAt(float range, float wet) {
  float far = murkAt(wet);
  return mix(1.0 - exp(-2.6 * far * (0.16 + far) - 0.1 * daylight.z), 1.0, smoothstep(0.7, 1.0, range * fogScale));
}

/** The slope of waves and ripples, about 0. They are one tile at two sizes, and repeat every 64 m. The blur is in octaves. */
vec2 waveSlope(vec2 place, float blur) {
  if (IS_LEAN) return 1.4 * (textureLod(patterns, place / 64.0 + phase(vec2(16.0, 7.0)), 2.5).ba - 0.5);
  vec2 chop = textureLod(waves, place.yx / 32.0, blur).bg - 0.5;
  vec2 ripples = textureLod(waves, place * (7.0 / 64.0) + 0.1 * chop + phase(vec2(30.0, 17.0)), blur + 2.0).gb - 0.5;
  return 0.55 * chop + 0.35 * ripples;
}
vec2 waveSlope(vec2 place) { return waveSlope(place, 0.0); }

/** Screen colour of the sky along a unit ray, and of the distant sea below the horizon. */
vec3 skyColour(vec3 ray) {
  const vec3 HAZE = vec3(0.78, 0.88, 0.94);
  if (ray.y < 0.0) return mix(HAZE, mix(waterLevel, vec3(0.3, 0.55, 0.75), 0.5), 1.0 - exp(14.0 * ray.y));
  vec3 colour = mix(vec3(0.24, 0.5, 0.88), HAZE, exp(-4.0 * ray.y));
  if (IS_LEAN) return colour;
  float cloud = textureLod(patterns, ray.xz / (ray.y + 0.15) * 0.13 + phase(vec2(2.0, 1.0)), 0.0).r;
  colour = mix(colour, vec3(0.98), smoothstep(0.52, 0.75, cloud) * smoothstep(0.02, 0.25, ray.y));
  float sun = dot(ray, sunDirection);
  return colour + vec3(1.0, 0.9, 0.7) * (0.25 * safePow(sun, 24.0) + safePow(sun, 900.0));
}

/** Metres of a ray that lie in the liquid around the eye, taken as a level layer some 30 m across. */
float immersedLength(vec3 ray, float range) {
  return min(min(range, 30.0), abs(ray.y > 0.0 ? mediumSpan.y : mediumSpan.x) / max(abs(ray.y), 1e-4));
}

/** Metres of a ray that lie in the sea. */
float wetLength(vec3 ray, float range) {
  if (mediumSpan.z > 0.0) return range - immersedLength(ray, range);
  if (!HAS_SURFACE) return range;
  float nearSide = ray.y * seaSurface.x > 0.0 ? min(range, seaSurface.x / ray.y) : range;
  return seaSurface.x > 0.0 ? nearSide : range - nearSide;
}

vec3 throughSea(vec3 colour, vec3 ray, float range, float wet) {
  return mix(colour, waterColour(ray), fogAt(range, wet));
}

vec3 throughSky(vec3 colour, vec3 ray, float range) {
  return mix(colour, skyColour(ray), fogAt(range, range * 0.25));
}

/** In a dry place. The haze has the sky's colour where the ray leads out to it. */
vec3 throughAir(vec3 colour, vec3 ray, float range) {
  vec3 enclosed = throughSea(colour, ray, range, range * 0.25);
  if (!HAS_SURFACE) return enclosed;
  return mix(enclosed, throughSky(colour, ray, range), seaSurface.x < 0.0 ? 1.0 : drynessCrossed(ray * range));
}

/** What the fog along a ray shows of itself, and the share that is left of what lies behind. The surface is a flat sheet. */
vec4 leanVeil(vec3 ray, float range, float wet) {
  float crossing = HAS_SURFACE && ray.y * seaSurface.x > 0.0 ? min(seaSurface.x / ray.y, range) : range;
  vec4 sheet = vec4(mix(waterAbove, vec3(0.8, 0.9, 1.0), ray.y * ray.y * 0.6), 0.0);
  vec3 open = waterColour(ray);
  float thickness = min(wet, crossing);
  if (!IS_ALL_WET && HAS_SURFACE && seaSurface.x < 0.0) {
    sheet = mix(vec4(0.0, 0.0, 0.0, 1.0), vec4(waterLevel, 0.0), fogAt(range, 14.0 + wet * 3.0));
    open = skyColour(ray);
    thickness = 0.25 * crossing;
  }
  return mix(crossing < range ? sheet : vec4(0.0, 0.0, 0.0, 1.0), vec4(open, 0.0), fogAt(crossing, thickness));
}

/** What is left of a screen colour that lies some way along a ray. */
vec3 fogged(vec3 colour, vec3 ray, float range, float wet) {
  if (IS_LEAN) {
    vec4 veil = leanVeil(ray, range, wet);
    return veil.rgb + veil.a * colour;
  }
  if (!HAS_SURFACE) return throughSea(colour, ray, range, wet);
  bool isAboveSea = seaSurface.x < 0.0;
  float crossing = ray.y * seaSurface.x > 0.0 ? seaSurface.x / ray.y : range;
  if (crossing >= range) return isAboveSea ? throughSky(colour, ray, range) : throughSea(colour, ray, range, wet);

  // The swell lifts the place where the ray meets the surface, so that crests hide the troughs behind them.
  vec2 place = wrappedEye.xz + ray.xz * crossing;
  vec2 reach = ray.xz * sign(ray.y) / (abs(ray.y) + 0.12) * min(abs(seaSurface.x), 2.4);
  place += reach * (textureLod(waves, (place + reach * (textureLod(waves, place / 128.0, 1.0).a - 0.5)) / 128.0, 1.0).a - 0.5);
  float blur = safeLog2(crossing * 0.02 * safeInverseSqrt(abs(ray.y)));
  vec2 swell = textureLod(waves, place / 128.0, blur - 2.0).gb - 0.5;
  vec2 slope = (0.5 * swell + waveSlope(place + 2.0 * swell, blur)) / (1.0 + 0.004 * crossing);
  vec3 normal = safeNormalize(vec3(-slope.x, 1.0, -slope.y));
  if (isAboveSea) {
    vec3 bounce = reflect(ray, normal);
    bounce.y = abs(bounce.y);
    // Light comes through the faces of waves that lean away from the eye.
    vec3 below = throughSea(colour, ray, range, 14.0 + wet * 3.0) * (1.0 + 0.9 * dot(slope, ray.xz));
    // The shallows fade with the rest at the visibility, so that the last chunk does not show.
    float foam = fadeOut(0.05, 0.45, -wet * ray.y + slope.x * 1.2) * fadeOut(0.5, 0.9, range * fogScale);
    vec3 surface = mix(below, skyColour(bounce), 0.03 + 0.85 * safePow(1.0 - abs(dot(ray, normal)), 4.0));
    surface += vec3(1.0, 0.92, 0.75) * 1.6 * safePow(dot(bounce, sunDirection), 260.0);
    return throughSky(mix(surface, vec3(0.95), 0.7 * foam), ray, crossing);
  }
  // Snell's window: the whole sky shows within 49 degrees of a wave's normal, and beyond that the surface is a mirror.
  vec3 outward = refract(ray, -normal, 1.333);
  float clear = smoothstep(0.0, 0.42, dot(outward, normal));
  outward = safeNormalize(vec3(outward.x, abs(outward.y) + 1e-3, outward.z));
  vec3 sky = throughSky(colour, outward, range) * vec3(0.85, 1.1, 1.0) + 0.09;
  // The sun is placed by the ray in the water, where its light is aimed.
  float sun = dot(safeNormalize(ray + vec3(slope.x, 0.0, slope.y) * 0.55), sunDirection);
  sky += vec3(1.0, 0.95, 0.8) * (0.16 * safePow(sun, 16.0) + 1.3 * safePow(sun, 700.0));
  // A wave that leans toward the eye mirrors the sunlit bed; one that leans away, the open water.
  float dip = -reflect(ray, normal).y - 0.6 * ray.y;
  vec3 mirrored = mix(mix(waterLevel, waterBelow, 0.1 + 0.55 * ray.y), waterAbove, smoothstep(-0.15, 0.85, dip) * 0.7);
  return throughSea(mix(mirrored, sky, clear), ray, crossing, crossing * (0.8 + 0.012 * seaSurface.x));
}

float haloFrom(vec4 glow, vec3 ray, float range) {
  float nearest = clamp(dot(glow.xyz, ray), 0.0, range);
  vec3 gap = glow.xyz - ray * nearest;
  float spread = 12.0 + glow.w * 0.8;
  float falloff = spread / (spread + dot(gap, gap));
  return glow.w / spread * falloff * falloff * fadeOut(0.3, 0.9, nearest * fogScale);
}

/** As leanVeil, for the liquid around the eye. */
vec4 liquidVeil(vec3 ray, float range) {
  return mix(vec4(medium.rgb * (1.0 + 0.4 * ray.y), 0.0), vec4(0.0, 0.0, 0.0, 1.0), exp(-medium.w * (1.5 + immersedLength(ray, range))));
}

/** Adds the water that lava pools light up, then the liquid around the eye. */
vec3 immersed(vec3 colour, vec3 ray, float range) {
  if (!IS_LEAN && glowA.w > 0.0) {
    float halo = haloFrom(glowA, ray, range) + haloFrom(glowB, ray, range) + haloFrom(glowC, ray, range) + haloFrom(glowD, ray, range);
    colour = mix(colour, safeSqrt(glowColour), 0.36 * (1.0 - exp(-halo)));
  }
  vec4 veil = liquidVeil(ray, range);
  return veil.rgb + veil.a * colour;
}
`;
