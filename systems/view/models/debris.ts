import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { perAxis, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { linearColour, type Water } from '../materials/water.js';

/** The oldest chip is reused first. */
const CHIPS = 160;
/** Seconds. */
const LIFETIME = 1.6;
/** Metres a second. */
const SINKING = 1.8;

/** A chip is a tetrahedron, knocked out of true. */
const CORNERS: ReadonlyVec3[] = [
  [1, 1, 1],
  [1, -1, -1],
  [-1, 1, -1],
  [-1, -1, 1],
];
const FACES = [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2];

const vertex = /* glsl */ `
attribute vec3 position;
attribute vec3 stone;
varying vec3 point;
varying vec3 albedo;

void main() {
  point = (world * vec4(position, 1.0)).xyz;
  albedo = stone;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

const fragment = /* glsl */ `
varying vec3 point;
varying vec3 albedo;

void main() {
  vec3 normal = normalize(cross(dFdx(point), dFdy(point)));
  gl_FragColor = seenThroughWater(albedo * (lightAt(point, faceforward(normal, point, normal)) + 0.2), point);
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

  const pool: { from: ReadonlyVec3; push: ReadonlyVec3; corners: ReadonlyVec3[]; spin: number; bornAt: number }[] = [];
  let next = 0;
  let lastBornAt = -Infinity;

  return {
    mesh,

    /** `push` is the metres that the chip is thrown before the water stops it. */
    throwChip(from: ReadonlyVec3, push: ReadonlyVec3, colour: string, bornAt: number): void {
      const size = 0.07 + 0.18 * Math.random() ** 2;
      const corners = CORNERS.map((corner) => perAxis((axis) => corner[axis] * size * (0.4 + Math.random())));
      pool[next] = { from, push, corners, spin: 10 * (Math.random() - 0.5), bornAt };
      for (let corner = 0; corner < 4; corner++) linearColour(colour).toArray(colours, next * 12 + corner * 3);
      next = (next + 1) % CHIPS;
      lastBornAt = bornAt;
    },

    /** Vertices are kept relative to `anchor`, somewhere nearby, so that they stay precise far from the origin. */
    update(anchor: ReadonlyVec3, now: number): void {
      mesh.isVisible = now - lastBornAt < LIFETIME;
      if (!mesh.isVisible) return;
      pool.forEach(({ from, push, corners, spin, bornAt }, chip) => {
        const age = Math.min(now - bornAt, LIFETIME);
        const thrown = 1 - Math.exp(-3 * age);
        const left = Math.min(1, 2 * (LIFETIME - age));
        const [cos, sin] = [left * Math.cos(spin * age), left * Math.sin(spin * age)];
        const middle = perAxis((axis) => from[axis] - anchor[axis] + push[axis] * thrown);
        corners.forEach(([x, y, z], corner) => {
          const at = chip * 12 + corner * 3;
          positions[at] = middle[0] + x * cos - y * sin;
          positions[at + 1] = middle[1] + x * sin + y * cos - SINKING * age * thrown;
          positions[at + 2] = middle[2] + z * left;
        });
      });
      mesh.position.set(...anchor);
      mesh.updateVerticesData('position', positions);
      mesh.updateVerticesData('stone', colours);
    },
  };
}
