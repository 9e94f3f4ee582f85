import { eachVehicle, LAMP_PLACE } from '../materials/headlights.js';

export const BEAM_GLSL = /* glsl */ `
/**
 * The water that one lamp lights along a ray. Light that falls with the square of distance sums to the angle that the
 * lit stretch spans at the lamp, over the ray's distance from it, so nothing is marched.
 */
float beamFrom(int n, float side, vec3 ray, float range, float noise) {
  vec3 lamp = lampPosition(n) + lampSide(n) * (side * ${LAMP_PLACE.across});
  vec3 axis = lampDirection(n) * beams.x + lampSide(n) * (side * beams.y);
  float abreast = dot(lamp, ray);
  vec3 gap = ray * abreast - lamp;
  float miss = length(gap) + 1e-4;
  // In the plane of the lamp and the ray: the beam's axis, and the ray's two ends.
  vec2 toward = vec2(dot(gap, axis) / miss, dot(ray, axis));
  float aim = length(toward) + 1e-4;
  vec2 ends = vec2(0.0, range) - abreast;
  vec2 halfTurns = (ends * toward.x - miss * toward.y) / (aim * safeSqrt(miss * miss + ends * ends) + miss * toward.x + ends * toward.y + 1e-4);
  float within = max(aim - beams.z, 0.0) / (1.0 - beams.z);
  float spread = safeSqrt(within * (1.0 - beams.z) * 0.5 + 1e-5);
  vec2 lit = smoothstep(-1.0, 1.0, halfTurns / spread);
  float glow = max(lit.y - lit.x, 0.0) * within * within * (3.4 - 2.2 * within) / (0.55 + miss * (0.3 + 0.04 * miss));
  if (glow <= 0.0) return 0.0;

  // A few places on the lit stretch, evenly spread in angle, say how much of it the lamp can see.
  vec2 span = clamp(halfTurns, -spread, spread);
  float seen = 0.0;
  for (float tap = 0.0; tap < 4.0; tap++) {
    float halfTurn = mix(span.x, span.y, (tap + noise) / 4.0);
    vec2 heading = mat2(toward.x, toward.y, -toward.y, toward.x) * vec2(1.0 - halfTurn * halfTurn, 2.0 * halfTurn);
    seen += lampSeenFrom(n, ray * clamp(abreast + miss * heading.y / max(heading.x, 1e-3), 0.0, range));
  }
  return 0.25 * seen * glow;
}

float beamsAlong(vec3 ray, float range, float noise) {
  float glow = 0.0;
  ${eachVehicle('for (float side = -1.0; side < 2.0; side += 2.0) glow += lampBrightness(n) * beamFrom(n, side, ray, range, noise);')}
  return glow * step(0.0, seaSurface.x) * (1.0 - dryPlaces.x) * exp(-3.0 * medium.w * length(focus));
}
`;
