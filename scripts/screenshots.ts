// Takes a picture of each zone of the ocean, and a sheet of them all: npm run screenshots -- [options] [names]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Page } from '@playwright/test';
import type { Game } from '../app/game/index.js';
import { withBuiltGame } from '../bench/game-page.js';
import type { EditRequest } from '../src/edits/request.js';
import type { ReadonlyVec3 } from '../src/math/vector.js';

declare const hadal: Game;

/** Where the submarine hangs, its heading in radians, and the seconds that liquid and life get to appear. */
interface Shot {
  at: ReadonlyVec3;
  yaw: number;
  pitch: number;
  seconds?: number;
  /** The helm as the picture is taken, from -1 to 1. The camera lags in a turn, and so sees the hull's side. */
  turn?: number;
  /** Made before the picture is taken. */
  edits?: EditRequest[];
}

const SHOTS: Record<string, Shot> = {
  reef: { at: [2, -25, -3], yaw: 0.12, pitch: 0.02 },
  dive: { at: [6, -19, -4], yaw: -0.1, pitch: -0.28, turn: -1 },
  surface: { at: [-14, -20, -18], yaw: 1, pitch: 0.6 },
  'lava-vent': { at: [-13, -27, -93], yaw: 0.05, pitch: -0.4, turn: -1, seconds: 10 },
  'air-dome': { at: [41, -37, -55], yaw: 0.6, pitch: 0.6 },
  mine: {
    at: [20, -66, 30],
    yaw: 0.1,
    pitch: 0,
    turn: 0.3,
    edits: [{ tool: 'carve', center: [20, -66, 50], to: [16, -68, -10], radius: 7 }],
  },
  'kelp-forest': { at: [7, -84, -222], yaw: 1.6, pitch: 0.3 },
  caves: { at: [-10, -168, -293], yaw: 0.6, pitch: 0.4 },
  'brine-basin': { at: [-14, -237, -442], yaw: 2.5, pitch: -0.2 },
  'trench-mouth': { at: [0, -284, -522], yaw: 1.5, pitch: -0.1 },
  trench: { at: [-8, -1072, -524], yaw: -1.4, pitch: -0.25, turn: -1, seconds: 12 },
};

/** A software renderer does not antialias, so pictures are drawn this much wider and then shrunk. */
const OVERSAMPLING = 1.6;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string', default: 'test-results/screenshots' },
    seed: { type: 'string', default: '7' },
    quality: { type: 'string', default: 'medium' },
    width: { type: 'string', default: '960' },
  },
});
const names = positionals.length > 0 ? positionals : Object.keys(SHOTS);
const unknown = names.find((name) => !Object.hasOwn(SHOTS, name));
if (unknown) throw new Error(`screenshots: a name is "${unknown}"; expected one of ${Object.keys(SHOTS).join(', ')}`);
const size = { width: Number(values.width), height: Math.round((Number(values.width) * 9) / 16) };

/** Runs in the page. Only the last frame is drawn, since a software renderer takes a good part of a second over one. */
async function pose(
  { at, yaw, pitch, seconds = 4, turn = 1, edits = [] }: Shot,
  { width, height }: typeof size,
): Promise<string> {
  const { sim, scene } = hadal;
  const render = scene.render.bind(scene);
  scene.render = () => undefined;
  const toward = (gap: number) => Math.max(-1, Math.min(1, 2 * Math.atan2(Math.sin(gap), Math.cos(gap))));
  for (const edit of edits) sim.edit(edit);
  sim.teleport(at);
  for (let step = 0; step < seconds * 16; step++) {
    sim.control({ yaw: toward(yaw - 0.75 * turn - sim.submarine.yaw), pitch: toward(pitch - sim.submarine.pitch) });
    sim.step(4);
  }
  // The first frames bring the camera and the light to rest; the later ones show what was then meshed.
  for (let round = 0; round < 2; round++) {
    for (let frame = 0; frame < 24; frame++) sim.frame(1 / 8);
    await sim.meshes();
    await sim.liquidMeshes();
  }
  sim.control({ yaw: turn, pitch: 0 });
  for (let frame = 0; frame < 16; frame++) sim.frame(1 / 16);
  await sim.meshes();
  sim.frame(0);
  await scene.whenReadyAsync();
  scene.render = render;
  sim.frame(0);
  const shrunk = Object.assign(document.createElement('canvas'), { width, height });
  const pen = Object.assign(shrunk.getContext('2d')!, { imageSmoothingQuality: 'high' });
  pen.drawImage(scene.getEngine().getRenderingCanvas()!, 0, 0, width, height);
  return shrunk.toDataURL('image/jpeg', 0.82);
}

async function photograph(page: Page, address: string): Promise<string[]> {
  page.on('pageerror', (error) => console.error(error.message));
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
  await page.goto(`${address}?seed=${values.seed}&quality=${values.quality}`);
  const failure = page.locator('.hadal-failure > [role=alert]');
  await page.waitForFunction("window.hadal || document.querySelector('.hadal-failure > [role=alert]')", null, {
    timeout: 120_000,
  });
  if (await failure.count()) throw new Error(`screenshots: the game did not start: ${await failure.textContent()}`);
  await page.evaluate('hadal.pause()');
  await page.setViewportSize({
    width: Math.round(OVERSAMPLING * size.width),
    height: Math.round(OVERSAMPLING * size.height),
  });
  const pictures = [];
  for (const name of names) {
    // As text, because tsx wraps named functions in a helper that the page lacks.
    const picture = await page.evaluate<string>(
      `((__name) => (${pose})(...${JSON.stringify([SHOTS[name], size])}))((f) => f)`,
    );
    writeFileSync(join(values.out, `${name}.jpg`), Buffer.from(picture.split(',')[1], 'base64'));
    pictures.push(picture);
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
await withBuiltGame(async ({ browser, address }) => {
  const page = await browser.newPage({ viewport: { width: 160, height: 90 } });
  await writeSheet(page, await photograph(page, address));
  console.log(`Wrote ${names.length} pictures and sheet.jpg to ${values.out}`);
});
