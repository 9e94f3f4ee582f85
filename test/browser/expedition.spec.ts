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

const usePointer = (page: Page, pointerType: string) =>
  page.locator('.hadal-game').dispatchEvent('pointerdown', { pointerType, isPrimary: true });

const resourceNamed = (page: Page, wanted: string) =>
  page.evaluateHandle((wanted) => {
    const { world } = hadal.sim;
    const { values } = world[Object.getOwnPropertySymbols(world).find(({ description }) => description === 'registry')];
    return [...values].find(([{ name }]) => name === wanted)[1];
  }, wanted);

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
  const expedition = await resourceNamed(page, 'expedition');
  await expedition.evaluate(({ logbook }) => logbook.push({ name: 'answer', tick: hadal.sim.tick, depth: 1100 }));
  await page.keyboard.press('KeyL');
  await play(page, 1 / 16);
  await expect(logbook).toContainText('Contract 1');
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

  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await usePointer(page, screen.width < 1000 ? 'touch' : 'mouse');
    await play(page, 1 / 16);
    const name = JSON.stringify(screen);
    expect.soft(await layoutFaults(page, '.hadal-panel, .hadal-corner, .hadal-touch > *'), name).toEqual([]);
    await expect.soft(guide, name).toBeInViewport({ ratio: 0.99 });
    await expect.soft(page.locator('.hadal-quest-marker .hadal-quest-range'), name).toBeInViewport({ ratio: 0.99 });
    const minimap = await page.locator('.hadal-minimap').boundingBox();
    expect.soft(minimap?.x ?? Infinity, name).toBeGreaterThan(screen.width / 2 + 50);
  }

  await page.setViewportSize(SCREENS[0]);
  await test.step('the marker is drawn over the panels, and off them while it points out of the picture', async () => {
    await usePointer(page, 'touch');
    await page.evaluate(() => hadal.sim.teleport([-60, -10, -60]));
    await play(page, 1);
    await expect(page.locator('.hadal-over .hadal-quest-marker .hadal-quest-sign')).toHaveAttribute(
      'data-look',
      'arrow',
    );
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

test('a docked pilot builds by keyboard and gamepad, holds gear by its button, and all of it fits every screen', async ({
  page,
}) => {
  await mockGamepad(page);
  await page.setViewportSize(SCREENS[4]);
  await dive(page, '?mode=expedition&seed=7&quality=low');
  await play(page, 0.25);
  const [guide, logbook] = [page.locator('.hadal-quest-guide'), page.getByRole('dialog', { name: 'Logbook' })];
  const [instruments, air] = [
    page.locator('.hadal-quest-instruments'),
    page.getByRole('button', { name: 'Air', exact: true }),
  ];
  await expect(instruments).toBeHidden();
  await page.getByRole('button', { name: 'Skip lessons' }).click();

  const [expedition, workshop] = [await resourceNamed(page, 'expedition'), await resourceNamed(page, 'hadal:workshop')];
  await expedition.evaluate(({ logbook }) =>
    logbook.push(...['bell', 'float'].map((name) => ({ name, tick: 0, depth: 30 }))),
  );
  await workshop.evaluate(({ stores, built }) => {
    stores.copper = 200;
    for (const name of ['sonar1', 'line', 'pump', 'charges', 'hull1']) built.add(name);
  });
  await page.evaluate(() => hadal.sim.teleport([-12, -29, 34]));
  await play(page, 0.5);
  await expect(page.getByRole('button', { name: '2 to build (L)' })).toBeVisible();
  await expect(air).toBeHidden();

  await page.keyboard.press('KeyL');
  await play(page, 1 / 16);
  await expectAccessible(page, 'the workshop');
  await expect(logbook.getByRole('button', { name: 'Build: Copper cells' })).toBeFocused();
  await page.keyboard.press('Enter');
  await play(page, 0.125);
  await expect(logbook.getByRole('button', { name: 'Built: Copper cells' })).toBeFocused();
  await page.evaluate(() => hadal.resume());
  await tap(page, 'Down', 'A', 'Right');
  await expect(logbook.getByRole('group', { name: 'Finds' })).toContainText('Glass float');
  await tap(page, 'B');
  await page.evaluate(() => hadal.pause());
  await play(page, 0.25);
  await expect(guide).toContainText('Built the air tank');
  await page.evaluate(() => hadal.sim.teleport([0, -20, -10]));
  await play(page, 0.25);

  await air.hover();
  await page.mouse.down();
  await play(page, 2);
  await page.mouse.up();
  await play(page, 1);
  // Two seconds and up to half a second more, at 40 of the tank's 260 cubic metres a second.
  await expect(instruments.getByRole('img', { name: /^Air: 6\d%/ })).toBeVisible();
  await page.getByRole('button', { name: 'Fold the guide' }).click();
  await expect(guide.getByRole('status')).toBeHidden();
  await page.getByRole('button', { name: 'Unfold the guide' }).click();
  await expectAccessible(page, 'gear and gauges');

  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await usePointer(page, screen.width < 1000 ? 'touch' : 'mouse');
    await play(page, 1 / 16);
    const name = JSON.stringify(screen);
    expect.soft(await layoutFaults(page, '.hadal-panel, .hadal-corner, .hadal-touch > *'), name).toEqual([]);
    for (const part of [guide, instruments, air]) await expect.soft(part, name).toBeInViewport({ ratio: 0.99 });
  }
});
