import { expect, type Page } from '@playwright/test';
import { advance, changedShare, dive, hold, picture } from './fixtures.js';
import { test } from './plugin-page.js';

const inspectorOf = (page: Page) => page.getByRole('complementary', { name: 'Inspector' });
const click = (page: Page, name: string) => inspectorOf(page).getByRole('button', { name, exact: true }).click();
const tickAfterFrame = (page: Page) => page.evaluate(() => (hadal.sim.frame(1 / 32), hadal.sim.tick));

async function toggle(page: Page): Promise<void> {
  await page.keyboard.press('F2');
  await advance(page, 0);
}

test.beforeEach(async ({ page }) => {
  await dive(page, '?seed=7&terrain=hills');
  await expect(page.locator('.hadal-help')).toContainText('F2Inspector');
  await expect(inspectorOf(page)).toHaveCount(0);
  await toggle(page);
  await expect(inspectorOf(page)).toBeVisible();
});

test("it shows a user's 10,000 entities, resource and system as text, and steps a tick at a time", async ({ page }) => {
  const inspector = inspectorOf(page);
  const rows = inspector.locator('.hadal-inspector-field');
  await click(page, 'Pause');
  await page.evaluate(() => (hadal.sim.send('swarm', 10_000), hadal.sim.step()));
  const tick = await page.evaluate(() => hadal.sim.tick);
  expect(await tickAfterFrame(page)).toBe(tick);

  await inspector.getByLabel('Component').selectOption('<b>krill</b>');
  await click(page, 'Next page');
  await expect(inspector).toContainText('21–40 of 10,000');
  await expect(rows).toHaveCount(60);
  expect((await rows.allTextContents()).slice(0, 3)).toEqual(['age1', 'tag"<img src=x> 20"', 'route{via: [20, 2]}']);
  await expect(inspector.locator('b, img')).toHaveCount(0);

  await click(page, 'Step');
  expect([await tickAfterFrame(page), await tickAfterFrame(page)]).toEqual([tick + 1, tick + 1]);
  // Text is read twelve times a second, which two short frames may fall between. A still always reads it.
  await advance(page, 0);
  await expect(rows.first()).toHaveText('age2');

  const hash = await page.evaluate(() => hadal.sim.hash());
  await click(page, 'Resources');
  await expect(rows.filter({ hasText: 'blowsAt' })).toHaveText('blowsAt-1');
  await click(page, 'Systems');
  await expect(inspector).toContainText(/readInput\d.*steerSubmarine\d.*ageKrill\d.*burnFuse\d.*renderScene\d/);
  expect(await page.evaluate(() => hadal.sim.hash())).toBe(hash);

  await toggle(page);
  await expect(inspector).toHaveCount(0);
  expect(await tickAfterFrame(page)).toBe(tick + 3);
});

test('its overlays change the picture, and closing it takes them away', async ({ page }) => {
  /** The canvas changes size as the inspector comes and goes. */
  async function pictureAfterToggle(): Promise<number[]> {
    const [canvas, size] = [page.locator('.hadal-canvas'), await page.locator('.hadal-canvas').getAttribute('width')];
    await toggle(page);
    await expect.poll(async () => (await advance(page, 0), canvas.getAttribute('width'))).not.toBe(size);
    await picture(page);
    return picture(page);
  }
  await picture(page);
  const whole = await pictureAfterToggle();
  const plain = await pictureAfterToggle();
  await click(page, 'Chunk borders');
  const bordered = await picture(page);
  expect(changedShare(plain, bordered)).toBeGreaterThan(0.01);
  await click(page, 'Wireframe');
  expect(changedShare(bordered, await picture(page))).toBeGreaterThan(0.01);
  await inspectorOf(page).getByLabel('Component').focus();
  expect(changedShare(whole, await pictureAfterToggle())).toBe(0);
  await expect(inspectorOf(page)).toHaveCount(0);
});

test('it outlines an edited chunk in red, leaves the game its keys, and works beside the pause screen', async ({
  page,
}) => {
  const redCorners = () =>
    page.evaluate(() => {
      const colours = hadal.scene.getMeshByName('chunkBorders')!.getVerticesData('color')!;
      return [...colours].filter((green, at) => at % 4 === 1 && green < 0.5).length;
    });
  await page.evaluate(async () => void (await hadal.sim.meshes()));
  await click(page, 'Chunk borders');
  expect(await redCorners()).toBe(0);
  await page.evaluate(() => {
    hadal.sim.edit({ tool: 'carve', center: [16, -16, 16], radius: 2 });
    hadal.sim.frame(1 / 64);
  });
  expect(await redCorners()).toBeGreaterThanOrEqual(8);

  await page.evaluate(() => void (hadal.scene.render = () => {}));
  await page.setViewportSize({ width: 640, height: 380 });
  const [inspector, paused] = [inspectorOf(page), page.getByRole('dialog', { name: 'Paused' })];
  await click(page, 'Resources');
  await inspector.getByLabel('Resource', { exact: true }).click();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(inspector.locator('.hadal-inspector-heading')).toHaveCount(1);
  await expect(page.getByRole('application')).toBeFocused();
  await inspector.getByLabel('Resource', { exact: true }).focus();
  await hold(page, ['KeyP'], 0);
  await expect(paused).toBeVisible();
  await click(page, 'Systems');
  await expect(inspector).toContainText('readInput');
  await toggle(page);
  await expect(inspector).toHaveCount(0);
  await expect(paused).toBeVisible();
  expect(await page.evaluate(() => hadal.sim.paused)).toBe(true);
});
