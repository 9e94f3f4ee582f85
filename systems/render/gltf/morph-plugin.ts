// Babylon gives a whole mesh one set of morph weights. This reads them from each instance's pose.
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';

const NAME = 'HadalMorph';
const firstWeights = new WeakMap<AbstractMesh, number>();

/** Undefined for a mesh whose weights are Babylon's own. */
export const firstWeightOf = (mesh: AbstractMesh): number | undefined => firstWeights.get(mesh);

/** Defines `morphWeight(target)`, given the macro `FIRST_WEIGHT`. */
export const WEIGHT_GLSL = /* glsl */ `
#if defined(MORPHTARGETS) && defined(BAKED_VERTEX_ANIMATION_TEXTURE) && defined(INSTANCES)
float morphWeight(int target) {
  int at = FIRST_WEIGHT + target;
  return texelFetch(bakedVertexAnimationTexture, ivec2(at / 4, bakedVertexAnimationSettingsInstanced.x), 0)[at % 4];
}
#else
#define morphWeight(target) 0.0
#endif`;

class MorphPlugin extends MaterialPluginBase {
  constructor(material: Material) {
    super(material, NAME, 800, { FIRST_WEIGHT: 0 }, true, true);
  }

  override prepareDefines(defines: MaterialDefines, _: Scene, mesh: AbstractMesh): void {
    defines['FIRST_WEIGHT'] = firstWeights.get(mesh) ?? 0;
  }

  override getCustomCode(stage: string) {
    if (stage !== 'vertex') return null;
    return { CUSTOM_VERTEX_DEFINITIONS: WEIGHT_GLSL, '!morphTargetInfluences\\[i\\];': 'morphWeight(i);' };
  }
}

/** `firstWeight` is where the mesh's weights begin in a pose. */
export function morphByInstance(mesh: AbstractMesh, firstWeight: number): void {
  const [material, manager] = [mesh.material!, mesh.morphTargetManager!];
  firstWeights.set(mesh, firstWeight);
  // The shader visits only the targets that have some influence.
  for (let n = 0; n < manager.numTargets; n++) manager.getTarget(n).influence = 1;
  if (!material.pluginManager?.getPlugin(NAME)) new MorphPlugin(material);
}
