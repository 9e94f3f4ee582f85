import type { Scene } from '@babylonjs/core/scene.js';
import { expect, type Page } from '@playwright/test';
import type { AttachedTerrain } from '../../app/game/index.js';
import type { Simulation } from '../../app/index.js';
import { changedShare } from './fixtures.js';
import { testOnSite } from './plugin-page.js';

declare const sim: Simulation;
declare const scene: Scene;
declare const terrain: AttachedTerrain;

const PAGE = 'examples/own-scene/index.html';
const test = testOnSite({ build: { rolldownOptions: { input: [PAGE] } } });
test.use({ viewport: { width: 240, height: 300 } });

const picture = (page: Page) =>
  page.evaluate(async () => {
    sim.step();
    scene.render();
    await sim.meshes();
    await scene.whenReadyAsync();
    scene.render();
    const copy = new OffscreenCanvas(40, 50).getContext('2d')!;
    copy.drawImage(scene.getEngine().getRenderingCanvas()!, 0, 0, 40, 50);
    return [...copy.getImageData(0, 0, 40, 50).data];
  });

for (const query of ['', '?sea']) {
  test(`the own-scene example${query} shows terrain in a left-handed scene, digs where it is clicked, and detaches`, async ({
    page,
  }) => {
    await page.goto(`/${PAGE}${query}`);
    await page.waitForFunction(() => 'terrain' in window);
    await page.evaluate(() => {
      scene.getEngine().stopRenderLoop();
      terrain.viewer.viewDistance = 128;
    });
    const whole = await picture(page);
    await page.mouse.click(120, 150);
    const dug = await picture(page);
    expect(changedShare(whole, dug)).toBeGreaterThan(0.005);
    expect(changedShare(whole, dug)).toBeLessThan(0.2);

    // If the right side of each triangle is drawn, drawing both changes little.
    await page.evaluate(() => scene.materials.forEach((material) => (material.backFaceCulling = false)));
    expect(changedShare(dug, await picture(page))).toBeLessThan(0.02);

    await page.evaluate(() => terrain.detach());
    expect(changedShare(dug, await picture(page))).toBeGreaterThan(0.5);
    expect(await page.evaluate(() => scene.meshes.length)).toBe(0);
  });
}
