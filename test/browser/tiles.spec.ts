import { expect, type Page } from '@playwright/test';
import { decode } from 'fast-png';
import { advance, dive, downloadFrom, dropFile, hold, test } from './fixtures.js';

const choose = (page: Page, name: string) => page.locator('label').getByText(name, { exact: true }).click();

const upload = (page: Page, label: string, name: string, content: string | number[]) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: '', buffer: Buffer.from(content as string) });

test.describe('the tile editor', () => {
  test.use({ viewport: { width: 720, height: 360 } });
  test.beforeEach(({ page }) => page.goto('/lab.html#tiles'));

  test('imports, paints, undoes and exports', async ({ page }) => {
    const exported = async () => String((await downloadFrom(page, 'Export CSV')).bytes);
    await upload(page, 'Import map…', 'room.csv', '1;1;1\n1;0;1\n1;1;1');
    await expect(page.getByRole('status')).toContainText('3 x 3');
    await choose(page, '2');
    await page.locator('canvas').click();
    expect(await exported()).toBe('1,1,1\n1,2,1\n1,1,1\n');
    await page.keyboard.press('Control+z');
    expect(await exported()).toBe('1,1,1\n1,0,1\n1,1,1\n');
    await choose(page, '3D');
    await expect(page.getByRole('status')).toContainText('As the game builds it');
    await upload(page, 'Import map…', 'ragged.csv', '1,1\n1');
    await expect(page.getByRole('alert')).toContainText('ragged.csv: row 2');
  });

  test('turns a tile as Tiled does, and shows nothing of its neighbours on the sheet', async ({ page }) => {
    const [red, green, blue, white] = ['255,0,0', '0,255,0', '0,0,255', '255,255,255'];
    const turnedClockwise = 2 ** 31 + 2 ** 29 + 1;
    const size = { width: 1, height: 1 };
    await choose(page, 'plain');
    await upload(
      page,
      'Import map…',
      'a.json',
      JSON.stringify({ ...size, layers: [{ ...size, data: [turnedClockwise] }] }),
    );
    for (const label of ['.raw width', 'height']) await page.getByLabel(label).fill('2');
    await upload(page, 'Import texture…', 'a.raw', [red, green, blue, white].join().split(',').map(Number));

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

    await upload(page, 'Import map…', 'b.json', '[[1]]');
    await upload(page, 'Import texture…', 'black.raw', Array(12).fill(0));
    await expect.poll(upperRuns).not.toContain(red);
    await page.getByLabel('Import texture…').setInputFiles('test/fixtures/interlaced-2-bit.png');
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
