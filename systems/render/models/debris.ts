import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import type { Water } from '../materials/water.js';

/** The oldest chip is reused first. */
const CHIPS = 160;
/** Seconds. */
const LIFETIME = 1.6;
/** Metres a second. */
const SINKING = 1.8;

/** A chip is a tetrahedron, knocked out of true. */
const CORNERS = [
  [1, 1, 1],
  [1, -1, -1],
  [-1, 1, -1],
  [-1, -1, 1],
].flat();
const FACES = [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2];

const vertex = /* glsl */ `
attribute vec3 position;
attribute vec3 stone;
varying vec3 point;
centroid varying vec3 albedo;

void main() {
  point = (world * vec4(position, 1.0)).xyz;
  // Broken rock is duller than its face.
  albedo = mix(stone, vec3(dot(stone, vec3(0.3))), 0.55);
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

const fragment = /* glsl */ `
varying vec3 point;
centroid varying vec3 albedo;

void main() {
  vec3 normal = safeNormalize(cross(dFdx(point), dFdy(point)));
  gl_FragColor = seenThroughWater(albedo * (lightAt(point, faceforward(normal, point, normal)) + 0.12), point);
}`;

/** A pool of rock chips that tumble, sink and crumble. They are decoration, and no part of the simulation. */
export function createDebris(scene: Scene, water: Water) {
  const [positions, colours] = [new Float32Array(CHIPS * 12), new Float32Array(CHIPS * 12)];
  const mesh = new Mesh('debris', scene);
  mesh.setVerticesData('position', positions, true);
  mesh.setVerticesData('stone', colours, true, 3);
  mesh.setIndices(Array.from({ length: CHIPS }, (_, chip) => FACES.map((corner) => chip * 4 + corner)).flat());
  mesh.material = water.createMaterial('debris', { vertex, fragment, attributes: ['position', 'stone'] });
  mesh.material.backFaceCulling = false;
  mesh.alwaysSelectAsActiveMesh = true;
  mesh.isPickable = mesh.isVisible = false;

  const pool: { from: ReadonlyVec3; push: ReadonlyVec3; corners: number[]; spin: number; bornAt: number }[] = [];
  let next = 0;
  let hasNewChips = false;
  let lastBornAt = -Infinity;

  return {
    mesh,

    /** `push` is the metres that the chip is thrown before the water stops it. `colour` is a screen colour. */
    throwChip(from: ReadonlyVec3, push: ReadonlyVec3, colour: ReadonlyVec3, bornAt: number, scale = 1): void {
      const size = scale * (0.04 + 0.1 * Math.random() ** 3);
      const corners = CORNERS.map((part) => part * size * (0.4 + Math.random()));
      pool[next] = { from, push, corners, spin: 10 * (Math.random() - 0.5), bornAt };
      const linear = colour.map((channel) => channel * channel);
      for (let corner = 0; corner < 4; corner++) colours.set(linear, next * 12 + corner * 3);
      next = (next + 1) % CHIPS;
      lastBornAt = bornAt;
      hasNewChips = true;
    },

    /** Vertices are kept relative to `anchor`, somewhere nearby, so that they stay precise far from the origin. */
    update(anchor: ReadonlyVec3, now: number): void {
      mesh.isVisible = now - lastBornAt < LIFETIME;
      if (!mesh.isVisible) return;
      pool.forEach(({ from, push, corners, spin, bornAt }, chip) => {
        const age = Math.min(now - bornAt, LIFETIME);
        const thrown = 1 - Math.exp(-3 * age);
        const left = Math.min(1, 2 * (LIFETIME - age));
        const cos = left * Math.cos(spin * age);
        const sin = left * Math.sin(spin * age);
        for (let at = chip * 12, n = 0; n < 12; at += 3, n += 3) {
          positions[at] = from[0] - anchor[0] + push[0] * thrown + corners[n] * cos - corners[n + 1] * sin;
          positions[at + 1] =
            from[1] - anchor[1] + (push[1] - SINKING * age) * thrown + corners[n] * sin + corners[n + 1] * cos;
          positions[at + 2] = from[2] - anchor[2] + push[2] * thrown + corners[n + 2] * left;
        }
      });
      mesh.position.set(...anchor);
      mesh.updateVerticesData('position', positions);
      if (hasNewChips) mesh.updateVerticesData('stone', colours);
      hasNewChips = false;
    },
  };
}
