import { expect, type Page } from '@playwright/test';
import { advance, dive, hold, test } from './fixtures.js';
import { expectAccessible } from './screen-checks.js';

async function expectClean(page: Page, shown: string): Promise<void> {
  await advance(page, 0);
  await expect(page.locator(shown).first()).toBeVisible();
  await expectAccessible(page, shown);
}

test.use({ hasTouch: true, viewport: { width: 380, height: 660 } });

test('every menu and panel is clean under axe', async ({ page }) => {
  await dive(page, '?seed=7&terrain=hills');
  await hold(page, ['Digit3'], 0);
  await expectClean(page, '.hadal-help');
  await page.getByRole('button', { name: 'Pilot' }).tap();
  await expectClean(page, '.hadal-stick');
  await page.keyboard.press('KeyM');
  await expectClean(page, '.hadal-map');
  await page.keyboard.press('KeyM');
  await page.keyboard.press('KeyP');
  await expectClean(page, '.hadal-pause');
  await page.keyboard.press('KeyG');
  await expectClean(page, '.hadal-key-list');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Resume' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expectClean(page, '.hadal-world');
});
