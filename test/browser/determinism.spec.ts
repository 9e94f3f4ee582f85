import { expect } from '@playwright/test';
import { createSimulation, gamePlugins, type Simulation } from '../../app/index.js';
import { dive, test } from './fixtures.js';

/** Runs in both places, so it may use nothing from outside itself. */
function voyage(sim: Simulation): string[] {
  const hashes = [];
  for (let leg = 0; leg < 8; leg++) {
    const pitch = leg < 2 ? -0.4 : 0.1;
    sim.control({ throttle: 1, yaw: (leg % 3) * 0.4 - 0.3, pitch, drill: leg % 4 !== 3, deposit: leg === 3 });
    const [x, y, z] = sim.submarine.position;
    sim.edit({ tool: leg % 2 ? 'fill' : 'carve', center: [x + 3.3, y - 4, z - 9], radius: 4.5 });
    sim.step(160);
    hashes.push(sim.hash());
  }
  return hashes;
}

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
