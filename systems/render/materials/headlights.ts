// A vehicle has two lamps, whose beams splay apart inside the look's cone. A single cone seen from behind is a disc.
import { along, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';

/** Vehicles whose lamps the shaders have room for. */
export const MAX_LIT_VEHICLES = 4;

/** Metres from the middle of the hull to each lamp. */
export const LAMP_PLACE = { across: 0.72, up: -0.55, ahead: 0.8 };

/** A vehicle with lamps. Its vectors but `position` are of unit length, and a `brightness` of 0 is off. */
export type LitVehicle = Record<'position' | 'forward' | 'up' | 'right' | 'beam', ReadonlyVec3> & {
  brightness: number;
};

/** The four vectors that the `vehicles` uniform holds for one. */
export function packVehicle(
  { position, forward, up, right, beam, brightness }: LitVehicle,
  eye: ReadonlyVec3,
): number[] {
  const hull = subtract(position, eye);
  return [hull, along(along(hull, up, LAMP_PLACE.up), forward, LAMP_PLACE.ahead), beam, right].flatMap((v) => [
    ...v,
    brightness,
  ]);
}

/** Runs GLSL statements for each vehicle `n`. A loop is dear in software, so lean shaders take the others as plain spot lights. */
export const eachVehicle = (statements: string) => /* glsl */ `
#ifdef LEAN
  if (hasVehicle(0)) { const int n = 0;
#else
  for (int n = 0; hasVehicle(n); n++) {
#endif
  ${statements}
  }`;

/** `beams` holds the cosine and sine of the splay, and the cosine of half a beam's width. */
export const LAMP_GLSL = /* glsl */ `
uniform vec4 vehicles[${4 * MAX_LIT_VEHICLES}];

// Of the vehicle n, nearest first. The lamps' position is midway between the two.
vec3 hullPosition(int n) { return vehicles[4 * n].xyz; }
vec3 lampPosition(int n) { return vehicles[4 * n + 1].xyz; }
vec3 lampDirection(int n) { return vehicles[4 * n + 2].xyz; }
vec3 lampSide(int n) { return vehicles[4 * n + 3].xyz; }
float lampBrightness(int n) { return vehicles[4 * n + 1].w; }
bool hasVehicle(int n) { return float(n) < haze.z; }

/** The strength of one vehicle's lamps at a point. */
float lampAt(int n, vec3 point) {
  vec3 offset = point - lampPosition(n);
  float squared = dot(offset, offset);
  vec3 direction = offset * safeInverseSqrt(squared);
  float aim = dot(direction, lampDirection(n));
  // The cosines of the angles to the two beams.
  vec2 alongBeams = aim * beams.x + dot(direction, lampSide(n)) * vec2(-beams.y, beams.y);
  vec2 within = (alongBeams - beams.z) / (1.0 - beams.z);
  vec2 spots = smoothstep(-1.1, 0.0, within) * (0.45 + 0.4 * max(within, 0.0));
  float spill = 0.26 * smoothstep(lampCone - 0.03, lampCone + 0.03, aim) + 0.06 * smoothstep(0.0, 0.9, aim);
  return lampBrightness(n) * ((spots.x + spots.y) / (0.9 + squared * 0.0009) + spill / (1.0 + squared * 0.0022));
}

float lampsAt(vec3 point) {
  float strength = 0.0;
  ${eachVehicle('strength += lampAt(n, point);')}
  return strength;
}
`;
