import { expect } from '@playwright/test';
import { binaryStl, box } from '../support/models.js';
import { advance, changedShare, dive, dropFile, picture, test } from './fixtures.js';

test.use({ viewport: { width: 640, height: 380 } });

test('a dropped model is previewed, placed by a click and undone, and a bad one says why', async ({ page }) => {
  await dive(page, '?seed=7&terrain=hills&quality=low');
  await page.evaluate(() => (hadal.sim.teleport([0, 300, 0]), hadal.sim.step(1)));
  const cube = box([0, 0, 0], [0.01, 0.01, 0.01]);
  await dropFile(page, 'leaf.stl', binaryStl(cube.slice(0, 2)));
  await expect(page.getByText('Could not open “leaf.stl”: it has no inside')).toBeVisible();

  await dropFile(page, 'cube.stl', binaryStl(cube));
  await expect(page.getByText('Press where “cube.stl” should go')).toBeVisible();
  await page.mouse.move(320, 200);
  const previewed = await picture(page);
  await expect(page.getByRole('slider', { name: 'Size' })).toHaveValue('24');
  const rockAhead = () => page.evaluate(() => hadal.sim.raycast([0, 300, 0], [0, 0, -1], 60) !== undefined);
  expect(await rockAhead()).toBe(false);

  await page.mouse.click(320, 200);
  await advance(page, 2);
  expect(await rockAhead()).toBe(true);
  await page.keyboard.press('z');
  await page.keyboard.press('Digit1');
  await advance(page, 2);
  expect(await rockAhead()).toBe(false);
  expect(changedShare(previewed, await picture(page))).toBeGreaterThan(0.05);
});
