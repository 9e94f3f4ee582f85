/** Main-thread cost of a frame of the built game in Chromium, while cruising and drilling. */
import { chromium, type Page } from '@playwright/test';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import type { Game } from '../../app/game/index.js';
import { launchOptions } from '../../test/browser/chromium.js';
import { median, percentile, report, rounded } from '../harness.js';

declare const hadal: Game;

const WARM_UP_FRAMES = 120;
const FRAMES = 600;
const DRAWN_FRAMES = 15;

/**
 * Milliseconds in each of `count` frames of 1/60 s, apart from Babylon's render call, and in that call.
 * A software renderer would take the cores from the thread being timed, so unless `draws` the call does nothing.
 */
function timeFrames(page: Page, count: number, draws: boolean) {
  return page.evaluate(
    async ({ count, draws }) => {
      const { sim, scene } = hadal;
      const render = scene.render;
      const times = { ours: [] as number[], render: [] as number[] };
      scene.render = () => {
        const start = performance.now();
        if (draws) render.call(scene);
        times.render.push(performance.now() - start);
      };
      for (let frame = 0; frame < count; frame++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        sim.frame(1 / 60);
        times.ours.push(performance.now() - start - times.render[frame]);
      }
      scene.render = render;
      return times;
    },
    { count, draws },
  );
}

async function measure(page: Page, terrain: string): Promise<void> {
  await page.waitForFunction(() => 'hadal' in window);
  await page.evaluate(async () => {
    hadal.pause();
    await hadal.sim.meshes();
    hadal.sim.control({ throttle: 1, drill: true });
  });
  await timeFrames(page, WARM_UP_FRAMES, false);
  // Sinking while it drills takes the submarine through the seabed on any terrain.
  for (const [activity, lift] of Object.entries({ cruising: 0, drilling: -1 })) {
    await page.evaluate((lift) => hadal.sim.control({ lift, drill: lift < 0 }), lift);
    if (lift === 0) await page.evaluate(() => hadal.sim.teleport([0, 48, 0]));
    const before = await page.evaluate(() => hadal.sim.stats().edits);
    const { ours } = await timeFrames(page, FRAMES, false);
    const edits = (await page.evaluate(() => hadal.sim.stats().edits)) - before;
    const detail = `median ${rounded(median(ours))} ms, worst ${rounded(Math.max(...ours))} ms, ${edits} edits`;
    report({
      name: `${terrain}, ${activity}: our systems, p99`,
      value: percentile(ours, 0.99),
      unit: 'ms',
      atMost: 4,
      detail,
    });
  }
  const { render } = await timeFrames(page, DRAWN_FRAMES, true);
  const detail = await page.evaluate(
    () => `${hadal.scene.getActiveMeshes().length} meshes, ${hadal.scene.getActiveIndices() / 3} triangles`,
  );
  report({ name: `${terrain}: Babylon's render call, median`, value: median(render), unit: 'ms', detail });
}

const outDir = mkdtempSync(join(tmpdir(), 'hadal-frame-'));
const config = { root: join(import.meta.dirname, '../..'), logLevel: 'error', build: { outDir } } as const;
await build(config);
const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch(launchOptions());
try {
  for (const terrain of ['ocean', 'classic']) {
    const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
    await page.goto(`${server.resolvedUrls!.local[0]}?seed=7&terrain=${terrain}`);
    await measure(page, terrain);
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
  rmSync(outDir, { recursive: true });
}
