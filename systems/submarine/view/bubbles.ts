import type { Scene } from '@babylonjs/core/scene.js';
import { along, type ReadonlyVec3, type Vec3 } from '../../../src/math/vector.js';
import type { Water } from '../../render/materials/water.js';
import { createSpecks, setSpeck } from '../../render/models/specks.js';

/** The oldest bubble is reused first, so this many at the briskest rate should last about `LIFETIME`. */
const BUBBLES = 192;
/** Seconds. */
const LIFETIME = 1.8;
/** Metres a second. */
const RISE = 1.3;

const place = /* glsl */ `
Speck place(vec3 position, float trait) {
  return Speck((world * vec4(position, 1.0)).xyz, trait, 0.6);
}`;

const shape = /* glsl */ `
float opacityAt(float radius) {
  return (0.2 + 0.8 * smoothstep(0.45, 0.85, radius)) * fadeOut(0.85, 1.0, radius);
}`;

/** A pool of bubbles that rise and shrink away. They are decoration, and no part of the simulation. */
export function createBubbles(scene: Scene, water: Water) {
  const mesh = createSpecks('bubbles', scene, water, new Array<number>(BUBBLES).fill(0), { place, shape });
  const positions = new Float32Array(BUBBLES * 12);
  const corners = Float32Array.from(mesh.getVerticesData('normal')!);
  mesh.markVerticesDataAsUpdatable('normal');
  const [froms, pushes, currents] = [0, 1, 2].map(() => new Float64Array(3 * BUBBLES));
  // A radius of 0 marks a bubble that is gone.
  const [radii, births] = [new Float64Array(BUBBLES), new Float64Array(BUBBLES)];
  let next = 0;

  return {
    mesh,

    /** `push` is the metres that the bubble is thrown before the water stops it. It keeps the `current` that it is born in. */
    blow(from: ReadonlyVec3, push: Vec3, current: ReadonlyVec3, bornAt: number): void {
      const scatter: Vec3 = [Math.random() - 0.5, Math.random() - 0.5, Math.random() - 0.5];
      froms.set(along(from, scatter, 0.5), 3 * next);
      pushes.set(along(push, scatter, 1.2), 3 * next);
      currents.set(current, 3 * next);
      radii[next] = 0.025 + 0.07 * Math.random() ** 3;
      births[next] = bornAt;
      next = (next + 1) % BUBBLES;
    },

    /** Vertices are kept relative to `anchor`, somewhere nearby, so that they stay precise far from the origin. */
    update(anchor: ReadonlyVec3, now: number): void {
      const [anchorX, anchorY, anchorZ] = anchor;
      for (let bubble = 0, at = 0; bubble < BUBBLES; bubble++, at += 3) {
        if (radii[bubble] === 0) continue;
        const age = Math.min(now - births[bubble], LIFETIME);
        const thrown = 1 - Math.exp(-3 * age);
        const x = froms[at] - anchorX + pushes[at] * thrown + currents[at] * age;
        const y = froms[at + 1] - anchorY + (pushes[at + 1] + RISE * age) * thrown + currents[at + 1] * age;
        const z = froms[at + 2] - anchorZ + pushes[at + 2] * thrown + currents[at + 2] * age;
        setSpeck(positions, bubble, x, y, z);
        const size = radii[bubble] * Math.min(1, 2 * (LIFETIME - age));
        for (let corner = 0; corner < 4; corner++) corners[bubble * 12 + corner * 3 + 2] = size;
        if (size === 0) radii[bubble] = 0;
      }
      mesh.position.set(...anchor);
      mesh.updateVerticesData('position', positions);
      mesh.updateVerticesData('normal', corners);
    },
  };
}
