import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { decode } from 'fast-png';
import { floorPlanOf, readTileMap } from '../../app/kernels.js';
import { advance, dive, downloadFrom, dropFile, hold, test } from './fixtures.js';
import { expectAccessible } from './screen-checks.js';

const choose = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

async function upload(page: Page, button: string, name: string, content: string | number[] | Buffer) {
  const chooser = page.waitForEvent('filechooser');
  await choose(page, button);
  await (await chooser).setFiles({ name, mimeType: '', buffer: Buffer.from(content as string) });
  await expect(page.locator('.hadal-notices')).toContainText(name);
}

const tiledJson = (width: number, height: number, ...layers: object[]) =>
  JSON.stringify({ width, height, layers: layers.map((each) => ({ width, height, ...each })) });

test.describe('the tile editor', () => {
  test.use({ viewport: { width: 720, height: 360 } });
  test.beforeEach(({ page }) => page.goto('/lab.html#tiles'));

  test('builds what it shows, is painted flat and in 3D, and keeps its work', async ({ page }) => {
    const exported = async (button = 'Export CSV') => (await downloadFrom(page, button)).bytes;
    const middleRow = async () => String(await exported()).split('\n')[3];
    const [canvas, status] = [page.locator('canvas'), page.locator('.hadal-readout[role=status]')];
    const room = Array.from({ length: 49 }, (_, at) => (at < 7 || at >= 42 || (at % 7) % 6 === 0 ? 2 : 1));
    const layers = [
      { name: 'ground', data: room.map(() => 9) },
      { name: 'walls', data: room },
    ];
    await expect(status).toContainText('15 x 15');
    await dropFile(page, 'room.tmj', Buffer.from(tiledJson(7, 7, ...layers)));
    await expect(page.locator('.hadal-notices')).toContainText('at its layer “walls”');
    expect(await middleRow()).toBe('1,0,0,0,0,0,1');

    await choose(page, '2 pit');
    await canvas.click();
    expect(await middleRow()).toBe('1,0,0,2,0,0,1');
    await page.keyboard.press('Control+z');
    for (const key of ['Down', 'Down', 'Down']) await canvas.press(`Arrow${key}`);
    await canvas.press('Delete');
    expect(await middleRow()).toBe('0,0,0,0,0,0,1');

    await choose(page, '3D');
    await choose(page, '3 wall');
    await canvas.click();
    expect(await middleRow()).toBe('0,0,0,3,0,0,1');
    await canvas.click({ button: 'right' });
    await choose(page, '2 pit');
    await canvas.click();
    await expectAccessible(page, 'the 3D view');

    await page.reload();
    await expect(status).toContainText('As the game builds it');
    const { tiles, layer } = floorPlanOf(await readTileMap(await exported('Export for Tiled')));
    expect([layer, tiles.subarray(21, 28).join('')]).toEqual(['walls', '0002001']);
    await choose(page, 'Undo');
    expect(await middleRow()).toBe('0,0,0,0,0,0,1');

    await upload(page, 'Import', 'ragged.csv', '1,1\n1');
    await expect(page.locator('.hadal-lab-picture').getByText('ragged.csv: row 2')).toBeInViewport();
    await upload(page, 'Import', 'wide.csv', Array(70).fill(1).join());
    await expect(page.locator('.hadal-lab-picture').getByText('too large: 70 x 1')).toBeInViewport();

    await choose(page, 'layered');
    await upload(page, 'Import', 'many.tmj', tiledJson(25, 25, { data: Array.from({ length: 625 }, (_, at) => at) }));
    async function colourCount(): Promise<number> {
      const { data, channels, width, height } = decode(await canvas.screenshot());
      // The lower half, which no notice covers.
      const pixels = Array.from({ length: (width * height) >> 1 }, (_, at) => data.length - (at + 1) * channels);
      return new Set(pixels.map((at) => data.subarray(at, at + 3).join())).size;
    }
    await expect.poll(colourCount).toBeGreaterThan(100);
  });

  test('turns a tile as Tiled does, and shows nothing of its neighbours on the sheet', async ({ page }) => {
    const [red, green, blue, white] = ['255,0,0', '0,255,0', '0,0,255', '255,255,255'];
    const turnedClockwise = 2 ** 31 + 2 ** 29 + 1;
    await choose(page, 'plain');
    await upload(page, 'Import', 'a.json', tiledJson(1, 1, { data: [turnedClockwise] }));
    for (const label of ['Width of a .raw file', 'Height of a .raw file']) await page.getByLabel(label).fill('2');
    await upload(page, 'Import texture', 'a.raw', [red, green, blue, white].join().split(',').map(Number));

    /** The runs of colour along a line a little above the middle, without the background and blended borders. */
    async function upperRuns(): Promise<string[]> {
      const { width, height, data, channels } = decode(await page.locator('canvas').screenshot());
      const start = width * Math.floor(height * 0.4);
      const line = Array.from({ length: width }, (_, x) =>
        data
          .subarray((start + x) * channels)
          .slice(0, 3)
          .join(),
      );
      return [...new Set(line.filter((colour, x) => colour !== line[0] && colour === line[x + 1]))];
    }
    await expect.poll(upperRuns).toEqual([blue, red]);

    await upload(page, 'Import', 'b.json', '[[1]]');
    await upload(page, 'Import texture', 'black.raw', Array(12).fill(0));
    await expect.poll(upperRuns).not.toContain(red);
    await upload(page, 'Import texture', 'a.png', readFileSync('test/fixtures/interlaced-2-bit.png'));
    await expect.poll(upperRuns).toEqual([red, green]);
  });
});

test('a dropped map is built ahead of the submarine, and undo removes it', async ({ page }) => {
  await dive(page);
  const ahead = () =>
    page.evaluate(() => {
      const { position, yaw } = hadal.sim.submarine;
      return hadal.sim.raycast(position, [Math.sin(yaw), 0, -Math.cos(yaw)], 25)?.distance;
    });
  const drop = (name: string, text: string) => dropFile(page, name, new TextEncoder().encode(text));
  await page.evaluate(() => hadal.sim.teleport([0, 900, 0]));
  await advance(page, 1);
  expect(await ahead()).toBeUndefined();

  await drop('wide.csv', Array(70).fill(1).join());
  await expect(page.locator('.hadal-notices')).toContainText('too large: 70 x 1');
  await dropFile(page, 'keep.txt', Buffer.from('\uFEFF0000\r\n0111\r\n0101\r\n0111\r\n', 'utf16le'));
  await expect(page.locator('.hadal-notices')).toContainText('3 x 3 tiles. Undo');
  await page.evaluate(() => hadal.pause());
  expect(await ahead()).toBeGreaterThan(10);

  await hold(page, ['KeyZ'], 2);
  expect(await ahead()).toBeUndefined();
  await expect(page.locator('.hadal-notices')).toBeEmpty();
});
