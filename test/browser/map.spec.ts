import { expect, type Page } from '@playwright/test';
import { advance, dive, pauseOnceStarted, positionOf, test } from './fixtures.js';
import { mockGamepad, tap } from './gamepad.js';
import { expectAccessible, layoutFaults, SCREENS } from './screen-checks.js';

const QUERY = '?seed=7&terrain=hills&quality=low';
const mapOf = (page: Page) => page.getByRole('dialog', { name: 'Map' });
const buttonOf = (page: Page, name: string) => mapOf(page).getByRole('button', { name, exact: true });
const depthOf = async (page: Page) => parseInt((await page.locator('.hadal-map-depth').innerText()).slice(6));
const stopDrawing = (page: Page) => page.evaluate(() => void (hadal.scene.render = () => {}));

/** Runs a tick, and a frame on each side of it. */
async function settle(page: Page): Promise<void> {
  await advance(page, 1);
  await advance(page, 0);
}

async function press(page: Page, key: string): Promise<void> {
  await page.keyboard.press(key);
  await settle(page);
}

const namesOf = (page: Page) =>
  mapOf(page)
    .getByLabel('Name', { exact: true })
    .evaluateAll((fields: HTMLInputElement[]) => fields.map(({ value }) => value));

/** By the scale bar. */
const pixelsPerMetre = (page: Page) =>
  page.locator('.hadal-map-scale').evaluate((bar) => bar.getBoundingClientRect().width / parseInt(bar.textContent));

test('the map opens, shows digging, and keeps a marker’s name as text', async ({ page }) => {
  await dive(page, '?seed=7&quality=low');
  await page.evaluate(() => {
    // Only the map is looked at.
    hadal.scene.render = () => {};
    hadal.sim.ping();
    hadal.sim.step(128);
  });
  await page.keyboard.press('m');
  await advance(page, 0);
  const map = page.getByRole('dialog', { name: 'Map' });
  await expect(map).toBeVisible();
  for (let step = 0; step < 5; step++) await page.keyboard.press('Equal');

  /** At 7 m east of the submarine, on a map 52 m wide. Rock is redder than it is blue. */
  const ground = () =>
    map.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
      hadal.sim.frame(1 / 8);
      const [red, , blue] = canvas.getContext('2d')!.getImageData(canvas.width * 0.635, canvas.height / 2, 1, 1).data;
      return red > blue ? 'rock' : blue > 60 ? 'water' : 'fog';
    });
  const [x, y, z] = await positionOf(page);
  const center: [number, number, number] = [x + 7, y, z];
  const poll = { intervals: [50] };
  await expect.poll(ground, poll).toBe('water');
  await page.evaluate((center) => hadal.sim.edit({ tool: 'fill', center, radius: 3 }), center);
  await expect.poll(ground, poll).toBe('rock');
  await page.evaluate((center) => hadal.sim.edit({ tool: 'carve', center, radius: 5 }), center);
  await expect.poll(ground, poll).toBe('water');

  const label = '<img src=x> & "more"';
  await map.getByLabel('New marker').pressSequentially(label);
  await page.keyboard.press('Enter');
  await ground();
  await expect(map.getByLabel('Name', { exact: true })).toHaveValue(label);
  await expect(map.locator('img')).toHaveCount(0);
  await map.getByRole('button', { name: `Remove ${label}` }).click();
  await ground();
  await expect(map.getByLabel('Name', { exact: true })).toHaveCount(0);

  await page.keyboard.press('Escape');
  await expect(map).toBeHidden();
});

test('the map shares the keys with the game, and its markers are renamed in place', async ({ page }) => {
  await page.setViewportSize({ width: 640, height: 380 });
  const keys = { 'Ping/KeyR': ['KeyR', 'KeyE'] };
  await page.addInitScript((keys) => (localStorage['hadal-preferences'] ??= JSON.stringify({ keys })), keys);
  await dive(page, QUERY);
  await stopDrawing(page);
  const [map, logbook] = [mapOf(page), page.getByRole('dialog', { name: 'Logbook' })];
  const autoPing = buttonOf(page, 'Auto ping while moving');

  await test.step('what was opened last lies on top', async () => {
    await press(page, 'l');
    await press(page, 'p');
    await page.getByRole('button', { name: 'Resume' }).click();
    await press(page, 'm');
    await expect(logbook).toBeHidden();
    await press(page, 'l');
    await logbook.getByRole('button', { name: 'Close' }).click();
    await expect(logbook).toBeHidden();
  });

  await test.step('E is the map’s though it is bound to Ping, and R, V and P work after a click', async () => {
    const [x, y, z] = await positionOf(page);
    const fogAfterPing = () =>
      page.evaluate(([x, y, z]) => (hadal.sim.step(64), hadal.sim.fogAt(x + 28, y, z)), [x, y, z]);
    await buttonOf(page, 'Deeper').click();
    await settle(page);
    const depth = await depthOf(page);
    await press(page, 'e');
    expect([await depthOf(page), await fogAfterPing()]).toEqual([depth - 2, 'unexplored']);
    await press(page, 'r');
    expect(await fogAfterPing()).toBe('visible');
    await press(page, 'v');
    await expect(autoPing).toHaveAttribute('aria-pressed', 'false');
    await press(page, 'p');
    await expect(page.getByRole('button', { name: 'Resume' })).toBeFocused();
    await press(page, 'p');
  });

  await test.step('renaming', async () => {
    for (let marker = 0; marker < 4; marker++) await press(page, 'Enter');
    const first = map.getByLabel('Name', { exact: true }).first();
    for (const [text, key] of [
      ['Wreck', 'Enter'],
      ['  ', 'Enter'],
      ['Oops', 'Escape'],
    ]) {
      await first.fill(text);
      await press(page, key);
      expect(await namesOf(page)).toEqual(['Wreck', 'Marker 2', 'Marker 3', 'Marker 4']);
    }
    await map.getByLabel('Name', { exact: true }).nth(2).fill('Edited');
    await buttonOf(page, 'Remove Marker 3').click();
    await settle(page);
    // The second half of a double click, on the row that has moved under the pointer.
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await settle(page);
    expect(await namesOf(page)).toEqual(['Wreck', 'Marker 2', 'Marker 4']);
  });

  await map.getByLabel('New marker').focus();
  await press(page, 'F2');
  await expect(page.getByRole('complementary', { name: 'Inspector' })).toBeVisible();
  await expectAccessible(page, 'the map and the inspector');
  for (const screen of SCREENS.slice(0, 4)) {
    await page.setViewportSize(screen);
    const parts = '.hadal-map-bar > *, .hadal-map-legend, .hadal-map-row, .hadal-inspector .hadal-row > *';
    expect.soft(await layoutFaults(page, parts), JSON.stringify(screen)).toEqual([]);
  }

  await page.reload();
  await pauseOnceStarted(page);
  await stopDrawing(page);
  await press(page, 'm');
  await expect(autoPing).toHaveAttribute('aria-pressed', 'false');
});

test.describe('without a keyboard', () => {
  test.use({ hasTouch: true, viewport: { width: 320, height: 568 } });

  test('a second finger opens the map, a pinch zooms it, and a gamepad works all of it', async ({ page }) => {
    await mockGamepad(page);
    await dive(page, QUERY);
    await stopDrawing(page);
    await settle(page);
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    const [thumb, finger] = await Promise.all(
      ['.hadal-stick', '.hadal-minimap'].map(async (part, id) => {
        const { x, y, width } = (await page.locator(part).first().boundingBox())!;
        return { id, x: x + width / 2, y: y + width / 2 };
      }),
    );
    await touch('touchStart', thumb);
    await touch('touchStart', thumb, finger);
    await touch('touchEnd', finger);
    await expect(mapOf(page)).toBeVisible();
    await touch('touchEnd');

    await expect.poll(async () => (await settle(page), pixelsPerMetre(page))).toBeCloseTo(568 / 280, 1);
    const apart = (gap: number) => [-1, 1].map((side, id) => ({ id, x: 160 + (side * gap) / 2, y: 284 }));
    await touch('touchStart', ...apart(80));
    await touch('touchMove', ...apart(160));
    await touch('touchEnd');
    await settle(page);
    expect(await pixelsPerMetre(page)).toBeCloseTo(568 / 140, 1);

    await page.evaluate(() => hadal.resume());
    await tap(page, 'Right', 'Right');
    await expect(buttonOf(page, 'Shallower')).toBeFocused();
    const depth = await depthOf(page);
    await tap(page, 'A');
    await expect.poll(() => depthOf(page)).toBe(depth - 2);
    /** The arrow is yellow. */
    const isOnSubmarine = () =>
      mapOf(page)
        .locator('canvas')
        .evaluate((canvas: HTMLCanvasElement) => canvas.getContext('2d')!.getImageData(160, 284, 1, 1).data[0] > 240);
    expect(await isOnSubmarine()).toBe(true);
    await page.evaluate(() => (pad.axes = [1, 0, 0, -1]));
    await expect.poll(() => pixelsPerMetre(page), { intervals: [50] }).toBeGreaterThan(6);
    await page.evaluate(() => (pad.axes = [0, 0, 0, 0]));
    expect(await isOnSubmarine()).toBe(false);
    await tap(page, 'Down', 'Down', 'A');
    await expect.poll(() => namesOf(page)).toEqual(['Marker 1']);
    expect(await depthOf(page)).toBe(depth + 2);
    await tap(page, 'B');
    await expect(mapOf(page)).toBeHidden();
  });
});
