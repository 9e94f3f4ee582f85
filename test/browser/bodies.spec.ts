import { expect } from '@playwright/test';
import { embed } from './embed.js';
import { dive, picture } from './fixtures.js';
import { test } from './plugin-page.js';

test('1,000 boxes add one draw call, and show in their colour 6,000 km out', async ({ page }) => {
  await dive(page, '?terrain=hills&quality=low');
  // A shoal that came between the two counts would add a call of its own.
  await embed(page, { seed: 7, terrain: 'hills', quality: 'low', without: ['life'] });
  const drawCalls = () =>
    page.evaluate(async () => {
      hadal.sim.frame(0);
      await hadal.scene.whenReadyAsync();
      const { _drawCalls: counter } = hadal.scene.getEngine();
      counter.fetchNewFrame();
      hadal.sim.frame(0);
      return counter.current;
    });
  async function redShare(): Promise<number> {
    const bytes = await picture(page);
    return (4 * bytes.filter((red, at) => at % 4 === 0 && red > 2 * bytes[at + 1] + 20).length) / bytes.length;
  }
  await page.evaluate(() => (hadal.sim.teleport([6e6, 3000, 0]), hadal.sim.step()));
  expect(await redShare()).toBeLessThan(0.02);
  const before = await drawCalls();
  await page.evaluate(() => {
    for (let n = 0; n < 1000; n++) {
      const at: [number, number, number] = [6e6 - 20 + (n % 40), 2988 + Math.floor(n / 40), -10];
      hadal.sim.spawnBody({ shape: 'box', size: [0.9, 0.9, 0.1 + n / 1000], at, colour: `#FF00${(n % 90) + 10}` });
    }
    hadal.sim.step();
  });
  expect((await drawCalls()) - before).toBe(1);
  expect(await redShare()).toBeGreaterThan(0.3);
});
