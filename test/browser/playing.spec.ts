import { expect } from '@playwright/test';
import { advance, changedShare, dive, hold, picture, positionOf, test } from './fixtures.js';

test('keys move and turn the submarine, and the display follows', async ({ page }) => {
  await dive(page);
  const start = await positionOf(page);
  await hold(page, ['KeyW', 'KeyE'], 96);
  const moved = await positionOf(page);
  expect(moved[2]).toBeLessThan(start[2] - 5);
  expect(moved[1]).toBeGreaterThan(start[1] + 2);

  await hold(page, ['KeyW', 'ArrowRight'], 64);
  expect((await positionOf(page))[0]).toBeGreaterThan(moved[0] + 1);
  await page.keyboard.press('KeyI');
  await advance(page, 0);
  await expect(page.locator('.hadal-gauges')).toHaveText(/Depth\d+mSpeed[1-9]\d?\.\dm\/sHeading0[3-9]\d°N?E/);
  await expect(page.locator('.hadal-statistics')).toContainText('triangles');
  await expect(page.locator('.hadal-help')).toContainText('Drill');
});

test('the drill digs a tunnel that shows, and deposit adds rock', async ({ page }) => {
  await dive(page);
  const rockAt = (at: number[]) => page.evaluate(([x, y, z]) => hadal.sim.density(x, y, z) >= 0, at);
  const edits = () => page.evaluate(() => hadal.sim.stats().edits);
  const ahead = await page.evaluate(() => {
    const [x, y, z] = hadal.sim.submarine.position;
    hadal.sim.edit({ tool: 'fill', center: [x, y, z - 11], radius: 6 });
    hadal.sim.step(1);
    return [x, y, z - 11];
  });
  expect(await rockAt(ahead)).toBe(true);
  await hold(page, ['KeyW', 'Space'], 256);
  expect(await rockAt(ahead)).toBe(false);
  expect((await positionOf(page))[2]).toBeLessThan(ahead[2]);

  await advance(page, 256);
  const [editsBefore, pictureBefore] = [await edits(), await picture(page)];
  await hold(page, ['KeyF'], 32);
  expect(await edits()).toBeGreaterThan(editsBefore);
  expect(changedShare(pictureBefore, await picture(page))).toBeGreaterThan(0.01);
});

test('the captured mouse steers and drills', async ({ page }) => {
  await dive(page);
  await page.mouse.click(200, 100);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.mouse.move(300, 100, { steps: 4 });
  await advance(page, 32);
  await advance(page, 0);
  await expect(page.locator('.hadal-gauges')).toHaveText(/Heading0[1-9]\d°/);

  await page.evaluate(() => {
    hadal.sim.teleport([0, -300, 0]);
    hadal.sim.step(1);
  });
  const before = await page.evaluate(() => hadal.sim.stats().edits);
  await page.mouse.down();
  await hold(page, ['KeyW'], 128);
  expect(await page.evaluate(() => hadal.sim.stats().edits)).toBeGreaterThan(before);
});

test('keys are let go when focus leaves, and typing in a field does not steer', async ({ page }) => {
  await dive(page);
  const start = await positionOf(page);
  await page.keyboard.down('KeyW');
  await page.evaluate(() =>
    document.querySelector('.hadal-game')!.appendChild(document.createElement('input')).focus(),
  );
  await hold(page, ['KeyE'], 64);
  await expect(page.locator('.hadal-game > input')).toHaveValue('e');
  expect(await positionOf(page)).toEqual(start);
});
