import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Quaternion, Vector3, Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Axes } from '../../../src/math/rotation.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import type { VolumePreview } from '../../../src/volumes/preview.js';
import { screenColour, type Water } from '../../render/materials/water.js';

const vertex = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
attribute vec3 stone;
varying vec3 point;
centroid varying vec3 smoothNormal;
centroid varying vec3 albedo;

void main() {
  point = (world * vec4(position, 1.0)).xyz;
  smoothNormal = mat3(world) * normal;
  albedo = stone;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

// It has a light of its own and no fog, so that it reads at any depth and distance.
const fragment = /* glsl */ `
uniform vec4 ghostTint; // colour, opacity
varying vec3 point;
centroid varying vec3 smoothNormal;
centroid varying vec3 albedo;

void main() {
  vec3 normal = safeNormalize(smoothNormal);
  float facing = abs(dot(normal, safeNormalize(point)));
  vec3 lit = albedo * (0.62 + 0.38 * dot(normal, vec3(0.35, 0.87, 0.35)) + 0.2 * facing);
  gl_FragColor = vec4(mix(lit, ghostTint.rgb, 0.3 + 0.55 * (1.0 - facing) * (1.0 - facing)), ghostTint.a);
}`;

const COUNTER_CLOCKWISE = 1;
/** What lies in rock shows faintly through it. It is drawn first, or the rest's own depth would count as rock. */
const PASSES = [
  { name: 'buried stamp', opacity: 0.3, depthFunction: Constants.GREATER },
  { name: 'stamp', opacity: 0.8, depthFunction: Constants.LEQUAL },
];

/** A see-through picture of a volume. `colours` has a '#RRGGBB' for each entry of its palette. */
export function createGhost(scene: Scene, water: Water, preview: VolumePreview, colours: readonly string[]) {
  const channels = colours.map((colour) => screenColour(colour).asArray());
  const stones = new Float32Array(preview.positions.length);
  preview.materials.forEach((material, at) => stones.set(channels[material], 3 * at));

  const passes = PASSES.map(({ name, opacity, depthFunction }, order) => {
    const mesh = new Mesh(name, scene);
    mesh.setVerticesData('position', preview.positions);
    mesh.setVerticesData('normal', preview.normals);
    mesh.setVerticesData('stone', stones, false, 3);
    mesh.setIndices(preview.indices);
    const tint = new Vector4(0, 0, 0, opacity);
    const shader = {
      vertex,
      fragment,
      attributes: ['position', 'normal', 'stone'],
      uniforms: ['ghostTint'],
      blended: true,
    };
    mesh.material = Object.assign(water.createMaterial(name, shader).setVector4('ghostTint', tint), {
      depthFunction,
      forceDepthWrite: order > 0,
      sideOrientation: COUNTER_CLOCKWISE,
    });
    mesh.alphaIndex = order;
    mesh.isPickable = mesh.isVisible = false;
    return { mesh, tint };
  });

  return {
    show(center: ReadonlyVec3, axes: Axes, scale: number, colour: string): void {
      const [x, y, z] = axes.map((axis) => new Vector3(...axis));
      for (const { mesh, tint } of passes) {
        mesh.position.set(...center);
        mesh.rotationQuaternion = Quaternion.RotationQuaternionFromAxis(x, y, z);
        mesh.scaling.setAll(scale);
        tint.set(...screenColour(colour).asArray(), tint.w);
        mesh.isVisible = true;
      }
    },
    hide: () => passes.forEach(({ mesh }) => (mesh.isVisible = false)),
    dispose(): void {
      for (const { mesh } of passes) {
        mesh.material?.dispose();
        mesh.dispose();
      }
    },
  };
}
