import type { createFullEffects } from './full/index.js';
import type { Rock } from './materials/rock.js';
import type { Water } from './materials/water.js';

/**
 * Adds shadows, the rock's relief, waves, contact shading, sunbeams and bloom to a scene, whenever its shaders are not
 * lean. Their code is fetched at the first such frame, and `scene.whenReadyAsync` waits for it. They go with the water.
 */
export function addFullEffects(water: Water, rock: Rock, wanted = { hasSunEffects: true }): void {
  const { scene } = water;
  // An engine that draws nothing has no depth textures.
  if (!scene.getEngine().getCaps().depthTextureExtension) return;
  let effects: ReturnType<typeof createFullEffects> | undefined;
  let state: 'unasked' | 'fetching' | 'done' = 'unasked';

  function fetchIfNeeded(): void {
    if (state !== 'unasked' || water.shared.isLean) return;
    state = 'fetching';
    void import('./full/index.js')
      .then((full) => {
        if (state === 'fetching' && !scene.isDisposed) effects = full.createFullEffects(water, rock, wanted);
      })
      .catch((error) => console.error('Shadows and bloom could not be loaded, so the picture goes without.', error))
      .finally(() => (state = 'done'));
  }

  const check = { isReady: () => state !== 'fetching' && (effects?.isReady() ?? true) };
  scene.addIsReadyCheck(check);
  const watching = scene.onBeforeRenderObservable.add(fetchIfNeeded);
  fetchIfNeeded();
  water.onDispose.add(() => {
    state = 'done';
    watching.remove();
    scene.removeIsReadyCheck(check);
    effects?.dispose();
  });
}
