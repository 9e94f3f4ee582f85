import { expect } from '@playwright/test';
import { advance, changedShare, dive, notices, picture, test } from './fixtures.js';

test.use({ viewport: { width: 480, height: 300 } });

test('the pour tool pours the chosen liquid while held, and it shows', async ({ page }) => {
  await dive(page, '?seed=7&terrain=hills');
  await page.evaluate(() => {
    hadal.sim.teleport([0, 200, 0]);
    hadal.sim.edit({ tool: 'fill', shape: 'box', center: [0, 192, -16], size: [50, 6, 50] });
    hadal.sim.step(1);
  });
  const bare = await picture(page);

  await page.keyboard.press('Digit8');
  await advance(page, 1);
  await page.getByRole('button', { name: 'lava', exact: true }).click();
  await page.mouse.move(300, 170);
  await page.mouse.down();
  for (let frame = 0; frame < 4; frame++) await advance(page, 18);
  await page.mouse.up();
  await page.keyboard.press('Digit1');
  await advance(page, 128);

  const added = (liquid: string) => page.evaluate((liquid) => hadal.sim.ledger(liquid).added / 255, liquid);
  expect(await added('lava')).toBeCloseTo((20 * 72) / 64, 0);
  expect(await added('brine')).toBe(0);
  await page.evaluate(async () => void (await hadal.sim.liquidMeshes()));
  expect(changedShare(bare, await picture(page))).toBeGreaterThan(0.02);
});

test('a link can give the sea a surface, with a bright sky over it', async ({ page }) => {
  await dive(page, '?seed=7&terrain=hills&seaLevel=200');
  async function redAtTop(height: number): Promise<number> {
    await page.evaluate((height) => {
      hadal.sim.teleport([0, height, 0]);
      hadal.sim.step(1);
    }, height);
    return (await picture(page))[4 * (160 * 25 + 20)];
  }
  expect(await redAtTop(205)).toBeGreaterThan((await redAtTop(170)) + 40);
});

test('the pump says that it cannot lower the sea, and lowers a dammed pit', async ({ page }) => {
  await dive(page, '?seed=7&terrain=hills&seaLevel=200&quality=low');
  await page.evaluate(() => {
    hadal.sim.teleport([0, 186, 0]);
    hadal.sim.edit({ tool: 'fill', shape: 'box', center: [0, 178, 0], size: [30, 6, 40] });
    hadal.sim.step(1);
  });
  await page.keyboard.press('Digit9');
  await advance(page, 0);
  async function pump(): Promise<void> {
    await page.mouse.move(240, 230);
    await page.mouse.down();
    await advance(page, 1);
    await page.mouse.up();
    await advance(page, 0);
  }
  await pump();
  await expect(notices(page)).toContainText('nothing to pump');

  await page.evaluate(() => {
    for (const side of [-1, 1]) {
      hadal.sim.edit({ tool: 'fill', shape: 'box', center: [13 * side, 191, 0], size: [4, 24, 40] });
      hadal.sim.edit({ tool: 'fill', shape: 'box', center: [0, 191, 18 * side], size: [30, 24, 4] });
    }
    hadal.sim.step(1);
  });
  await pump();
  expect(await page.evaluate(() => hadal.sim.ledger('water').escaped / 255)).toBeCloseTo((100 * 18) / 64, 1);
  await expect(notices(page)).not.toContainText('nothing to pump');
});

test('a dry shaft looks the same wherever under its rim the sea stands', async ({ page }) => {
  async function shaftUnder(seaLevel: number): Promise<number[]> {
    await dive(page, `?seed=7&terrain=hills&seaLevel=${seaLevel}&quality=low`);
    await page.evaluate(() => {
      hadal.sim.teleport([0, 230, 0]);
      hadal.sim.edit({ tool: 'fill', shape: 'box', center: [0, 200, 0], size: [40, 44, 40] });
      hadal.sim.edit({ tool: 'carve', shape: 'box', center: [0, 210, 0], size: [30, 40, 30] });
      hadal.sim.step(1);
      hadal.sim.teleport([0, 192, 0]);
      hadal.sim.step(1);
    });
    await page.evaluate(async () => void (await hadal.sim.liquidMeshes()));
    return picture(page);
  }
  const aboveSea = await shaftUnder(180);
  // The camera is over this sea, and under the next.
  for (const seaLevel of [193, 210]) expect(changedShare(aboveSea, await shaftUnder(seaLevel))).toBeLessThan(0.05);
});
