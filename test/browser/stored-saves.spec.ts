import { readdirSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { openWorld } from '../../app/game/open-world.js';
import { factsOf } from '../support/world-facts.js';
import { dive, dropFile, notices, test } from './fixtures.js';

const FOLDER = 'test/fixtures';
/** It needs its terrain function, which the page cannot have. */
const UNOPENABLE = 'mask-0.1.0.hadal';

const every = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter(
  (name) => name.endsWith('.hadal') && name !== UNOPENABLE,
);

for (const name of process.env.HADAL_EVERY_FIXTURE ? every : ['release-1/hills.hadal']) {
  test(`${name} opens in the page as it does headless`, async ({ page }) => {
    const bytes = readFileSync(`${FOLDER}/${name}`);
    const { sim: headless } = await openWorld({ save: bytes });
    const { position } = headless.submarine;
    await dive(page, '?terrain=hills&quality=low');
    const first = await page.evaluateHandle(() => hadal);
    await dropFile(page, 'Stored.hadal', bytes);
    await page.waitForFunction((first) => window.hadal && hadal !== first, first);
    const sim = await page.evaluateHandle(() => (hadal.pause(), hadal.sim));
    // The page may have run some ticks since.
    const { tick, strokes, rock } = await sim.evaluate(factsOf, position);
    headless.step(tick - headless.tick);
    expect(factsOf(headless, position)).toMatchObject({ strokes, rock });
    await expect(notices(page)).not.toContainText('Stored.hadal');
  });
}
