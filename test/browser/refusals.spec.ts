import { expect } from '@playwright/test';
import { dive, notices, test } from './fixtures.js';
import { expectAccessible } from './screen-checks.js';

test('a browser without WebGL is told so, and still has the menu', async ({ page }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto('/');
  await expect(page.getByRole('alert')).toContainText('needs WebGL 2');
  await expectAccessible(page, 'no game');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Create' }).click();
  await expect(notices(page)).toContainText('needs WebGL 2');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Worlds' })).toBeFocused();
});

test('an address is read in any letter case, and what is wrong with it is said over a game', async ({ page }) => {
  await dive(page, `?Seed=hello&terrain=HILLS&quality=LOW&compute=${encodeURIComponent('<b>fast</b>')}`);
  await expect(notices(page).locator('span')).toHaveText([
    'The address has “compute=<b>fast</b>”, which was ignored. It can be auto, gpu or cpu.',
  ]);
  await page.keyboard.press('Escape');
  await expect(page.locator('.hadal-world')).toContainText('Hills 754077114');

  await dive(page, '?mode=expedition&seaLevel=5&quality=low');
  await expect(notices(page)).toContainText('The address asks for a world that cannot be made');
});
