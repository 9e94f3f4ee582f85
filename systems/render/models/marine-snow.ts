import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { randomAt } from '../../../src/math/tiling-noise.js';
import type { Water } from '../materials/water.js';

const FLAKES = 900;
/** A triangle around a circle of radius 1. */
const CORNERS = [
  [-1.74, -1],
  [1.74, -1],
  [0, 2],
];

const varyings = /* glsl */ `
centroid varying vec2 corner;
centroid varying vec4 tint;
`;

// Flakes fill a box that tiles the world; each is drawn in the copy nearest the eye. The main thread does nothing.
const vertex = /* glsl */ `${varyings}
attribute vec3 position; // the flake's place in the box
attribute vec3 normal; // the corner's x and y, and a random trait
const float BOX = 32.0;

void main() {
  vec3 drift = vec3(0.0, -phase(4.0) * BOX, 0.0) + 0.3 * sin(TURN * phase(50.0) + position.yzx * 40.0);
  vec3 point = (fract(position + (drift + carried - wrappedEye) / BOX) - 0.5) * BOX;
  float lamps = lampsAt(point);
  corner = normal.xy;
  tint = vec4(vec3(0.7, 0.92, 1.0) * (0.3 + 0.7 * safeSqrt(daylightAt(point))) + lampColour * lamps * 0.4, 0.35 - 0.2 * haze.y + 1.2 * lamps);
  tint.a *= smoothstep(1.0, 3.5, length(point)) * fadeOut(BOX * 0.3, BOX * 0.5, length(point));
  tint.a *= (1.0 - seaSurface.y * step(seaSurface.x, point.y)) * (1.0 - drynessTo(point));
  vec3 right = safeNormalize(cross(point, vec3(1e-4, 1.0, 0.0)));
  point += (right * corner.x + safeNormalize(cross(right, point)) * corner.y) * (0.02 + 0.035 * normal.z * normal.z);
  gl_Position = tint.a > 0.0 ? viewProjection * vec4(point, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}`;

const fragment = /* glsl */ `${varyings}
void main() {
  gl_FragColor = vec4(tint.rgb, tint.a * fadeOut(0.2, 1.0, length(corner)));
}`;

/** Drifting flakes, which show speed and the headlight's beam in open water. */
export function createMarineSnow(scene: Scene, water: Water): Mesh {
  const eachCorner = (read: (flake: number, corner: number[]) => number[]) =>
    Array.from({ length: FLAKES }, (_, flake) => CORNERS.map((corner) => read(flake, corner))).flat(2);
  const mesh = new Mesh('marine snow', scene);
  mesh.setVerticesData(
    'position',
    eachCorner((flake) => [1, 2, 3].map((draw) => randomAt(flake, draw, 0))),
  );
  mesh.setVerticesData(
    'normal',
    eachCorner((flake, corner) => [...corner, randomAt(flake, 0, 0)]),
  );
  mesh.setIndices(Array.from({ length: 3 * FLAKES }, (_, n) => n));
  mesh.material = water.createMaterial(mesh.name, {
    vertex,
    fragment,
    attributes: ['position', 'normal'],
    blended: true,
  });
  mesh.material.backFaceCulling = false;
  mesh.alwaysSelectAsActiveMesh = true;
  mesh.isPickable = false;
  return mesh;
}
