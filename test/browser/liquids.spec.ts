import { expect } from '@playwright/test';
import { advance, changedShare, dive, picture, test } from './fixtures.js';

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
