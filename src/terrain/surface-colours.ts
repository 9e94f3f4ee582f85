import type { Material } from '../materials/material.js';
import { cloudAt } from '../math/tiling-noise.js';
import { sin } from '../math/trigonometry.js';
import { dot, length, mix, normalize, smoothstep, subtract, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import { linearChannels, type Look } from './look.js';
import { rockColouring, type Arithmetic } from './rock-colour.js';

const fract = (value: number) => value - Math.floor(value);
const onNumbers: Arithmetic<number, Vec3> = {
  add: (a, b) => a + b,
  multiply: (a, b) => a * b,
  min: Math.min,
  fract,
  sinTurns: (turns) => sin(2 * Math.PI * fract(turns)),
  smoothstep: (low, high, value) => smoothstep((value - low) / (high - low)),
  mix,
  colour: (channels) => channels,
  mixColours: (from, to, share) =>
    share === 0 ? from : [mix(from[0], to[0], share), mix(from[1], to[1], share), mix(from[2], to[2], share)],
};

const NO_GRAIN = { growth: 0, sand: 0 };

/**
 * Gives the screen colour, in channels from 0 to 1, that the game lights at a point of the surface, less its fine
 * grain. `material` is a place in `materials`.
 */
export function surfaceColours(
  look: Look,
  materials: readonly Pick<Material, 'colour'>[],
): (point: ReadonlyVec3, normal: ReadonlyVec3, material?: number) => Vec3 {
  const { paletteAt, patchPlace, covered } = rockColouring(onNumbers, look);

  function natural(point: ReadonlyVec3, normal: ReadonlyVec3): Vec3 {
    const outward = look.center && subtract(point, look.center);
    const level = outward ? dot(normalize(outward), normal) || 0 : normal[1];
    const place = { x: point[0], y: point[1], z: point[2], height: outward ? length(outward) : point[1], level };
    return covered(paletteAt(place), level, cloudAt(...patchPlace(place)), NO_GRAIN).colour;
  }

  return (point, normal, material) => {
    const linear = material ? linearChannels(materials[material].colour) : natural(point, normal);
    return [Math.sqrt(linear[0]), Math.sqrt(linear[1]), Math.sqrt(linear[2])];
  };
}
