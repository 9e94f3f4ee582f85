import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeArrayBuffer } from 'geotiff';
import { createSimulation, gamePlugins } from 'hadal';
import { generateHeightfield, heightmapTerrain, readHeightmap } from 'hadal/kernels';
import { toSixteenBits } from '../../dist/src/heightfield/heightfield.js';
import { heightmapPng } from '../../dist/src/heightfield/images.js';
import { readyToDrop, untilAnotherGame, withBuiltGame } from '../game-page.js';
import { median, report, time } from '../harness.js';

const SIDE = 2049;
const RUNS = 3;
const range: [number, number] = [-150, 30];
const field = generateHeightfield({ x_border: SIDE - 1, y_border: SIDE - 1, scale: 512, height_range: range });
/** The highest ground has no data, as in a survey made from a boat. */
const surveyed = field.heights.map((height) => (height > -20 ? -9999 : height));
const rows = Array.from({ length: SIDE }, (_, row) =>
  Array.from(surveyed.subarray(row * SIDE, (row + 1) * SIDE), (height) => height.toFixed(2)).join(' '),
);
const projected = {
  GTModelTypeGeoKey: 1,
  ProjectedCSTypeGeoKey: 32610,
  ModelPixelScale: [2, 2, 0],
  ModelTiepoint: [0, 0, 0, 500000, 4000000, 0],
};
const files = {
  'bay.png': heightmapPng(field, range),
  'bay.r16': new Uint8Array(toSixteenBits(field.heights, range).buffer),
  'bay.asc': `ncols ${SIDE}\nnrows ${SIDE}\ncellsize 2\n${rows.join('\n')}\n`,
  'bay.tif': new Uint8Array(writeArrayBuffer(surveyed, { width: SIDE, height: SIDE, ...projected })),
};

async function reportMedian(name: string, run: () => Promise<number>): Promise<void> {
  const times = [];
  for (let n = 0; n < RUNS; n++) times.push(await run());
  report({ name, value: median(times) / 1000, unit: 's', atMost: 2 });
}

/** Until the ground within 96 m is meshed and a second has been played. */
async function play(path: string): Promise<void> {
  const terrain = heightmapTerrain(await readHeightmap(readFileSync(path), path));
  const sim = createSimulation({ terrain, plugins: gamePlugins, viewDistance: 96 });
  await sim.meshes();
  sim.step(64);
  await sim.dispose();
}

const folder = mkdtempSync(join(tmpdir(), 'hadal-bench-'));
const main = join(import.meta.dirname, '../../dist/node/main.js');
for (const [name, content] of Object.entries(files)) {
  const path = join(folder, name);
  writeFileSync(path, content);
  await reportMedian(`2049 x 2049 ${name}, from code`, () => time(() => play(path)));
  const command = [main, 'import', path, '--out', join(folder, 'bay.hadal'), '--force'];
  await reportMedian('  hadal import', () => time(() => execFileSync(process.execPath, command)));
}

await withBuiltGame(async ({ open }) => {
  const page = await open('terrain=hills', { width: 320, height: 200 });
  for (const name of Object.keys(files)) {
    const drop = await readyToDrop(page, join(folder, name));
    await reportMedian(`${name}, dropped on the page`, async () => {
      const taken = await time(await untilAnotherGame(page, drop));
      await page.waitForFunction(() => !document.body.ariaBusy);
      await page.evaluate(() => window.hadal!.pause());
      return taken;
    });
  }
});
rmSync(folder, { recursive: true });
