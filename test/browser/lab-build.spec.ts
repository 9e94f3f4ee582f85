import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { buildTerrain, readDescription } from '../../app/cli/build-terrain.js';
import { test } from './fixtures.js';

test('the lab shows a build, and says what is missing from a part of one', async ({ page }) => {
  const [description, out] = [test.info().outputPath('terrain.json'), test.info().outputPath('out')];
  writeFileSync(
    description,
    '{ "x_border": 220, "y_border": 150, "seed": 4, "scale": 120, "height_range": [0, 40], "erosion": {} }',
  );
  await buildTerrain(readDescription(description, undefined), { out });
  const files = readdirSync(out).map((name) => join(out, name));

  await page.setViewportSize({ width: 900, height: 500 });
  await page.goto('/lab.html#build');
  const canvas = page.getByRole('img', { name: 'The terrain of a build' });
  const empty = await canvas.screenshot();
  await page.getByLabel("A build's files").setInputFiles(files);
  await expect(page.getByRole('status')).toHaveText('Seed 4: 221 × 151 points, 4 pieces in 1 file.');
  await expect.poll(async () => (await canvas.screenshot()).length).toBeGreaterThan(5 * empty.length);
  await page.getByLabel("A build's files").setInputFiles(files.filter((name) => !name.endsWith('.glb')));
  await expect(page.getByRole('alert')).toContainText('.glb is missing');
});
