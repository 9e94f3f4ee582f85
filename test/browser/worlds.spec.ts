import { expect, type Page } from '@playwright/test';
import { createSimulation, defineResource, loadSimulation } from '../../app/index.js';
import { scramble } from '../../src/math/random.js';
import { advance, dive, downloadFrom, dropFile, dropFiles, notices, pauseOnceStarted, test } from './fixtures.js';
import { expectAccessible, layoutFaults, SCREENS } from './screen-checks.js';

/** Quick to generate and to draw. */
const LINK = '?seed=7&terrain=hills';

const edits = (page: Page) => page.evaluate(() => hadal.sim.stats().edits);
const names = (page: Page) => page.locator('.hadal-world .hadal-name');
const click = (page: Page, name: string) => page.getByRole('button', { name }).click();

function dig(page: Page, times = 1): Promise<void> {
  return page.evaluate((times) => {
    for (let n = 0; n < times; n++) hadal.sim.edit({ tool: 'carve', center: [n * 9, -60, 0], radius: 4 });
    hadal.sim.step(1);
  }, times);
}

/** From now on, nothing that the page writes reaches the database. */
const dropWrites = (page: Page) =>
  page.evaluate(
    () =>
      void (IDBDatabase.prototype.transaction = () => {
        throw new DOMException('gone', 'AbortError');
      }),
  );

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

test('a large world keeps a stroke that the database never heard of', async ({ page, context }) => {
  const create = () => new Uint32Array(300_000).map((_, n) => scramble(n));
  const plugins = [{ name: 'ballast', resources: [defineResource({ name: 'ballast', create })] }];
  const sim = createSimulation({ terrain: 'hills', spawn: [0, 200, 0], plugins });
  sim.edit({ tool: 'fill', shape: 'box', center: [0, 200, -20], size: [60, 40, 12] });
  sim.step();
  await page.setViewportSize({ width: 480, height: 300 });
  await dive(page, LINK);
  await page.keyboard.press('Escape');
  const buffer = Buffer.from(sim.saveNow());
  await page.locator('input[type=file]').setInputFiles({ name: 'Large.hadal', mimeType: '', buffer });
  await expect(page.getByRole('dialog')).toBeHidden();
  await dropWrites(page);
  await page.keyboard.press('Digit2');
  await expect(page.locator('.hadal-help')).toContainText('Carve');
  await page.mouse.click(70, 120);
  await expect.poll(() => edits(page)).toBe(2);
  await page.close();

  const next = await context.newPage();
  await dive(next, '');
  expect(await edits(next)).toBe(2);
});

test("an example's command is replayed from the journal", async ({ page }) => {
  await dive(page, '?example=autopilot');
  await dig(page);
  await page.keyboard.press('Escape');
  await expect(page.locator('.hadal-world')).toContainText('Seed');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await dropWrites(page);
  // As when a tab is killed, it leaves no whole save.
  await page.evaluate(() => void (hadal.sim.saveNow = () => new Uint8Array(1 << 21)));
  await page.keyboard.press('u');
  await expect(page.getByText(/Autopilot: . to go/)).toBeAttached();
  await page.reload();
  await expect(page.getByText(/Autopilot: . to go/)).toBeAttached();
});

test('a second tab that is only looked at leaves the world to the first', async ({ page, context }) => {
  await dive(page, LINK);
  await page.evaluate(() => {
    hadal.sim.teleport([0, 200, 0]);
    hadal.sim.pour({ liquid: 'lava', at: [0, 60, 0], volume: 40 });
    hadal.sim.control({ throttle: 1 });
    hadal.sim.step(64);
    hadal.sim.control({ throttle: 0 });
    hadal.sim.step(1);
  });
  await page.keyboard.press('Escape');
  await expect(page.locator('.hadal-world')).toContainText('Seed 7');
  const other = await context.newPage();
  await dive(other, '');
  for (let second = 0; second < 5; second++) await advance(other, 64);
  await other.keyboard.press('Escape');
  await expect(names(other)).toHaveCount(1);
  await other.close();

  await dig(page);
  await page.reload();
  await pauseOnceStarted(page);
  await page.keyboard.press('Escape');
  await expect(names(page)).toHaveText(['Hills 7']);
});

test('where the browser will not keep worlds for good, the player is told once and can export', async ({ page }) => {
  await page.addInitScript(() => (StorageManager.prototype.persist = () => Promise.resolve(false)));
  await dive(page, LINK);
  await dig(page);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog').getByText('may delete your worlds')).toBeVisible();
  await expect(notices(page)).toBeEmpty();
  await page.keyboard.press('Escape');
  await page.evaluate((later) => void (Date.now = () => later), Date.now() + 180_000);
  await dig(page);
  await expect(notices(page)).toContainText('may delete your worlds');
  expect((await loadSimulation((await downloadFrom(page, 'Export world')).bytes)).stats().edits).toBe(2);
  await expect(notices(page)).toBeEmpty();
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
  for (const [typed, key] of [
    ['Given up', 'Escape'],
    [' ', 'Enter'],
    ['<b>Reef</b>', 'Enter'],
  ]) {
    await click(page, 'Rename Hills 7');
    await expect(page.getByLabel('New name')).toBeFocused();
    await page.keyboard.type(typed);
    await page.keyboard.press(key);
    await expect(page.getByRole('button', { name: 'Rename' })).toBeFocused();
  }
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
  await page.getByLabel('Seed').fill('hello');
  await page.getByRole('button', { name: 'Create' }).dblclick();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Escape');
  expect(await edits(page)).toBe(0);
  await page.locator('input[type=file]').setInputFiles({ name, mimeType: '', buffer: bytes });
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Escape');
  expect(await edits(page)).toBe(1);

  await expect(names(page)).toHaveText(['<b>Reef</b>', 'Second', '<b>Reef</b>']);
  await expect(page.locator('.hadal-world').nth(1)).toContainText('Seed 754077114');
  await expect(notices(page)).toContainText('Added “<b>Reef</b>”');

  await page.getByRole('button', { name: 'Delete <b>' }).first().click();
  await click(page, 'Delete for good');
  await expect(names(page)).toHaveText(['Second', '<b>Reef</b>']);
  await expect(notices(page)).toBeEmpty();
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
  await click(page, 'Worlds');
  await click(page, 'Delete Hills 7');
  await click(page, 'Delete for good');
  await expect(notices(page)).toBeEmpty();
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

test('dropped files are all answered, a map is built in a pause and exported, and each screen holds', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 600 });
  await dive(page, `${LINK}&quality=low`);
  await page.evaluate(() => {
    hadal.scene.render = () => {};
    hadal.sim.teleport([0, 900, 0]);
    hadal.sim.step();
    hadal.resume();
    return new Promise(requestAnimationFrame).then(() => dispatchEvent(new Event('blur')));
  });
  const map = Buffer.from(Array(16).fill(Array(16).fill(1).join()).join('\n'));
  await dropFiles(page, { 'keep.txt': map, 'second.csv': map, 'cat.jpg': map });
  await expect(notices(page)).toContainText(/“keep.txt” floats ahead.*“cat.jpg”.*“second.csv”: it would stand where/s);
  expect(await page.evaluate(() => [hadal.sim.paused, hadal.sim.stats().edits])).toEqual([true, 1]);
  await click(page, 'Resume');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await layoutFaults(page, '.hadal-notice, .hadal-panel, .hadal-corner, .hadal-opener')).toEqual([]);

  async function expectToHold(screen: string): Promise<void> {
    await expectAccessible(page, screen);
    for (const size of SCREENS) {
      await page.setViewportSize(size);
      const parts = '[data-top] :is(.hadal-notice, button:not(.hadal-notice *), .hadal-field, .hadal-plan)';
      expect.soft(await layoutFaults(page, parts), `${screen} at ${size.width}`).toEqual([]);
    }
    await page.setViewportSize({ width: 640, height: 380 });
  }
  await click(page, 'Worlds');
  await expect(names(page)).toHaveCount(1);
  await expectToHold('the menu');
  await click(page, 'Export surroundings');
  await expect(page.getByText('It holds what you built nearby')).toBeVisible();
  await expectToHold('the region');
  const { name, bytes } = await downloadFrom(page, 'Export model');
  expect([name, bytes.toString('latin1', 0, 4)]).toEqual(['Hills 7.glb', 'glTF']);

  await page.getByRole('slider', { name: 'Width' }).press('Home');
  await expect(page.getByText('cuts through something')).toBeVisible();
  await page.getByRole('slider', { name: 'Up–down' }).press('End');
  await click(page, 'Export model');
  await expect(page.getByText('There is nothing to export')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Export surroundings' })).toBeFocused();
  await page.getByRole('button', { name: 'Oil' }).dblclick();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Escape');
  await expect(names(page)).toHaveText(['Oil example', 'Hills 7']);
  await expect(notices(page)).toBeEmpty();
});
