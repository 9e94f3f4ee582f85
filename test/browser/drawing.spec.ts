import { expect } from '@playwright/test';
import { changedShare, dive, picture, test } from './fixtures.js';

test('terrain is drawn, and is drawn again after the context is lost', async ({ page }) => {
  await dive(page, '');
  const before = await picture(page);
  expect(changedShare(before, await picture(page, { terrain: false }))).toBeGreaterThan(0.25);

  const context = await page.evaluateHandle(() =>
    document.querySelector('canvas')!.getContext('webgl2')!.getExtension('WEBGL_lose_context'),
  );
  await context.evaluate((extension) => extension!.loseContext());
  await expect(page.getByRole('alert')).toContainText('graphics context was lost');
  await context.evaluate((extension) => extension!.restoreContext());
  await expect(page.getByRole('alert')).toBeHidden();
  expect(changedShare(before, await picture(page))).toBeLessThan(0.01);
});

test('a rock covers the same pixels 6,000 km out as near the origin', async ({ page }) => {
  await dive(page, '?terrain=planet');
  // Both places are open water, and a whole number of pattern repeats apart.
  async function rockAt(x: number) {
    await page.evaluate((x) => {
      hadal.sim.teleport([x, 0, 2048]);
      hadal.sim.edit({ tool: 'fill', center: [x + 6, 0, 2030], radius: 10 });
      hadal.sim.step(2);
    }, x);
    const [rock, water] = [await picture(page), await picture(page, { terrain: false })];
    return changedShare(rock, water);
  }
  const [near, far] = [await rockAt(0), await rockAt(6144 * 1024)];
  expect(near).toBeGreaterThan(0.05);
  expect(far).toBeCloseTo(near, 2);
});

test('dispose leaves no element and no worker behind', async ({ page }) => {
  await dive(page, '?terrain=hills');
  expect(page.workers().length).toBeGreaterThan(0);
  // The page gives each game a div of its own as its container.
  const inContainer = page.locator('.hadal-games > div > *');
  await expect(inContainer).not.toHaveCount(0);
  await page.evaluate(() => hadal.dispose());
  await expect(inContainer).toHaveCount(0);
  await expect.poll(() => page.workers().length).toBe(0);
});
