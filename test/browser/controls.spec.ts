import { expect, type Page } from '@playwright/test';
import { advance, dive, downloadFrom, hold, pauseOnceStarted, positionOf, test } from './fixtures.js';
import { mockGamepad, tap } from './gamepad.js';

declare global {
  /** Every audio context that the page has made. */
  const contexts: AudioContext[];
}

const QUERY = '?seed=7&terrain=hills';
const isPaused = (page: Page) => page.evaluate(() => hadal.sim.paused);

async function play(page: Page): Promise<void> {
  await page.goto(`/${QUERY}`);
  await page.waitForFunction(() => 'hadal' in window);
}

async function openSettings(page: Page): Promise<void> {
  await page.keyboard.press('KeyG');
  await advance(page, 0);
  await expect(page.getByRole('dialog', { name: 'Settings' })).toBeVisible();
}

test('a gamepad drives, the help names its buttons, and it works the menus', async ({ page }) => {
  await mockGamepad(page);
  await play(page);
  await page.evaluate(() => (pad.axes[1] = -1));
  await expect(page.locator('.hadal-gauges')).toHaveText(/Speed[1-9]/);
  await expect(page.locator('.hadal-help')).toContainText('RTDrill');
  await page.evaluate(() => {
    pad.axes[1] = 0;
    // The menus need many frames, and no picture.
    hadal.scene.render = () => undefined;
  });
  await tap(page, 'Start');
  await expect(page.getByRole('dialog', { name: 'Paused' })).toContainText('Press Start to go on');

  await tap(page, 'Down', 'A');
  await expect(page.getByRole('dialog', { name: 'Settings' })).toBeFocused();
  const volume = page.getByRole('slider', { name: 'Volume' });
  const before = Number(await volume.inputValue());
  await tap(page, 'Down', 'Down', 'Right', 'Down', 'Down', 'Left', 'Down', 'A');
  expect(await page.evaluate(() => JSON.parse(localStorage['hadal-preferences']))).toMatchObject({
    camera: 'cockpit',
    volume: expect.closeTo(before - 0.05),
    muted: true,
  });

  const worlds = page.getByRole('dialog', { name: 'Worlds' });
  await tap(page, 'B', 'Down', 'A');
  await expect(worlds).toBeFocused();
  await tap(page, 'Down');
  await expect(worlds.getByRole('button', { name: 'Close' })).toBeFocused();
  await tap(page, 'Up');
  await expect(worlds.getByRole('link', { name: 'Open the lab' })).toBeFocused();
  await tap(page, 'B');
  await expect(page.getByRole('button', { name: 'World menu' })).toBeFocused();
  expect(await isPaused(page)).toBe(true);
  await tap(page, 'B');
  expect(await isPaused(page)).toBe(false);

  await tap(page, 'Right');
  await expect(page.getByRole('slider', { name: 'Size' })).toHaveValue('6');
  await tap(page, 'R3');
  await expect(page.getByRole('button', { name: 'sphere' })).toBeFocused();
  await tap(page, 'Down', 'Down', 'Down', 'Right');
  await expect(page.getByRole('slider', { name: 'Size' })).toHaveValue('7');
  await tap(page, 'B', 'Left');
  await expect(page.getByRole('button', { name: 'Pilot' })).toHaveAttribute('aria-pressed', 'true');

  for (const [button, name] of [
    ['X', 'Logbook'],
    ['Back', 'Map'],
  ] as const) {
    await tap(page, button);
    await expect(page.getByRole('dialog', { name })).toBeVisible();
    await tap(page, 'B');
    await expect(page.getByRole('dialog', { name })).toBeHidden();
  }
});

test('losing focus pauses, silences and lets go, and the pause key goes on', async ({ page }) => {
  const warnings: string[] = [];
  page.on('console', (message) => /audio/i.test(message.text()) && warnings.push(message.text()));
  await page.addInitScript(() => {
    const contexts: AudioContext[] = [];
    class Watched extends AudioContext {
      constructor() {
        super();
        contexts.push(this);
      }
    }
    Object.assign(window, { contexts, AudioContext: Watched });
  });
  const audio = () => page.evaluate(() => contexts.map(({ state }) => state));
  await play(page);
  expect(await audio()).toEqual([]);
  await page.keyboard.down('KeyW');
  await expect.poll(audio).toEqual(['running']);
  await expect(page.locator('.hadal-gauges')).toHaveText(/Speed[1-9]/);

  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await expect(page.getByRole('button', { name: 'Resume' })).toBeFocused();
  await expect.poll(audio).toEqual(['suspended']);
  const clocks = () => page.evaluate(() => [hadal.sim.tick, hadal.scene.getFrameId()]);
  const [tick, frame] = await clocks();
  await expect.poll(async () => (await clocks())[1]).toBeGreaterThan(frame + 2);
  expect((await clocks())[0]).toBe(tick);

  await page.keyboard.press('KeyP');
  await expect.poll(audio).toEqual(['running']);
  expect(await isPaused(page)).toBe(false);
  await page.evaluate(() => hadal.sim.step(640));
  await expect(page.locator('.hadal-gauges')).toHaveText(/Speed0\./);
  await page.keyboard.press('KeyN');
  await expect.poll(audio).toEqual(['suspended']);
  expect(warnings).toEqual([]);
});

test('a rebound key and a setting survive a reload, over damaged storage, until they are reset', async ({ page }) => {
  await page.addInitScript(() => (localStorage['hadal-preferences'] ??= '{"keys":'));
  await dive(page, QUERY);
  await openSettings(page);
  await page.getByRole('button', { name: 'Ahead, key 1' }).press('Enter');
  await page.keyboard.press('KeyE');
  await expect(page.getByText('Ahead now has E. Rise now has W.')).toBeVisible();
  await page.getByLabel('Invert up and down').check();
  await page.keyboard.press('Escape');
  await expect.poll(() => isPaused(page)).toBe(false);
  await expect(page.getByRole('dialog', { name: 'Worlds' })).toBeHidden();

  await page.reload();
  await pauseOnceStarted(page);
  await expect(page.locator('.hadal-help')).toContainText('ESAhead, astern');
  const start = await positionOf(page);
  await hold(page, ['KeyE'], 64);
  expect((await positionOf(page))[2]).toBeLessThan(start[2] - 2);
  await openSettings(page);
  await expect(page.getByLabel('Invert up and down')).toBeChecked();
  await page.getByRole('button', { name: 'Reset keys' }).click();
  await advance(page, 0);
  await expect(page.locator('.hadal-help')).toContainText('WSAhead, astern');
});

test('settings work where storage is denied, and the menu exports the surroundings', async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('denied', 'SecurityError');
      },
    }),
  );
  await dive(page, QUERY);
  await hold(page, ['KeyC'], 1);
  await openSettings(page);
  await expect(page.getByRole('combobox', { name: 'Camera' })).toHaveValue('cockpit');
  await page.getByRole('button', { name: 'Close' }).click();
  await expect.poll(() => isPaused(page)).toBe(false);
  await advance(page, 0);
  await page.getByRole('button', { name: 'Worlds' }).click();
  await page.getByRole('button', { name: 'Export surroundings' }).click();
  const { name, bytes } = await downloadFrom(page, 'Export model');
  expect([name, bytes.toString('latin1', 0, 4)]).toEqual(['Hills 7.glb', 'glTF']);
});

test.describe('on a phone', () => {
  test.use({ hasTouch: true, viewport: { width: 380, height: 660 } });

  test('two thumbs drive and rise at once, a finger carves, and Pause takes a tap while a thumb drives', async ({
    page,
  }) => {
    await dive(page, QUERY);
    await page.getByRole('button', { name: 'Carve' }).tap();
    await advance(page, 0);
    await page.touchscreen.tap(130, 470);
    await advance(page, 8);
    expect(await page.evaluate(() => hadal.sim.stats().edits)).toBeGreaterThan(0);

    const stick = (await page.getByRole('img', { name: 'Drive stick' }).boundingBox())!;
    const rise = (await page.getByRole('button', { name: 'Rise' }).boundingBox())!;
    const touchPoints = [
      { id: 0, x: stick.x + stick.width / 2, y: stick.y + 8 },
      { id: 1, x: rise.x + 20, y: rise.y + 20 },
    ];
    const screen = await page.context().newCDPSession(page);
    const start = await positionOf(page);
    await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await advance(page, 96);
    const moved = await positionOf(page);
    expect(moved[2]).toBeLessThan(start[2] - 5);
    expect(moved[1]).toBeGreaterThan(start[1] + 2);
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await advance(page, 640);
    await advance(page, 0);
    await expect(page.locator('.hadal-gauges')).toHaveText(/Speed0\./);

    const pause = (await page.getByRole('button', { name: 'Pause' }).boundingBox())!;
    const finger = { id: 1, x: pause.x + 10, y: pause.y + 10 };
    await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [touchPoints[0]] });
    await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [touchPoints[0], finger] });
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [finger] });
    await expect.poll(() => isPaused(page)).toBe(true);
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });

    // iOS selects text without the first, and zooms to a smaller field.
    expect(await page.locator('.hadal-game > style').textContent()).toContain('-webkit-user-select: none');
    await openSettings(page);
    const sizes = await page
      .locator('select')
      .evaluateAll((lists) => lists.map((each) => getComputedStyle(each).fontSize));
    expect(new Set(sizes)).toEqual(new Set(['16px']));
  });
});
