import { expect, type Page } from '@playwright/test';
import { dive, test } from './fixtures.js';

/** Runs frames, since the panels follow those, and leaves out the drawing, which is slow without a GPU. */
function play(page: Page, seconds: number): Promise<void> {
  return page.evaluate((seconds) => {
    hadal.scene.render = () => {};
    for (let frame = 0; frame < 16 * seconds; frame++) hadal.sim.frame(1 / 16);
  }, seconds);
}

test('a first visit teaches, gives up a find to the drill, and has Sandbox one click away', async ({ page }) => {
  await page.setViewportSize({ width: 640, height: 400 });
  await dive(page, '');
  await play(page, 0.25);
  const guide = page.locator('.hadal-quest-guide');
  const carve = page.getByRole('button', { name: 'Carve' });
  await expect(guide).toContainText('Press R to ping');
  await expect(carve).toBeHidden();

  await page.keyboard.press('KeyR');
  await play(page, 0.25);
  await expect(guide).toContainText('rise or sink');
  await expect(page.locator('.hadal-quest-marker')).toHaveText(/\d+ m/);

  await page.getByRole('button', { name: 'Play Sandbox instead' }).click();
  await play(page, 0.25);
  await expect(carve).toBeVisible();
  await expect(guide).toBeHidden();

  await dive(page, '?mode=expedition&seed=7');
  await page.evaluate(() => hadal.sim.teleport([14, -34, -48]));
  for (const key of ['KeyW', 'Space']) await page.keyboard.down(key);
  await play(page, 2.5);
  await expect(guide).toContainText('Bronze bell');
  await page.keyboard.press('KeyL');
  await play(page, 0.25);
  const logbook = page.getByRole('dialog', { name: 'Logbook' });
  await expect(logbook).toContainText('Bronze bell');
  // Space is still down, so this is a repeat of it.
  const repeat = await page.evaluateHandle(() => {
    const seen: KeyboardEvent[] = [];
    addEventListener('keydown', (event) => seen.push(event), { capture: true });
    return seen;
  });
  await page.keyboard.down('Space');
  expect(await repeat.evaluate((seen) => seen.map((event) => event.defaultPrevented))).toEqual([true]);
  await page.keyboard.press('Escape');
  await expect(logbook).toBeHidden();
});
