import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Water } from '../materials/water.js';

interface SpeckShader {
  /** GLSL for `Speck place(vec3 position, float trait)`, given the speck's position attribute and a random 0..1. */
  place: string;
  /** GLSL for `float opacityAt(float radius)`, from the middle (0) to the rim (1). */
  shape: string;
}

/** Small round things that face the eye, in one draw call. Each has four corners, which share one position. */
export function createSpecks(name: string, scene: Scene, water: Water, traits: number[], shader: SpeckShader): Mesh {
  const vertex = /* glsl */ `
    attribute vec3 position;
    attribute vec3 normal; // the corner's x and y, and the speck's trait
    centroid varying vec2 corner;
    centroid varying vec4 tint;
    struct Speck { vec3 point; float radius; float opacity; };
    ${shader.place}

    void main() {
      Speck speck = place(position, normal.z);
      vec3 right = safeNormalize(cross(speck.point, vec3(1e-4, 1.0, 0.0)));
      vec3 up = safeNormalize(cross(right, speck.point));
      vec3 light = vec3(0.7, 0.92, 1.0) * (0.3 + 0.7 * safeSqrt(daylightAt(speck.point)));
      corner = normal.xy;
      tint = vec4(light + lampColour * lampsAt(speck.point) * 0.4, speck.opacity);
      tint.a *= smoothstep(1.0, 3.5, length(speck.point)) * (1.0 - seaSurface.y * step(seaSurface.x, speck.point.y));
      tint.a *= 1.0 - drynessTo(speck.point);
      gl_Position = viewProjection * vec4(speck.point + (right * corner.x + up * corner.y) * speck.radius, 1.0);
    }`;
  const fragment = /* glsl */ `
    centroid varying vec2 corner;
    centroid varying vec4 tint;
    ${shader.shape}

    void main() {
      gl_FragColor = vec4(tint.rgb, tint.a * opacityAt(length(corner)));
    }`;

  const mesh = new Mesh(name, scene);
  mesh.setVerticesData('position', new Float32Array(traits.length * 12), true);
  mesh.setVerticesData(
    'normal',
    traits.flatMap((trait) => [-1, -1, trait, 1, -1, trait, 1, 1, trait, -1, 1, trait]),
  );
  mesh.setIndices(traits.flatMap((_, speck) => [0, 1, 2, 0, 2, 3].map((corner) => speck * 4 + corner)));
  mesh.material = water.createMaterial(name, { vertex, fragment, attributes: ['position', 'normal'], blended: true });
  mesh.material.backFaceCulling = false;
  mesh.alwaysSelectAsActiveMesh = true;
  mesh.isPickable = false;
  return mesh;
}

/** Writes one speck's position to its four corners. */
export function setSpeck(positions: Float32Array, speck: number, x: number, y: number, z: number): void {
  for (let at = speck * 12; at < speck * 12 + 12; at += 3) {
    positions[at] = x;
    positions[at + 1] = y;
    positions[at + 2] = z;
  }
}
