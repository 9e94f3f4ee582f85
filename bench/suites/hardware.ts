/** The built game on a real GPU: its start, and a frame of each zone at 1080p and high quality. */
import type { Page } from '@playwright/test';
import type { Game } from '../../app/game/index.js';
import { pose, SHOTS } from '../../scripts/shots.js';
import { isSoftwareRenderer } from '../../systems/render/renderer.js';
import { hardwareOptions } from '../../test/browser/chromium.js';
import { withBuiltGame, type BuiltGame } from '../game-page.js';
import { median, percentile, report, rounded } from '../harness.js';

declare const hadal: Game;
declare const firstPictureAt: number;

const SCREEN = { width: 1920, height: 1080 };
const STARTS = 3;
const FRAMES = 180;
const ZONES = ['reef', 'kelp-forest', 'caves', 'brine-basin', 'trench'];

async function rendererOf({ browser }: BuiltGame): Promise<string> {
  const page = await browser.newPage();
  const name = await page.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl2')!;
    return String(gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')!.UNMASKED_RENDERER_WEBGL));
  });
  await page.close();
  return name;
}

/** Milliseconds from the start of each frame until its pixels can be read, so the CPU's and the GPU's parts add up. */
const timeFrames = (page: Page) =>
  page.evaluate(async (count) => {
    const { sim, scene } = hadal;
    const gl = scene.getEngine().getRenderingCanvas()!.getContext('webgl2')!;
    sim.frame(0);
    await scene.whenReadyAsync();
    sim.control({ throttle: 0.5, yaw: 0.3 });
    const frames = [];
    for (let frame = 0; frame < count; frame++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      sim.frame(1 / 60);
      const sent = performance.now() - start;
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      frames.push({ sent, whole: performance.now() - start });
    }
    sim.control({ throttle: 0 });
    return frames;
  }, FRAMES);

async function measure(game: BuiltGame): Promise<void> {
  const renderer = await rendererOf(game);
  console.log(renderer);
  if (isSoftwareRenderer(renderer)) return console.log('There is no GPU, so nothing was timed.');

  const starts = [];
  for (let round = 0; round < STARTS; round++) {
    const page = await game.open('seed=606', SCREEN);
    starts.push((await page.evaluate(() => firstPictureAt)) / 1000);
    await page.close();
  }
  const detail = `median of ${starts.map(rounded).join(', ')}`;
  report({ name: 'first picture of ocean', value: median(starts), unit: 's', atMost: 1.5, detail });

  const page = await game.open('seed=7&quality=high', SCREEN);
  await page.evaluate(() => hadal.pause());
  for (const zone of ZONES) {
    await pose(page, SHOTS[zone]);
    const frames = await timeFrames(page);
    const whole = frames.map((frame) => frame.whole);
    const detail = `${rounded(median(frames.map(({ sent }) => sent)))} ms of it on the page; p99 ${rounded(percentile(whole, 0.99))} ms, worst ${rounded(Math.max(...whole))}`;
    report({ name: `${zone}: a whole frame, median`, value: median(whole), unit: 'ms', atMost: 16, detail });
  }
}

await withBuiltGame(measure, [], hardwareOptions());
