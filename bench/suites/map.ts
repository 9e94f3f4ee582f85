/** Main-thread CPU time that sonar and the maps take from a frame of the built game in Chromium. */
import type { Page } from '@playwright/test';
import type { Game } from '../../app/game/index.js';
import { withBuiltGame } from '../game-page.js';
import { median, percentile, report, rounded } from '../harness.js';
import { traceSystems } from '../system-trace.js';

declare const hadal: Game;

/** One automatic ping and the pause after it. */
const FRAMES = 240;
/** The maps are drawn in `showDisplay`, so the other panels are counted against them too. */
const SYSTEMS = ['sweepSonar', 'pingWhileMoving', 'showVisuals', 'showDisplay'];

async function measure(page: Page, name: string): Promise<void> {
  const traced = await traceSystems(page, FRAMES, SYSTEMS);
  const sum = (times: number[]) => times.reduce((a, b) => a + b);
  const frames = traced.frames.map((frame) => sum(Object.values(frame)));
  const [total, sweeping] = [sum(frames), sum(traced.frames.map(({ sweepSonar }) => sweepSonar))];
  const spread = `median ${rounded(median(frames))} ms; p99 ${rounded(percentile(frames, 0.99))} ms`;
  const detail = `${spread}; the sweep's mean ${rounded(sweeping / FRAMES)} ms`;
  report({ name: `${name}: CPU a frame, mean`, value: total / FRAMES, unit: 'ms', atMost: 1, detail });
}

await withBuiltGame(async ({ open }) => {
  // Tall enough for the minimap to show.
  const page = await open('seed=7&quality=low', { width: 640, height: 380 });
  await page.evaluate(() => {
    hadal.pause();
    // A software renderer would take the cores from the workers.
    hadal.scene.render = () => {};
    hadal.sim.control({ throttle: 1 });
  });
  await traceSystems(page, FRAMES, []);
  await measure(page, 'sonar and minimap, cruising');
  await page.keyboard.press('m');
  await measure(page, 'sonar and full map, cruising');
});
