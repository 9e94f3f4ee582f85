import { expect } from '@playwright/test';
import { advance, dive, hold, test } from './fixtures.js';
import { layoutFaults, SCREENS } from './screen-checks.js';

const PARTS = '.hadal-panel, .hadal-corner, .hadal-opener, .hadal-notice, .hadal-stick, .hadal-touch-button';

test.use({ hasTouch: true });

for (const [what, query, keys] of [
  ['a brush’s settings and the statistics', '?terrain=hills', ['Digit6', 'KeyI']],
  ['the stamp’s settings', '?terrain=hills', ['Digit0', 'BracketRight']],
  ['the drop tool’s settings', '?terrain=hills', ['BracketLeft']],
  ['an expedition’s lessons', '?mode=expedition', []],
] as const) {
  test(`with ${what}, nothing covers anything else on any screen`, async ({ page }) => {
    await dive(page, `${query}&seed=7&quality=low`);
    await page.evaluate(() => void (hadal.scene.render = () => {}));
    await hold(page, [...keys], 0);
    for (const screen of SCREENS) {
      await page.setViewportSize(screen);
      for (const pointerType of ['mouse', 'touch']) {
        await page.getByRole('application').dispatchEvent('pointerdown', { pointerType, isPrimary: true });
        await advance(page, 0);
        expect.soft(await layoutFaults(page, PARTS), `${screen.width}x${screen.height}, ${pointerType}`).toEqual([]);
      }
      // The chase camera keeps the submarine between 40% and 78% of the way down.
      const buttons = (await page.locator('.hadal-touch-buttons').boundingBox())!;
      expect.soft(buttons.y / screen.height, `${screen.width}x${screen.height}`).toBeGreaterThan(0.78);
    }
    const text = await page.locator('.hadal-opener').evaluate((node) => parseFloat(getComputedStyle(node).fontSize));
    expect(text, 'text at 4K').toBeGreaterThan(24);
  });
}
