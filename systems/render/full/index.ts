// All that the full shaders draw besides the scene itself. It is fetched only when they are in use.
import { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import type { Rock } from '../materials/rock.js';
import type { Water } from '../materials/water.js';
import { createPostEffects } from './post-effects.js';
import { createShadowMaps } from './shadow-maps.js';
import { createStoneTexture } from './stone-texture.js';
import { createWaveTexture } from './wave-texture.js';

/** `wanted` is read at each frame. */
export function createFullEffects(water: Water, rock: Rock, wanted: { readonly hasSunEffects: boolean }) {
  const { scene } = water;
  const engine = scene.getEngine();
  const textures = [createStoneTexture(scene, rock.relief), createWaveTexture(water)];
  const shadows = createShadowMaps(water, rock.meshes);
  const post = createPostEffects(water, wanted);
  let targets: RenderTargetTexture[] = [];

  const observers = [
    scene.onBeforeRenderObservable.add(() => {
      if (!water.shared.isLean) for (const texture of textures) texture.draw();
    }),
    scene.onBeforeCameraRenderObservable.add((camera) => {
      // The water is lit for one eye. A second camera, such as a user's inset, gets no effects of its own.
      if (scene.activeCameras?.length && camera !== scene.activeCameras[0]) return;
      const isFull = !water.shared.isLean;
      // The buffer of depths is read as a perspective's, and needs more than 8 bits.
      const canFinish = camera.mode === Camera.PERSPECTIVE_CAMERA && engine.getCaps().textureHalfFloatRender;
      post.attachTo(isFull && canFinish ? camera : undefined);
      if (!isFull) shadows.forget();
      targets = isFull ? shadows.plan(wanted.hasSunEffects) : [];
      camera.customRenderTargets.push(...targets);
    }),
    scene.onAfterCameraRenderObservable.add((camera) => {
      camera.customRenderTargets = camera.customRenderTargets.filter((target) => !targets.includes(target));
    }),
    engine.onContextRestoredObservable.add(() => [...textures, shadows].forEach((part) => part.forget())),
  ];

  const parts = [...textures, shadows, post];
  return {
    isReady: () => parts.map((part) => part.isReady()).every(Boolean),
    dispose(): void {
      for (const observer of observers) observer.remove();
      for (const part of parts) part.dispose();
    },
  };
}
