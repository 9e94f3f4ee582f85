/** Main-thread CPU time that the interface takes from a frame of the built game: polling, Preact, style and layout. */
import type { Page } from '@playwright/test';
import type { Game } from '../../app/game/index.js';
import { withBuiltGame } from '../game-page.js';
import { report, rounded } from '../harness.js';
import { traceSystems } from '../system-trace.js';

declare const hadal: Game;

const FRAMES = 600;
/** Preact draws in a microtask after the frame's work. */
const BROWSER_WORK = ['RunMicrotasks', 'UpdateLayoutTree', 'Layout', 'PrePaint', 'Paint'];

async function measure(page: Page, name: string): Promise<void> {
  const { frames, events } = await traceSystems(page, FRAMES, ['showDisplay']);
  const polling = frames.reduce((sum, frame) => sum + frame.showDisplay, 0) / FRAMES;
  const mean = (names: string[]) =>
    events.reduce((sum, { name, tdur = 0 }) => sum + (names.includes(name) ? tdur / 1000 : 0), 0) / FRAMES;
  const [drawing, browser] = [mean(BROWSER_WORK.slice(0, 1)), mean(BROWSER_WORK.slice(1))];
  const detail = `polling ${rounded(polling)}; Preact ${rounded(drawing)}; style, layout and paint ${rounded(browser)}`;
  report({ name: `${name}: CPU a frame, mean`, value: polling + drawing + browser, unit: 'ms', atMost: 0.3, detail });
}

await withBuiltGame(async ({ open }) => {
  for (const mode of ['sandbox', 'expedition']) {
    // Too low for the minimap, whose picture the suite `map` times.
    const page = await open(`seed=7&quality=low&mode=${mode}`, { width: 640, height: 200 });
    await page.evaluate(() => {
      hadal.pause();
      // A software renderer would take the cores from the workers.
      hadal.scene.render = () => {};
      hadal.sim.control({ throttle: 1, yaw: 0.2 });
    });
    await traceSystems(page, FRAMES / 2, []);
    await measure(page, `${mode}, turning`);
    await page.close();
  }
});
