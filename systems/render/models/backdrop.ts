import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Water } from '../materials/water.js';

/** Enough for lean shaders to colour it by its vertices. */
const SEGMENTS = 12;

// The varying is its direction, or with lean shaders its colour.
const vertex = /* glsl */ `
attribute vec3 position;
varying vec3 shown;

void main() {
#ifdef FOG_PER_VERTEX
  shown = withContrast(veilAt(position / fogScale).rgb);
#else
  shown = position;
#endif
  // Centred on the eye, and pushed back to just short of the far plane.
  gl_Position = viewProjection * vec4(position, 1.0);
  gl_Position.z = gl_Position.w * 0.999999;
}`;

const fragment = /* glsl */ `
varying vec3 shown;

void main() {
#ifdef FOG_PER_VERTEX
  gl_FragColor = vec4(shown, 1.0);
#else
  gl_FragColor = seenThroughWater(vec3(0.0), safeNormalize(shown) / fogScale);
#endif
}`;

/** Open water or sky, drawn wherever nothing else is. */
export function createBackdrop(scene: Scene, water: Water): Mesh {
  const backdrop = CreateSphere('backdrop', { diameter: 2, segments: SEGMENTS }, scene);
  const shader = { vertex, fragment, attributes: ['position'], castsShadows: false };
  backdrop.material = water.createMaterial('backdrop', shader);
  backdrop.material.backFaceCulling = false;
  backdrop.alwaysSelectAsActiveMesh = true;
  backdrop.isPickable = false;
  return backdrop;
}
