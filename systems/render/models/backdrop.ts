import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Water } from '../materials/water.js';

const vertex = /* glsl */ `
attribute vec3 position;
varying vec3 direction;

void main() {
  direction = position;
  // Centred on the eye, and pushed back to just short of the far plane.
  gl_Position = viewProjection * vec4(position, 1.0);
  gl_Position.z = gl_Position.w * 0.999999;
}`;

const fragment = /* glsl */ `
varying vec3 direction;

void main() {
  vec3 ray = safeNormalize(direction);
  gl_FragColor = seenThroughWater(vec3(0.0), ray / fogScale);
}`;

/** Open water or sky, drawn wherever nothing else is. */
export function createBackdrop(scene: Scene, water: Water): Mesh {
  const backdrop = CreateBox('backdrop', { size: 2 }, scene);
  backdrop.material = water.createMaterial('backdrop', { vertex, fragment, attributes: ['position'] });
  backdrop.material.backFaceCulling = false;
  backdrop.alwaysSelectAsActiveMesh = true;
  backdrop.isPickable = false;
  return backdrop;
}
