import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { dive, dropFiles, notices, pauseOnceStarted, test } from './fixtures.js';

const fixture = (name: string) => readFileSync(`test/fixtures/heightmaps/${name}`);
const groundAt = (page: Page, x: number, z: number) =>
  page.evaluate(([x, z]) => (hadal.pause(), hadal.sim.raycast([x, 100, z], [0, -1, 0])!.point[1]), [x, z]);

test('a dropped survey is a world, whose scale can be set, and which is there after a reload', async ({ page }) => {
  await dive(page, '?terrain=hills');
  await dropFiles(page, { 'bay.tif': fixture('tiles-float.tif'), 'cut.png': fixture('image.png').subarray(0, 90) });
  await expect(notices(page)).toContainText(/“bay.tif” is a new world: 38 by 51 m.*“cut.png”: this PNG is damaged/s);
  expect(await groundAt(page, 20, 30)).toBeCloseTo(-80, 1);

  await page.getByRole('button', { name: 'Set its scale' }).click();
  await page.getByLabel('Cell, east–west').fill('wide');
  await page.keyboard.press('Enter');
  await expect(notices(page)).toContainText('“Cell, east–west” should be a number of metres above 0');
  await page.getByLabel('Cell, east–west').fill('20');
  await page.keyboard.press('Enter');
  await expect(notices(page)).toContainText('380 by 51 m');
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.reload();
  await pauseOnceStarted(page);
  expect(await groundAt(page, 200, 30)).toBeCloseTo(-80, 1);
});
