import { Constants } from '@babylonjs/core/Engines/constants.js';
import { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { anisotropyFor } from '../renderer.js';

/** A texture that materials hold from the start, and whose picture comes later. Whoever makes a picture disposes it. */
export class TextureSlot extends BaseTexture {
  /** Until it is set, the slot shows the blank that it was made with. */
  picture: InternalTexture | undefined;

  constructor(scene: Scene, blank: InternalTexture | null, isTiled = true) {
    super(scene, blank);
    this.wrapU = this.wrapV = isTiled ? Constants.TEXTURE_WRAP_ADDRESSMODE : Constants.TEXTURE_CLAMP_ADDRESSMODE;
    this.anisotropicFilteringLevel = isTiled ? anisotropyFor(scene.getEngine()) : 1;
  }

  override getInternalTexture(): InternalTexture | null {
    return this.picture ?? super.getInternalTexture();
  }

  override isReady(): boolean {
    return true;
  }
}

/** Its blank is one colour, of four bytes. */
export function createColourSlot(scene: Scene, colour: number[]): TextureSlot {
  const [format, sampling] = [Constants.TEXTUREFORMAT_RGBA, Constants.TEXTURE_NEAREST_SAMPLINGMODE];
  return new TextureSlot(
    scene,
    scene.getEngine().createRawTexture(Uint8Array.from(colour), 1, 1, format, false, false, sampling),
  );
}
