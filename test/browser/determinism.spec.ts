import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { createSimulation, gamePlugins } from '../../app/index.js';
import { evaluateInFirefox } from './firefox.js';
import { bundleHarness, dive, test } from './fixtures.js';
import { resumedHashes, voyage, voyageHashes } from './voyage.js';

for (const terrain of ['ocean', 'classic'] as const) {
  test(`the same commands give the same hashes in Chromium and Node on ${terrain}`, async ({ page }) => {
    await dive(page, `?seed=11&terrain=${terrain}`);
    const sim = createSimulation({ seed: 11, terrain, plugins: gamePlugins });
    sim.step(await page.evaluate(() => hadal.sim.tick));
    const inNode = voyage(sim);
    await sim.dispose();

    const game = await page.evaluateHandle(() => hadal.sim);
    expect(await game.evaluate(voyage)).toEqual(inNode);
    expect(new Set(inNode).size).toBe(inNode.length);
  });
}

test('the same commands give the same hashes and meshes in Firefox and Node', async () => {
  const save = [...readFileSync('test/fixtures/release-2/busy.hadal')];
  const inFirefox = await evaluateInFirefox(
    await bundleHarness('test/browser/voyage.ts'),
    `[await harness.voyageHashes('ocean'), await harness.voyageHashes('classic'), await harness.resumedHashes([${save.join()}])]`,
  );
  const inNode = [await voyageHashes('ocean'), await voyageHashes('classic'), await resumedHashes(save)];
  expect(inFirefox).toEqual(inNode);
  expect(new Set(inNode.flat()).size).toBeGreaterThan(32);
});
