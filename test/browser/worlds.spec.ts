import { expect, type Page } from '@playwright/test';
import { loadSimulation } from '../../app/index.js';
import { dive, downloadFrom, dropFile, pauseOnceStarted, test } from './fixtures.js';

/** Quick to generate and to draw. */
const LINK = '?seed=7&terrain=hills';

const edits = (page: Page) => page.evaluate(() => hadal.sim.stats().edits);
const names = (page: Page) => page.locator('.hadal-world .hadal-name');
const notices = (page: Page) => page.locator('.hadal-notices');
const click = (page: Page, name: string) => page.getByRole('button', { name }).click();

function dig(page: Page, times = 1): Promise<void> {
  return page.evaluate((times) => {
    for (let n = 0; n < times; n++) hadal.sim.edit({ tool: 'carve', center: [n * 9, -60, 0], radius: 4 });
    hadal.sim.step(1);
  }, times);
}

test('a reload straight after digging resumes that world, with the controls let go', async ({ page }) => {
  await dive(page, LINK);
  await page.evaluate(() => hadal.sim.control({ throttle: 1 }));
  await dig(page, 2);
  await page.reload();
  await pauseOnceStarted(page);
  expect(await edits(page)).toBe(2);
  expect(await page.evaluate(() => hadal.sim.density(9, -60, 0))).toBeLessThan(0);
  expect(await page.evaluate(() => (hadal.sim.step(64), hadal.sim.submarine.speed))).toBeLessThan(0.5);
  await page.keyboard.press('Escape');
  await expect(names(page)).toHaveText(['Hills 7']);
});

test('a link neither overwrites a stored world nor is stored for being looked at', async ({ page }) => {
  await dive(page, LINK);
  await dig(page);
  await page.keyboard.press('Escape');
  await click(page, 'Copy link');
  await expect(page.getByLabel('Link')).toHaveValue(new URL(LINK, page.url()).href);
  await page.goto('about:blank');
  await dive(page, LINK);
  expect(await edits(page)).toBe(0);
  await dive(page, '');
  expect(await edits(page)).toBe(1);
  await page.keyboard.press('Escape');
  await expect(names(page)).toHaveText(['Hills 7']);
});

test('two tabs on one world both keep their work', async ({ page, context }) => {
  await dive(page, LINK);
  await dig(page);
  await page.keyboard.press('Escape');
  await expect(page.locator('.hadal-world')).toContainText('Seed 7');
  const other = await context.newPage();
  await dive(other, '');
  await dig(other, 2);
  await other.keyboard.press('Escape');
  await expect(names(other)).toHaveCount(1);

  await dig(page);
  await expect(notices(page)).toContainText('going on in “Hills 7 (copy from another tab)”');
  for (const tab of [page, other]) {
    await tab.reload();
    await pauseOnceStarted(tab);
  }
  expect([await edits(page), await edits(other)]).toEqual([2, 3]);
});

test('worlds are renamed, exported, refused when corrupt, imported, made and deleted', async ({ page }) => {
  await dive(page, LINK);
  await dig(page);
  await click(page, 'Worlds');
  await click(page, 'Rename');
  await page.keyboard.type('<b>Reef</b>');
  await page.keyboard.press('Enter');
  await expect(names(page)).toHaveText(['<b>Reef</b>']);
  const { name, bytes } = await downloadFrom(page, 'Export <b>');
  expect(name).toBe('b Reef b.hadal');

  const hash = await page.evaluate(() => hadal.sim.hash());
  await dropFile(
    page,
    'bad.hadal',
    bytes.map((byte, at) => (at === 40 ? ~byte : byte)),
  );
  await expect(notices(page)).toContainText('checksum does not match');
  expect(await page.evaluate(() => hadal.sim.hash())).toBe(hash);

  await page.getByLabel('Name', { exact: true }).fill('Second');
  await page.getByRole('combobox', { name: 'Terrain' }).selectOption('hills');
  await click(page, 'Create');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Escape');
  expect(await edits(page)).toBe(0);
  await page.locator('input[type=file]').setInputFiles({ name: 'Third.hadal', mimeType: '', buffer: bytes });
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Escape');
  expect(await edits(page)).toBe(1);

  await click(page, 'Delete Third');
  await click(page, 'Delete for good');
  await expect(page.locator('.hadal-world')).toHaveCount(2);
  await expect(names(page)).toHaveText(['Second', '<b>Reef</b>']);
  expect(await edits(page)).toBe(0);
});

test('a stored world that fails to load is kept, and can be exported', async ({ page }) => {
  await dive(page, LINK);
  await dig(page);
  await page.keyboard.press('Escape');
  await expect(page.locator('.hadal-world')).toContainText('Seed 7');
  await page.evaluate(async () => {
    const done = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const saves = (await done(indexedDB.open('hadal'))).transaction('saves', 'readwrite').objectStore('saves');
    await done(saves.put(new Uint8Array([1, 2, 3]), (await done(saves.getAllKeys()))[0]));
  });
  await page.reload();
  await pauseOnceStarted(page);
  await expect(notices(page)).toContainText('Could not open “Hills 7”');
  expect([...(await downloadFrom(page, 'Export it')).bytes]).toEqual([1, 2, 3]);
});

test('denied storage is said plainly, and the world can be played and exported', async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('denied', 'SecurityError');
    };
  });
  await dive(page, LINK);
  await dig(page);
  await expect(notices(page)).toContainText('denies Hadal storage');
  const { bytes } = await downloadFrom(page, 'Export world');
  expect((await loadSimulation(bytes)).stats().edits).toBe(1);
});

test('when the game stops, so does saving', async ({ context }) => {
  // Not the usual page, on which an uncaught error fails the test.
  const page = await context.newPage();
  await dive(page, LINK);
  await dig(page);
  await page.keyboard.press('Escape');
  await expect(page.locator('.hadal-world')).toContainText('Seed 7');
  await page.evaluate(() => {
    hadal.scene.onBeforeRenderObservable.add(() => {
      throw new Error('broken');
    });
  });
  await page.keyboard.press('Escape');
  await expect(notices(page)).toContainText('saving has stopped');
  await dig(page);
  await page.reload();
  await pauseOnceStarted(page);
  expect(await edits(page)).toBe(1);
});
