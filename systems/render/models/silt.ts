import { along, perAxis, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';
import type { Water } from '../materials/water.js';
import { Batch, INSTANCE_ATTRIBUTES } from './batch.js';

/** The oldest goes first. */
const MOST_PUFFS = 64;

const varyings = /* glsl */ `
varying vec3 point;
varying vec4 corner; // on the puff, and in the noise
flat varying vec4 dust; // linear colour, opacity
`;

const vertex = /* glsl */ `${varyings}
attribute vec3 position;
attribute vec4 placement; // place, radius
attribute vec4 pose; // where it lies in the noise
attribute vec4 tint; // screen colour, opacity

void main() {
  vec3 middle = (world * vec4(placement.xyz, 1.0)).xyz;
  vec3 right = safeNormalize(cross(middle, vec3(1e-4, 1.0, 0.0)));
  // It is drawn at its near side, or the ground would cut it in half, and fades before it can fill the picture.
  point = middle + (right * position.x + safeNormalize(cross(right, middle)) * position.y - 0.7 * safeNormalize(middle)) * placement.w;
  corner = vec4(position.xy, pose.xy + 0.06 * position.xy);
  dust = vec4(tint.rgb * tint.rgb, tint.a * smoothstep(1.5, 3.0, length(middle) / placement.w));
  gl_Position = dust.a > 0.0 ? viewProjection * vec4(point, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}`;

const fragment = /* glsl */ `${varyings}
void main() {
  float thickness = fadeOut(0.1, 1.0, length(corner.xy)) * (0.3 + 1.2 * texture2D(patterns, corner.zw).r);
  vec3 light = dust.rgb * (0.45 * lightAt(point, vec3(0.0, 1.0, 0.0)) + 0.1);
  gl_FragColor = vec4(seenThroughWater(light, point).rgb, dust.a * min(thickness, 1.0));
}`;

const square = {
  positions: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0],
  indices: [0, 1, 2, 0, 2, 3],
  normals: () => new Array<number>(12).fill(0),
};

interface Puff {
  from: ReadonlyVec3;
  /** Metres that it drifts in all. */
  push: ReadonlyVec3;
  radius: number;
  colour: number;
  noise: readonly [number, number];
  bornAt: number;
  seconds: number;
}

/** Clouds that spread and thin out. They are decoration, and no part of the simulation. */
export function createSilt(water: Water) {
  const attributes = ['position', ...INSTANCE_ATTRIBUTES];
  const material = water.createMaterial('silt', { vertex, fragment, attributes, blended: true });
  material.backFaceCulling = false;
  const batch = new Batch('silt', square, material);
  let puffs: Puff[] = [];

  return {
    /** `size` is about the metres that it spreads, and `colour` is 0xRRGGBB. */
    raise(from: ReadonlyVec3, normal: ReadonlyVec3, size: number, colour: number, now: number): void {
      for (let puff = 0; puff < 4; puff++)
        puffs.push({
          from,
          push: perAxis((axis) => size * (0.5 * normal[axis] + 2 * (Math.random() - 0.5) * (1 - normal[axis] ** 2))),
          radius: size * (0.6 + 0.4 * Math.random()),
          colour,
          noise: [Math.random(), Math.random()],
          bornAt: now,
          seconds: (1.2 + Math.random()) * (1 + Math.sqrt(size) / 2),
        });
    },

    show(eye: ReadonlyVec3, now: number): void {
      puffs = puffs.filter(({ bornAt, seconds }) => now - bornAt < seconds).slice(-MOST_PUFFS);
      for (const { from, push, radius, colour, noise, bornAt, seconds } of puffs) {
        const left = 1 - (now - bornAt) / seconds;
        const spread = 1 - left ** 4;
        batch
          .place(...subtract(along(from, push, spread), eye), radius * (0.3 + 0.7 * spread))
          .aim(...noise, 0, 0)
          .tint(colour, 0.8 * left);
      }
      batch.show(eye);
    },
  };
}
