// What casts a shadow besides the terrain. Our own materials draw their depth themselves, by their own vertex shaders.
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import { WaterMaterial } from '../materials/water-material.js';
import { takesWater } from '../materials/water-plugin.js';
import type { Water } from '../materials/water.js';
import { createMeshDepth } from './mesh-depth.js';

/** Each is a draw call. The nearest win. */
const MOST_CASTERS = 48;

const sourceOf = (mesh: AbstractMesh) => (mesh.isAnInstance ? (mesh as InstancedMesh).sourceMesh : mesh);

export function createCasters(water: Water, chunks: ReadonlySet<AbstractMesh>) {
  const { scene } = water;
  const depth = createMeshDepth(water);

  /** A shader of someone else's may move its vertices anywhere, and what is see-through would cast a solid shadow. */
  function casts(mesh: AbstractMesh): boolean {
    const { material } = mesh;
    if (!material || !mesh.isVisible || !(mesh.layerMask & scene.activeCamera!.layerMask)) return false;
    if (material.needAlphaBlendingForMesh(mesh)) return false;
    return (material instanceof WaterMaterial ? material.castsShadows : takesWater(material)) && mesh.isEnabled();
  }

  /** Readies the nearest for a render pass. A mesh that is always drawn has no true bounds, and always counts. */
  function choose(pass: number, isInView: (mesh: AbstractMesh) => boolean): AbstractMesh[] {
    const eye = scene.activeCamera!.globalPosition;
    const rangeOf = (mesh: AbstractMesh) =>
      mesh.alwaysSelectAsActiveMesh ? 0 : mesh.getBoundingInfo().boundingSphere.centerWorld.subtract(eye).length();
    const near = scene.meshes
      .filter((mesh) => !chunks.has(mesh) && casts(mesh))
      .filter((mesh) => mesh.alwaysSelectAsActiveMesh || (mesh.computeWorldMatrix(), isInView(mesh)))
      .map((mesh) => ({ mesh, range: rangeOf(mesh) }))
      .sort((a, b) => a.range - b.range)
      .map(({ mesh }) => mesh);
    const sources = new Set([...new Set(near.map(sourceOf))].slice(0, MOST_CASTERS));
    for (const source of sources) {
      const material = source.material instanceof WaterMaterial ? undefined : depth.materialFor(source);
      if (source.getMaterialForRenderPass(pass) !== material) source.setMaterialForRenderPass(pass, material);
    }
    return near.filter((mesh) => sources.has(sourceOf(mesh)));
  }

  return { choose, dispose: depth.dispose };
}
