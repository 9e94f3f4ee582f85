import { expect, type Page } from '@playwright/test';
import { dive, test } from './fixtures.js';
import { mockGamepad, tap } from './gamepad.js';
import { expectAccessible, layoutFaults, SCREENS } from './screen-checks.js';

/** Runs frames, since the panels follow those, and leaves out the drawing, which is slow without a GPU. */
function play(page: Page, seconds: number): Promise<void> {
  return page.evaluate((seconds) => {
    hadal.scene.render = () => {};
    for (let frame = 0; frame < 16 * seconds; frame++) hadal.sim.frame(1 / 16);
    // Panels are not polled in every frame, but always in a still.
    hadal.sim.frame(0);
  }, seconds);
}

test('a first visit teaches, gives up a find to the drill, and asks before it becomes a Sandbox', async ({ page }) => {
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

  await page.getByRole('button', { name: 'Play Sandbox instead' }).dblclick();
  await play(page, 0.25);
  await expect(guide).toContainText('for good');
  await expect(carve).toBeHidden();
  await page.getByRole('button', { name: 'End it' }).click();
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
  await expectAccessible(page, 'the logbook');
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

  // The whole voyage is too long for a browser, so the last find is written into the logbook.
  await page.evaluate(() => {
    const { world } = hadal.sim;
    const { values } = world[Object.getOwnPropertySymbols(world).find(({ description }) => description === 'registry')];
    const [, expedition] = [...values].find(([{ name }]) => name === 'expedition');
    expedition.logbook.push({ name: 'answer', tick: world.tick, depth: 1100 });
  });
  await page.keyboard.press('KeyL');
  await play(page, 1 / 16);
  await logbook.getByRole('button', { name: 'Go on in Sandbox' }).click();
  await expect(logbook.getByRole('button', { name: 'Cancel' })).toBeFocused();
  await logbook.getByRole('button', { name: 'End it' }).click();
  await play(page, 0.125);
  await expect(logbook).toBeHidden();
  await expect(carve).toBeVisible();
});

test('the guide fits every screen, a gamepad skips it, and a hull that fails under the map is explained', async ({
  page,
}) => {
  await mockGamepad(page);
  await dive(page, '?mode=expedition&seed=7&quality=low');
  await play(page, 0.25);
  await page.keyboard.press('KeyR');
  await play(page, 0.25);
  const guide = page.locator('.hadal-quest-guide');
  const usePointer = (pointerType: string) =>
    page.locator('.hadal-game').dispatchEvent('pointerdown', { pointerType, isPrimary: true });

  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await usePointer(screen.width < 1000 ? 'touch' : 'mouse');
    await play(page, 1 / 16);
    const name = JSON.stringify(screen);
    expect.soft(await layoutFaults(page, '.hadal-panel, .hadal-corner, .hadal-touch > *'), name).toEqual([]);
    await expect.soft(guide, name).toBeInViewport({ ratio: 0.99, timeout: 1000 });
    await expect.soft(page.locator('.hadal-quest-range'), name).toBeInViewport({ ratio: 0.99, timeout: 1000 });
    const minimap = await page.locator('.hadal-minimap').boundingBox();
    expect.soft(minimap?.x ?? Infinity, name).toBeGreaterThan(screen.width / 2 + 50);
  }

  await page.setViewportSize(SCREENS[0]);
  await test.step('the marker is drawn over the panels, and off them while it points out of the picture', async () => {
    await usePointer('touch');
    await page.evaluate(() => hadal.sim.teleport([-60, -10, -60]));
    await play(page, 1);
    await expect(page.locator('.hadal-over .hadal-quest-sign')).toHaveAttribute('data-look', 'arrow');
    const faults = async () => (await play(page, 1 / 16), layoutFaults(page, '.hadal-panel, .hadal-quest-range'));
    await expect.poll(faults).toEqual([]);
    await expectAccessible(page, 'a lesson');
  });

  await page.evaluate(() => hadal.resume());
  await tap(page, 'R3');
  await expect(page.getByRole('button', { name: 'Skip lessons' })).toBeFocused();
  await tap(page, 'A');
  await expect(guide).toContainText('Next find');
  await tap(page, 'Back');
  await page.evaluate(() => (hadal.pause(), hadal.sim.teleport([0, -400, 0])));
  const map = page.getByRole('dialog', { name: 'Map' });
  await play(page, 0.125);
  await expect(map).toContainText('Hull straining: rise above 70 m');
  await play(page, 1);
  await expect(map).toContainText('The hull failed. That was too deep for it.');
  await page.evaluate(() => hadal.sim.step(640));
  await play(page, 1 / 16);
  await page.keyboard.press('Escape');
  await play(page, 1 / 16);
  await expect(guide).toContainText('The hull failed');
  await expect(page.locator('.hadal-notice')).toHaveCount(0);
});
