// Two lamps, one on each pod, whose beams splay apart inside the look's cone. A single cone seen from behind is a disc.

/** Metres from the middle of the hull to each lamp. */
export const LAMP_PLACE = { across: 0.72, up: -0.55, ahead: 0.8 };

/** For both stages. `beams` holds the cosine and sine of the splay, and the cosine of half a beam's width. */
export const LAMP_GLSL = /* glsl */ `
/** The cosines of a direction's angles to the two beams. */
vec2 alongBeams(vec3 direction) {
  return dot(direction, lampDirection) * beams.x + dot(direction, lampSide) * vec2(-beams.y, beams.y);
}

/** The headlights' strength at an offset from their middle. */
float lampAt(vec3 offset) {
  float squared = dot(offset, offset);
  vec3 direction = offset * safeInverseSqrt(squared);
  vec2 within = (alongBeams(direction) - beams.z) / (1.0 - beams.z);
  vec2 spots = smoothstep(-1.1, 0.0, within) * (0.45 + 0.4 * max(within, 0.0));
  float aim = dot(direction, lampDirection);
  float spill = 0.26 * smoothstep(lampCone - 0.03, lampCone + 0.03, aim) + 0.06 * smoothstep(0.0, 0.9, aim);
  return (spots.x + spots.y) / (0.9 + squared * 0.0009) + spill / (1.0 + squared * 0.0022);
}
`;

export const BEAM_GLSL = /* glsl */ `
/**
 * The water that one lamp lights along a ray. Light that falls with the square of distance sums to the angle that the
 * lit stretch spans at the lamp, over the ray's distance from it, so nothing is marched.
 */
float beamFrom(float side, vec3 ray, float range) {
  vec3 lamp = lampPosition + lampSide * (side * ${LAMP_PLACE.across});
  vec3 axis = lampDirection * beams.x + lampSide * (side * beams.y);
  float abreast = dot(lamp, ray);
  vec3 gap = ray * abreast - lamp;
  float miss = length(gap) + 1e-4;
  // In the plane of the lamp and the ray: the beam's axis, and the ray's two ends.
  vec2 toward = vec2(dot(gap, axis) / miss, dot(ray, axis));
  float aim = length(toward) + 1e-4;
  vec2 ends = vec2(0.0, range) - abreast;
  vec2 halfTurns = (ends * toward.x - miss * toward.y) / (aim * safeSqrt(miss * miss + ends * ends) + miss * toward.x + ends * toward.y + 1e-4);
  float within = max(aim - beams.z, 0.0) / (1.0 - beams.z);
  vec2 lit = smoothstep(-1.0, 1.0, halfTurns * safeInverseSqrt(within * (1.0 - beams.z) * 0.5 + 1e-5));
  return max(lit.y - lit.x, 0.0) * within * (2.2 - 1.2 * within) / (0.55 + miss * (0.3 + 0.04 * miss));
}

/** Screen colour. Daylight all but hides it. */
vec3 beamGlow(vec3 ray, float range) {
  if (IS_LEAN) return vec3(0.0);
  float glow = (beamFrom(-1.0, ray, range) + beamFrom(1.0, ray, range)) * (0.01 + 0.2 * haze.y);
  return 1.0 - exp(-glow * lampColour * vec3(0.7, 1.15, 2.1));
}
`;
