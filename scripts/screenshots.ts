// Takes a picture of each zone of the ocean, and a sheet of them all: npm run screenshots -- [options] [names]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Page } from '@playwright/test';
import { withBuiltGame } from '../bench/game-page.js';
import { openPaused, photograph, pose, SHOTS } from './shots.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string', default: 'test-results/screenshots' },
    seed: { type: 'string', default: '7' },
    quality: { type: 'string', default: 'medium' },
    png: { type: 'boolean', default: false },
    width: { type: 'string', default: '960' },
  },
});
const names = positionals.length > 0 ? positionals : Object.keys(SHOTS);
const unknown = names.find((name) => !Object.hasOwn(SHOTS, name));
if (unknown) throw new Error(`screenshots: a name is "${unknown}"; expected one of ${Object.keys(SHOTS).join(', ')}`);
const size = { width: Number(values.width), height: Math.round((Number(values.width) * 9) / 16) };

const format = values.png ? 'png' : 'jpeg';

async function photographAll(page: Page): Promise<string[]> {
  const pictures = [];
  for (const name of names) {
    await pose(page, SHOTS[name]);
    const picture = await photograph(page, { type: `image/${format}` });
    writeFileSync(join(values.out, `${name}.${values.png ? 'png' : 'jpg'}`), picture);
    pictures.push(`data:image/${format};base64,${picture.toString('base64')}`);
  }
  return pictures;
}

async function writeSheet(page: Page, pictures: string[]): Promise<void> {
  await page.goto('about:blank');
  await page.setViewportSize({ width: 2 * size.width, height: size.height * Math.ceil(pictures.length / 2) });
  await page.setContent(`<body style="margin:0;font-size:0">${pictures.map((data) => `<img src="${data}">`).join('')}`);
  await page.screenshot({ path: join(values.out, 'sheet.jpg'), quality: 88 });
}

mkdirSync(values.out, { recursive: true });
await withBuiltGame(async (game) => {
  const page = await openPaused(game, `seed=${values.seed}&quality=${values.quality}`, size);
  await writeSheet(page, await photographAll(page));
  console.log(`Wrote ${names.length} pictures and sheet.jpg to ${values.out}`);
});
