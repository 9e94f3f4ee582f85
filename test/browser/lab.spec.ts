import { expect } from '@playwright/test';
import { test } from './fixtures.js';

test.use({ viewport: { width: 720, height: 400 } });

test("the lab's panels work by pointer and keyboard, and lead back into the game", async ({ page }) => {
  const status = page.getByRole('status');
  await page.goto('/lab.html');
  await page.getByRole('radio', { name: 'tetrahedra' }).check();
  await page.getByRole('button', { name: 'One cell' }).click();
  await expect(status).toContainText(/^1 of \d+ crossed cells/);

  await page.getByRole('tab', { name: 'Field' }).press('ArrowRight');
  await expect(page).toHaveURL(/#cube$/);
  await page.getByRole('slider', { name: 'Case' }).fill('0');
  for (const corner of [1, 5, 7]) await page.getByRole('button', { name: `Corner ${corner}` }).click();
  await expect(status).toContainText('Case 162: 3 triangles');

  await page.getByRole('tab', { name: 'Squares' }).click();
  await page.getByRole('button', { name: 'Fill' }).click();
  await expect(status).toContainText('2,048 triangles, or 2 merged');
  await page.getByRole('radio', { name: 'instanced' }).check();
  await expect(status).toContainText('1 leaf');
  await page.getByLabel('Grid to paint').click();
  await expect(status).toContainText('leaves');

  await page.getByRole('tab', { name: 'Recipe' }).click();
  const editor = page.getByRole('textbox', { name: 'Recipe' });
  await editor.fill('{ "density": { "type": "plane", "height": "<b>" } }');
  await expect(page.getByRole('alert')).toContainText(/recipe:1:\d+: .*height is "<b>"/);
  await editor.fill('{ "density": { "type": "plane", "height": 0.5 } } // level');
  await expect(status).toContainText('41,472 triangles');
  await page.getByRole('slider', { name: 'height' }).fill('-12');
  await expect(editor).toHaveValue('{ "density": { "type": "plane", "height": -12 } } // level');

  await page.getByRole('button', { name: 'Dive into this' }).click();
  await page.waitForFunction(() => 'hadal' in window);
  expect(await page.evaluate(() => [-13, -11].map((y) => hadal.sim.density(0, y, 0) > 0))).toEqual([true, false]);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('link', { name: 'Open the lab' })).toHaveAttribute('href', 'lab.html');
});
