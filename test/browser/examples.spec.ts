import { expect, type Page } from '@playwright/test';
import { examples } from '../../examples/index.js';
import { advance, dive, hold, pauseOnceStarted, test } from './fixtures.js';

const countShown = (page: Page, name: string) =>
  page.evaluate((name) => {
    hadal.sim.frame(0);
    return hadal.scene.meshes.filter((mesh) => mesh.name === name).length;
  }, name);

for (const { name } of examples.filter(({ name }) => name !== 'torpedoes' && name !== 'eel')) {
  test(`the ${name} example starts`, async ({ page }) => {
    await dive(page, `?example=${name}`);
    await page.keyboard.press('Escape');
    await expect(page.locator('.hadal-world')).toContainText(`${name} example`, { ignoreCase: true });
  });
}

test('the eel has its model, after a reload too', async ({ page }) => {
  async function countDrawn(): Promise<number> {
    await pauseOnceStarted(page);
    await page.evaluate(async () => {
      hadal.sim.frame(0);
      await Promise.all([hadal.sim.meshes(), hadal.scene.whenReadyAsync()]);
      hadal.sim.frame(0);
    });
    return page.evaluate(() => hadal.scene.getMeshByName('eel_primitive0')!.thinInstanceCount);
  }
  await dive(page, '?example=eel');
  await advance(page, 7 * 64);
  expect(await countDrawn()).toBe(1);
  await hold(page, ['KeyE'], 2);
  await page.keyboard.press('Escape');
  await expect(page.locator('.hadal-world')).toContainText('· saved');
  await page.evaluate(() => history.replaceState(history.state, '', '/'));
  await page.reload();
  expect(await countDrawn()).toBe(1);
});

test('a torpedo is fired, survives a reload, and blasts a crater', async ({ page }) => {
  await dive(page, '?example=torpedoes');
  await page.evaluate(() => hadal.sim.control({ pitch: -1 }));
  await page.evaluate(() => hadal.sim.step(64));
  await hold(page, ['KeyT'], 2);
  expect(await countShown(page, 'torpedo')).toBe(1);

  // Opening the menu saves the world.
  await page.keyboard.press('Escape');
  await expect(page.locator('.hadal-world')).toContainText('· saved');
  await page.evaluate(() => history.replaceState(history.state, '', '/'));
  await page.reload();
  await pauseOnceStarted(page);

  await advance(page, 5 * 64);
  expect(await countShown(page, 'torpedo')).toBe(0);
  await expect(page.getByText('hits: 1')).toBeAttached();
  expect(await page.evaluate(() => hadal.sim.stats().edits)).toBe(1);
});
