import { expect, type Page } from '@playwright/test';
import { dive, notices } from './fixtures.js';
import { test } from './plugin-page.js';

/** Gives the tick at which the world is stored. */
async function storeOneEdit(page: Page): Promise<number> {
  await dive(page, '?seed=7&terrain=hills');
  await page.evaluate(() => {
    hadal.sim.edit({ tool: 'carve', center: [0, -60, 0], radius: 4 });
    hadal.sim.step();
  });
  await page.keyboard.press('Escape');
  await expect(page.locator('.hadal-world')).toContainText('Seed 7');
  return page.evaluate(() => hadal.sim.tick);
}

for (const driver of ['the game', 'a script']) {
  test(`a tick that throws when run by ${driver} is not saved, even as the tab closes`, async ({ context, page }) => {
    // A tab of its own, because an error on the page is expected here.
    const tab = await context.newPage();
    const tick = await storeOneEdit(tab);
    const message = `system "burnFuse" failed at tick ${tick}: <i>bang</i>`;
    const failure = await tab.evaluate(async (driver) => {
      const { sim } = hadal;
      // Sent in the same task as the tick, or autosave might rightly store the commands while they wait.
      function doom(): void {
        sim.edit({ tool: 'carve', center: [20, -60, 0], radius: 4 });
        sim.send('lightFuse', 0);
      }
      if (driver === 'a script') return (async () => (doom(), sim.step()))().catch((error: Error) => error.message);
      const frame = sim.frame.bind(sim);
      sim.frame = () => (doom(), frame(1 / 64));
      hadal.resume();
      return new Promise((resolve) => addEventListener('error', ({ error }) => resolve((error as Error).message)));
    }, driver);
    expect(failure).toBe(message);
    expect(await tab.evaluate(() => hadal.sim.stats().edits)).toBe(2);
    if (driver === 'the game') {
      await expect(tab.locator('.hadal-message')).toContainText(message);
      await expect(notices(tab)).toContainText('saving has stopped');
      expect(await tab.evaluate(() => hadal.sim.tick)).toBe(tick);
    }
    await tab.goto('about:blank');
    await tab.close();

    await dive(page, '');
    expect(await page.evaluate(() => hadal.sim.stats().edits)).toBe(1);
  });
}
