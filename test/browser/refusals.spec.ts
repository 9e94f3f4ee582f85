import { expect } from '@playwright/test';
import { test } from './fixtures.js';

test('a browser without WebGL is told so', async ({ page }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto('/');
  await expect(page.getByRole('alert')).toContainText('needs WebGL 2');
});

test('a bad seed or terrain is explained, as text', async ({ page }) => {
  await page.goto('/?seed=seven');
  await expect(page.getByRole('alert')).toHaveText(/seed is "seven"; expected a whole number/);
  await page.goto(`/?terrain=${encodeURIComponent('<b>reef</b>')}`);
  await expect(page.getByRole('alert')).toHaveText(/terrain is "<b>reef<\/b>"; expected .*ocean/);
});
