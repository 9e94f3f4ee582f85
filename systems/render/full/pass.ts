// One shader run over the whole of a render target.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { RenderTargetWrapper } from '@babylonjs/core/Engines/renderTargetWrapper.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { EffectRenderer, EffectWrapper } from '@babylonjs/core/Materials/effectRenderer.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';

const vertexShader = /* glsl */ `
attribute vec2 position;
varying vec2 vUV;

void main() {
  vUV = 0.5 + 0.5 * position;
  gl_Position = vec4(position, 0.0, 1.0);
}`;

export interface PassShader {
  /** It has `vUV`, from 0 to 1. */
  fragment: string;
  uniforms?: string[];
  samplers?: string[];
}

/** A target's picture, for a later pass to read. It ends at its edges. */
export const readable = (picture: InternalTexture | null): ThinTexture =>
  Object.assign(new ThinTexture(picture), {
    wrapU: Constants.TEXTURE_CLAMP_ADDRESSMODE,
    wrapV: Constants.TEXTURE_CLAMP_ADDRESSMODE,
    anisotropicFilteringLevel: 1,
  });

/** Makes passes and their targets, and disposes them all. */
export function createPasses(scene: Scene) {
  const engine = scene.getEngine();
  const renderer = new EffectRenderer(engine);
  const wrappers: EffectWrapper[] = [];
  const caps = engine.getCaps();
  /** Without it nothing is brighter than white. */
  const highRange = caps.textureHalfFloatRender
    ? Constants.TEXTURETYPE_HALF_FLOAT
    : Constants.TEXTURETYPE_UNSIGNED_BYTE;

  function create(name: string, { fragment, uniforms = [], samplers = [] }: PassShader) {
    const fragmentShader = `precision highp float;\nvarying vec2 vUV;\n${fragment}`;
    const wrapper = new EffectWrapper({
      engine,
      name,
      vertexShader,
      fragmentShader,
      uniformNames: uniforms,
      samplerNames: samplers,
    });
    wrappers.push(wrapper);
    return (target: RenderTargetWrapper, bind?: (effect: Effect) => void): void => {
      if (bind) wrapper.onApplyObservable.addOnce(() => bind(wrapper.effect));
      renderer.render(wrapper, target);
    };
  }

  function createTarget(width: number, height: number, { type = highRange, hasMipmaps = false } = {}) {
    const samplingMode = hasMipmaps
      ? Constants.TEXTURE_TRILINEAR_SAMPLINGMODE
      : Constants.TEXTURE_BILINEAR_SAMPLINGMODE;
    const size = { width: Math.max(1, width), height: Math.max(1, height) };
    return engine.createRenderTargetTexture(size, {
      type,
      samplingMode,
      generateMipMaps: hasMipmaps,
      generateDepthBuffer: false,
    });
  }

  function dispose(): void {
    for (const wrapper of wrappers) wrapper.dispose();
    renderer.dispose();
  }

  return { create, createTarget, highRange, isReady: () => wrappers.every((wrapper) => wrapper.isReady()), dispose };
}
