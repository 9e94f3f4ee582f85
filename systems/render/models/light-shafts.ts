import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { randomAt } from '../../../src/math/tiling-noise.js';
import type { Water } from '../materials/water.js';

const SHAFTS = 56;
/** Metres under the surface at which the longest has faded away. */
export const SHAFT_DEPTH = 110;

// Shafts hang from a square of the surface that tiles the world; each is drawn in the copy nearest the eye.
const vertex = /* glsl */ `
attribute vec3 position; // its place in the square, and a random trait
attribute vec2 uv; // -1 to 1 across it, 0 to 1 down it
centroid varying vec2 place;
centroid varying vec3 tint;
varying float trait;
const float SQUARE = 128.0;

void main() {
  trait = position.z;
  vec3 slant = sunDirection / sunDirection.y;
  vec2 beside = (fract(position.xy - (wrappedEye.xz + slant.xz * seaSurface.x) / SQUARE) - 0.5) * SQUARE;
  vec3 middle = vec3(beside.x, 0.0, beside.y) + slant * (seaSurface.x - uv.y * ${SHAFT_DEPTH}.0 * (0.55 + 0.45 * trait));
  vec3 across = safeNormalize(cross(slant, vec3(beside.x, 0.0, beside.y)));
  float pulse = 0.6 + 0.4 * sinTurns(phase(floor(70.0 + 90.0 * trait)) + position.x * 9.0);
  float range = length(beside);
  tint = mix(waterAbove, safeSqrt(sunColour), 0.45) * pulse * smoothstep(5.0, 18.0, range) * fadeOut(36.0, 0.5 * SQUARE, range);
  tint *= 0.2 * (1.0 - daylight.z) * (1.0 - dryPlaces.x) * smoothstep(0.0, 3.0, seaSurface.x) * fadeOut(0.7, 1.0, seaSurface.x / ${SHAFT_DEPTH}.0);
  place = uv;
  gl_Position = viewProjection * vec4(middle + across * uv.x * (1.0 + 3.0 * trait * trait), 1.0);
}`;

const fragment = /* glsl */ `
centroid varying vec2 place;
centroid varying vec3 tint;
varying float trait;

void main() {
  float streaks = textureLod(patterns, vec2(place.x * 0.11 + trait * 7.0, phase(20.0)), 1.0).r;
  float core = 1.0 - place.x * place.x;
  float fade = smoothstep(0.0, 0.1, place.y) * (1.0 - place.y) * (1.0 - place.y);
  gl_FragColor = vec4(tint, core * core * fade * (3.2 * streaks * streaks + 0.2));
}`;

/** Sunbeams under the surface, which keep their places as the submarine passes between them. */
export function createLightShafts(scene: Scene, water: Water): Mesh {
  const shafts = Array.from({ length: SHAFTS }, (_, shaft) => [4, 5, 6].map((draw) => randomAt(shaft, draw, 0)));
  const mesh = new Mesh('light shafts', scene);
  mesh.setVerticesData(
    'position',
    shafts.flatMap((shaft) => [...shaft, ...shaft, ...shaft, ...shaft]),
  );
  mesh.setVerticesData(
    'uv',
    shafts.flatMap(() => [-1, 0, 1, 0, 1, 1, -1, 1]),
  );
  mesh.setIndices(shafts.flatMap((_, shaft) => [0, 1, 2, 0, 2, 3].map((corner) => shaft * 4 + corner)));
  mesh.material = water.createMaterial(mesh.name, { vertex, fragment, attributes: ['position', 'uv'], blended: true });
  mesh.material.alphaMode = Constants.ALPHA_ADD;
  mesh.material.backFaceCulling = false;
  mesh.alwaysSelectAsActiveMesh = true;
  mesh.isPickable = false;
  return mesh;
}
