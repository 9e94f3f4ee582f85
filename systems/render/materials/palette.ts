import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Material } from '../../../src/materials/material.js';
import { MAX_MATERIALS } from '../../../src/materials/table.js';
import { PATTERN_PERIOD } from './uniforms.js';

const WIDTH = MAX_MATERIALS + 1;

/**
 * A column for each material: its screen colour, and its glow in 7 bits under a bit for being loose. Below them are one
 * more than its layer in the textures, and in two bytes their repeats in PATTERN_PERIOD. The list may grow.
 */
export function createPalette(scene: Scene, materials: readonly Material[]) {
  const texels = new Uint8Array(2 * 4 * WIDTH);
  const texture = RawTexture.CreateRGBATexture(
    texels,
    WIDTH,
    2,
    scene,
    false,
    false,
    Constants.TEXTURE_NEAREST_SAMPLINGMODE,
  );
  let [written, layers] = [0, 0];
  function takeInNewMaterials(): void {
    if (written === materials.length) return;
    for (; written < materials.length; written++) {
      const { colour, glow, loose, textures } = materials[written];
      new DataView(texels.buffer).setUint32(
        4 * written,
        parseInt(colour.slice(1), 16) * 256 + Math.round(127 * glow) + (loose ? 128 : 0),
      );
      // A whole number of them, so that the pattern has no seam.
      const repeats = textures ? Math.round(PATTERN_PERIOD / textures.size) : 0;
      texels.set([textures ? ++layers : 0, repeats >> 8, repeats & 255], 4 * (WIDTH + written));
    }
    texture.update(texels);
  }
  const watching = scene.onBeforeRenderObservable.add(takeInNewMaterials);
  texture.onDisposeObservable.add(() => watching.remove());
  return texture;
}
