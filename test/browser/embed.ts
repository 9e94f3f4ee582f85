import type { Page } from '@playwright/test';
import type { GameOptions } from '../../app/game/index.js';
import type { ForEmbedding } from './user-plugins.js';

declare const forEmbedding: ForEmbedding;

/** Replaces the page's game with one that is started as a user's page would. `orbit` is a point for a camera to circle. */
export async function embed(
  page: Page,
  options: GameOptions,
  orbit?: number[],
  flags?: Parameters<ForEmbedding['flagsOf']>,
): Promise<void> {
  await page.evaluate(
    async ([options, orbit, flags]) => {
      const { startGame, flagsOf, ArcRotateCamera, Vector3 } = forEmbedding;
      await hadal.dispose();
      const camera: GameOptions['camera'] = (scene) => {
        const made = new ArcRotateCamera('orbit', 1, 1, 30, Vector3.FromArray(orbit!), scene);
        made.attachControl();
        return made;
      };
      const game = await startGame(document.querySelector('.hadal-games > div')!, {
        ...options,
        ...(flags && { plugins: [flagsOf(...flags)] }),
        camera: orbit && camera,
      });
      game.pause();
      Object.assign(window, { hadal: game });
    },
    [options as object, orbit, flags] as const,
  );
}
