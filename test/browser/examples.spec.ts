import { expect, type Page } from '@playwright/test';
import { examples } from '../../examples/index.js';
import { advance, dive, hold, pauseOnceStarted, test } from './fixtures.js';

const countShown = (page: Page, name: string) =>
  page.evaluate((name) => {
    hadal.sim.frame(0);
    return hadal.scene.meshes.filter((mesh) => mesh.name === name).length;
  }, name);

for (const { name } of examples.filter(({ name }) => name !== 'torpedoes')) {
  test(`the ${name} example starts`, async ({ page }) => {
    await dive(page, `?example=${name}`);
    await page.keyboard.press('Escape');
    await expect(page.locator('.hadal-world')).toContainText(`${name} example`, { ignoreCase: true });
  });
}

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
