import { expect, type Page } from '@playwright/test';
import { advance, changedShare, dive, picture, test } from './fixtures.js';

test.use({ viewport: { width: 640, height: 380 } });

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const strokes = (page: Page) => page.evaluate(() => hadal.sim.stats().undoDepth);

/** Puts a wall 14 m ahead of the submarine. */
async function faceWall(page: Page): Promise<void> {
  await dive(page, '?seed=7&terrain=hills');
  await page.evaluate(() => {
    hadal.sim.teleport([0, 200, 0]);
    hadal.sim.edit({ tool: 'fill', shape: 'box', center: [0, 200, -20], size: [60, 40, 12] });
    hadal.sim.step(1);
  });
  await advance(page, 0);
}

async function press(page: Page, key: string): Promise<void> {
  await page.keyboard.press(key);
  await advance(page, 1);
}

async function sweep(page: Page): Promise<void> {
  await page.mouse.move(200, 180);
  await page.mouse.down();
  await advance(page, 6);
  await page.mouse.move(440, 180);
  await advance(page, 6);
  await page.mouse.up();
  await advance(page, 1);
}

test('a dragged carve is one stroke, which keys and buttons undo and redo', async ({ page }) => {
  await faceWall(page);
  const gap = () => page.evaluate(() => hadal.sim.raycast([0, 200, 0], [0, 0, -1])!.distance);
  await press(page, 'Digit2');
  await expect(page.locator('.hadal-help')).toContainText('Carve');
  await sweep(page);
  expect(await gap()).toBeGreaterThan(15);
  expect(await strokes(page)).toBe(2);

  for (const [undo, redo] of [
    ['z', 'y'],
    ['Control+z', 'Control+Shift+Z'],
  ]) {
    await press(page, undo);
    expect(await gap()).toBeCloseTo(14, 1);
    await press(page, redo);
    expect(await gap()).toBeGreaterThan(15);
  }
  await button(page, 'Undo').click();
  await advance(page, 1);
  expect(await strokes(page)).toBe(1);
});

test('the preview follows the wheel, and paint shows', async ({ page }) => {
  await faceWall(page);
  const bare = await picture(page);
  await press(page, 'Digit6');
  await page.getByRole('combobox', { name: 'Material: more' }).selectOption('iron');
  await advance(page, 0);
  await expect(page.getByRole('group', { name: 'Material' }).locator('.hadal-reading')).toHaveText('iron');
  await button(page, 'coral').click();
  await page.mouse.move(200, 180);
  const small = changedShare(bare, await picture(page));
  expect(small).toBeGreaterThan(0.01);
  for (let notch = 0; notch < 4; notch++) await page.mouse.wheel(0, -120);
  expect(changedShare(bare, await picture(page))).toBeGreaterThan(2 * small);
  await expect(page.getByRole('slider', { name: 'Size' })).toHaveValue('10');

  await sweep(page);
  await press(page, 'Digit1');
  expect(await page.evaluate(() => hadal.sim.raycast([0, 200, 0], [0, 0, -1])!.material)).toBe('coral');
  expect(changedShare(bare, await picture(page))).toBeGreaterThan(0.1);
});

test('the toolbar works by keyboard, a tool frees the mouse, and a right drag steers', async ({ page }) => {
  await faceWall(page);
  const yaw = () => page.evaluate(() => hadal.sim.submarine.yaw);
  await page.mouse.click(320, 180);
  await page.waitForFunction(() => document.pointerLockElement);
  await press(page, 'Digit4');
  await page.waitForFunction(() => !document.pointerLockElement);

  for (const key of ['Tab', 'Tab', 'Tab', 'Space']) await page.keyboard.press(key);
  await advance(page, 1);
  await expect(button(page, 'Fill')).toHaveAttribute('aria-pressed', 'true');
  await page.getByRole('slider', { name: 'Strength' }).press('ArrowLeft');
  await advance(page, 16);
  await expect(page.getByRole('slider', { name: 'Strength' })).toHaveAttribute('aria-valuetext', '90%');
  expect(await yaw()).toBe(0);

  await page.mouse.move(270, 180);
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(370, 180, { steps: 4 });
  await advance(page, 32);
  expect(await yaw()).toBeGreaterThan(0.1);
  expect(await strokes(page)).toBe(1);
});
