import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { replay } from '../../app/index.js';
import { recordingSchema } from '../../src/replay/recorder.js';
import { packFile, unpackFile } from '../../src/state/file.js';
import { advance, dive, downloadFrom, dropFile, hold, test } from './fixtures.js';
import { expectAccessible, layoutFaults } from './screen-checks.js';

async function watchToEnd(page: Page, name: string, bytes: Uint8Array): Promise<void> {
  await dropFile(page, `${name}.hadalrec`, bytes);
  await expect(page.getByRole('region', { name: 'Recording' })).toContainText(name);
  await page.evaluate(() => void hadal.sim.runUntil(() => hadal.playback!.isFinished));
}

test('a recording of real input matches in Node, and is watched on the page', async ({ page }) => {
  await dive(page, '?seed=7&terrain=hills');
  await page.evaluate(() => {
    const [x, y, z] = hadal.sim.submarine.position;
    hadal.sim.edit({ tool: 'fill', center: [x, y, z - 11], radius: 6 });
  });
  await hold(page, ['KeyW', 'Space'], 160);
  await hold(page, ['KeyD', 'KeyE'], 40);
  expect(await page.evaluate(() => hadal.sim.stats().undoDepth)).toBeGreaterThan(1);
  await page.keyboard.press('KeyZ');
  await advance(page, 30);
  expect(await page.evaluate(() => hadal.sim.stats().redoDepth)).toBe(1);

  await page.keyboard.press('Escape');
  const { bytes } = await downloadFrom(page, 'Export recording');
  const own = await page.evaluateHandle(() => hadal);
  const hash = await page.evaluate(() => hadal.sim.hash());
  expect(await replay(bytes)).toMatchObject({ matches: true, hash });

  const bar = page.getByRole('region', { name: 'Recording' });
  await watchToEnd(page, 'faithful', bytes);
  await expect(bar).toContainText('it matched');
  expect(await own.evaluate((own) => [own === hadal, hadal.sim.hash()])).toEqual([false, hash]);

  const content = recordingSchema.parse(unpackFile('recording', bytes).content);
  content.checkpoints[1] = 0;
  await watchToEnd(page, 'altered', packFile({ kind: 'recording', content }));
  await expect(bar).toContainText('Diverged from the recording by 0:02 (tick 128)');
  await watchToEnd(page, 'released', readFileSync('test/fixtures/release-1/classic.hadalrec'));
  await expect(bar).toContainText('Another version of the game recorded this');
  await page.evaluate(() => void (hadal.scene.render = () => {}));
  await page.setViewportSize({ width: 320, height: 568 });
  expect(await layoutFaults(page, '.hadal-panel, .hadal-corner, .hadal-opener')).toEqual([]);
  await expectAccessible(page, 'a recording');

  expect(await own.evaluate((own) => own.sim.hash())).toBe(hash);
  await page.getByRole('button', { name: 'Back to my world' }).click();
  await expect(bar).toBeHidden();
  expect(await own.evaluate((own) => own === hadal)).toBe(true);
  await page.keyboard.press('Escape');
  await expect(page.locator('.hadal-world')).toHaveCount(1);
  // It still draws, now that the watched games are gone.
  await advance(page, 1);
});
