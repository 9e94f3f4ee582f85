import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { buildTerrain, describedGround, readDescription } from '../../app/cli/build-terrain.js';
import { test } from './fixtures.js';

test("the lab opens a build's folder, keeps it across tabs, and says what is missing from a part of one", async ({
  page,
}) => {
  const [description, out] = [test.info().outputPath('terrain.json'), test.info().outputPath('out')];
  writeFileSync(
    description,
    '{ "x_border": 220, "y_border": 150, "seed": 4, "scale": 120, "height_range": [0, 40], "erosion": {} }',
  );
  await buildTerrain(describedGround(readDescription(description, undefined)), { out });
  const files = readdirSync(out).map((name) => join(out, name));

  await page.setViewportSize({ width: 900, height: 500 });
  await page.goto('/lab.html#build');
  const canvas = page.getByRole('img', { name: 'The terrain of a build' });
  const empty = await canvas.screenshot();
  const summary = page.getByText('Seed 4: 221 × 151 points, 4 pieces in 1 file.');

  await page.getByRole('tab', { name: 'GPU' }).click();
  // Only the browser itself can drop a folder.
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [out], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await browser.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
  await expect(summary).toBeVisible();

  await page
    .locator('[type=file]:not([webkitdirectory])')
    .setInputFiles(files.filter((name) => !name.endsWith('.glb')));
  await expect(page.getByText('.glb is missing')).toBeVisible();
  await page.locator('[webkitdirectory]').setInputFiles(out);
  await expect(page.getByText('.glb is missing')).toBeHidden();

  await page.getByRole('tab', { name: 'GPU' }).click();
  await expect(summary).toBeHidden();
  await page.getByRole('tab', { name: 'Build' }).click();
  await expect(summary).toBeVisible();
  await expect.poll(async () => (await canvas.screenshot()).length).toBeGreaterThan(5 * empty.length);
});
