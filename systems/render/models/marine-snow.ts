import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { randomAt } from '../../../src/math/tiling-noise.js';
import type { Water } from '../materials/water.js';
import { createSpecks, setSpeck } from './specks.js';

const FLAKES = 900;

// Flakes fill a box that tiles the world; each is drawn in the copy nearest the eye. The main thread does nothing.
const place = /* glsl */ `
const float BOX = 32.0;

Speck place(vec3 position, float trait) {
  vec3 drift = vec3(0.0, -phase(4.0) * BOX, 0.0) + 0.3 * sin(TURN * phase(50.0) + position.yzx * 40.0);
  vec3 point = (fract(position + (drift + carried - wrappedEye) / BOX) - 0.5) * BOX;
  float opacity = 0.35 - 0.2 * haze.y + 1.2 * lampsAt(point);
  return Speck(point, 0.02 + 0.035 * trait * trait, opacity * fadeOut(BOX * 0.3, BOX * 0.5, length(point)));
}`;

const shape = /* glsl */ `
float opacityAt(float radius) {
  return fadeOut(0.2, 1.0, radius);
}`;

/** Drifting flakes, which show speed and the headlight's beam in open water. */
export function createMarineSnow(scene: Scene, water: Water): Mesh {
  const traits = Array.from({ length: FLAKES }, (_, flake) => randomAt(flake, 0, 0));
  const snow = createSpecks('marine snow', scene, water, traits, { place, shape });
  const positions = new Float32Array(FLAKES * 12);
  for (let flake = 0; flake < FLAKES; flake++) {
    setSpeck(positions, flake, randomAt(flake, 1, 0), randomAt(flake, 2, 0), randomAt(flake, 3, 0));
  }
  snow.updateVerticesData('position', positions);
  return snow;
}
