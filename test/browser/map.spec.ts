import { expect } from '@playwright/test';
import { advance, dive, positionOf, test } from './fixtures.js';

test('the map opens, shows digging, and keeps a marker’s name as text', async ({ page }) => {
  await dive(page, '?seed=7&quality=low');
  await page.evaluate(() => {
    // Only the map is looked at.
    hadal.scene.render = () => {};
    hadal.sim.ping();
    hadal.sim.step(128);
  });
  await page.keyboard.press('m');
  await advance(page, 0);
  const map = page.getByRole('dialog', { name: 'Map' });
  await expect(map).toBeVisible();
  for (let step = 0; step < 5; step++) await page.keyboard.press('Equal');

  /** At 7 m east of the submarine, on a map 52 m wide. Rock is redder than it is blue. */
  const ground = () =>
    map.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
      hadal.sim.frame(1 / 16);
      const [red, , blue] = canvas.getContext('2d')!.getImageData(canvas.width * 0.635, canvas.height / 2, 1, 1).data;
      return red > blue ? 'rock' : blue > 60 ? 'water' : 'fog';
    });
  const [x, y, z] = await positionOf(page);
  const center: [number, number, number] = [x + 7, y, z];
  const poll = { intervals: [50] };
  await expect.poll(ground, poll).toBe('water');
  await page.evaluate((center) => hadal.sim.edit({ tool: 'fill', center, radius: 3 }), center);
  await expect.poll(ground, poll).toBe('rock');
  await page.evaluate((center) => hadal.sim.edit({ tool: 'carve', center, radius: 5 }), center);
  await expect.poll(ground, poll).toBe('water');

  const label = '<img src=x> & "more"';
  await map.getByLabel('New marker').pressSequentially(label);
  await page.keyboard.press('Enter');
  await ground();
  await expect(map.getByLabel('Name', { exact: true })).toHaveValue(label);
  await expect(map.locator('img')).toHaveCount(0);
  await map.getByRole('button', { name: `Remove ${label}` }).click();
  await ground();
  await expect(map.getByLabel('Name', { exact: true })).toHaveCount(0);

  await page.keyboard.press('Escape');
  await expect(map).toBeHidden();
});
